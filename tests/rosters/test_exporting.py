import re
from urllib.parse import quote

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape

from rosters import formats
from rosters.models import SavedRoster
from rules.store import current_catalogue
from tests.factories import SavedRosterFactory
from tests.rosters.importing import as_upload, send


@pytest.mark.parametrize("route", ["export_json", "export_text"])
@pytest.mark.parametrize(("name", "stem"), [('../"Żółć"; <b>', "żółć-b"), ("鉄", "鉄")])
def test_a_download_has_a_safe_name_and_reads_back(signed_in, user, route, name, stem):
    saved = SavedRosterFactory(owner=user, name=name)
    response = signed_in.get(reverse(f"rosters:{route}", args=[saved.id]))
    assert re.fullmatch(rf"attachment; filename\*=utf-8''{quote(stem)}\.(json|txt)", response["Content-Disposition"])
    assert formats.read(current_catalogue(), response.content) == saved.roster


def test_the_page_has_the_same_text_to_copy(signed_in, saved):
    text = signed_in.get(reverse("rosters:export_text", args=[saved.id])).text
    assert f">{escape(text)}</textarea>" in signed_in.get(reverse("rosters:export", args=[saved.id])).text


def test_the_archive_holds_only_my_own_outside_the_bin_and_imports_again(signed_in, user, saved):
    second, binned, _ = (
        SavedRosterFactory(owner=user, name=saved.name),
        SavedRosterFactory(owner=user),
        SavedRosterFactory(),
    )
    SavedRoster.objects.filter(id=binned.id).update(deleted_at=timezone.now())
    data, guest = signed_in.get(reverse("rosters:export_all")).content, Client()
    send(guest, guest.post(reverse("rosters:import"), as_upload(data)))
    listed = guest.get(reverse("rosters:mine")).context["rosters"]
    assert [each.roster for each, _ in listed] == [second.roster, saved.roster]


def test_with_no_rosters_there_is_no_archive(client, db):
    assert "no rosters to download" in client.get(reverse("rosters:export_all"), follow=True).text


def test_a_shared_roster_has_a_json_address_on_both_share_pages(signed_in, saved):
    SavedRoster.objects.update(share="secret")
    address, stranger = reverse("shared:json", args=["secret"]), Client()
    assert formats.read(current_catalogue(), stranger.get(address).content) == saved.roster
    assert address in stranger.get(reverse("shared:sheet", args=["secret"])).text
    assert address in signed_in.get(reverse("rosters:share", args=[saved.id])).text
