import gzip
import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.urls import reverse

from tests.factories import SavedRosterFactory
from tests.twelve import twelve_members

GZIP = {"accept-encoding": "gzip"}


@pytest.fixture
def saved(user):
    return SavedRosterFactory(owner=user, **twelve_members())


def test_a_sheet_of_twelve_is_within_15_kb(signed_in, saved):
    assert len(signed_in.get(saved.get_absolute_url(), headers=GZIP).content) <= 15_000


def test_buying_with_the_armoury_open_is_within_8_kb_and_12_queries(signed_in, saved, django_assert_max_num_queries):
    seen = re.search(r'data-edition="([^"]+)', signed_in.get(saved.get_absolute_url()).text)[1]
    fields = {"op": "buy", "member": "m1", "item": "sb.bolt-pistol", "open": "m1", "seen": seen, "token": "click"}

    with django_assert_max_num_queries(12):
        reply = signed_in.post(reverse("rosters:edit", args=[saved.id]), fields, headers=GZIP | {"hx-request": "true"})

    assert b"Drop Bolt Pistol" in gzip.decompress(reply.content)
    assert len(reply.content) <= 8_000


def test_the_sheets_css_and_javascript_are_within_45_kb(signed_in, saved):
    assets = re.findall(r'(?:src|href)="/static/([^"]+\.(?:css|js))"', signed_in.get(saved.get_absolute_url()).text)

    assert any("htmx" in asset for asset in assets)
    assert sum(len(gzip.compress(Path(finders.find(asset)).read_bytes())) for asset in assets) <= 45_000


def test_a_purchase_sends_only_the_descriptions_that_the_page_lacks(signed_in, saved):
    seen = re.search(r'data-edition="([^"]+)', signed_in.get(saved.get_absolute_url()).text)[1]
    fields = {"op": "buy", "member": "m1", "item": "sb.bolt-pistol", "open": "m1", "showing": "?open=m1&tab=wargear"}

    def rows_described(**more):
        reply = signed_in.post(reverse("rosters:edit", args=[saved.id]), fields | more, headers={"hx-request": "true"})
        return reply.text.count('<div class="option">')

    assert rows_described(seen=seen) == 1
    assert rows_described(seen="an older page", op="drop") > 40
