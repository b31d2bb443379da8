import re

import pytest
from django.contrib.staticfiles import finders
from django.test import Client
from django.urls import reverse

from rosters import writer
from rosters.models import SavedRoster
from rosters.shared_urls import urlpatterns
from rules.engine.terms import Terms

A_SAMPLE = "sample:sb.iron-warriors"  # for the form that starts a game against the shared roster


@pytest.fixture
def switch(signed_in, saved):
    def post(sharing):
        response = signed_in.post(reverse("rosters:share", args=[saved.id]), {"sharing": sharing}, follow=True)
        saved.refresh_from_db()
        return response.context["address"]

    return post


@pytest.fixture
def saved(saved):
    """The usual roster, with a photo for its link to serve."""
    saved.photo_ids = {"team": saved.photos.create(id="cover", large=b"", small=b"").id}
    saved.save()
    return saved


def statuses(secret):
    """What a stranger gets from every route of a link."""
    urls = []
    for route in urlpatterns:
        urls.append(reverse(f"shared:{route.name}", args=[secret, "cover"] if route.name == "photo" else [secret]))
    answers = [Client().get(url) for url in urls] + [Client().post(url, {"roster": A_SAMPLE}) for url in urls]
    return {answer.status_code for answer in answers} - {405}


def test_nothing_is_shared_until_its_owner_asks(signed_in, saved, switch):
    assert "Make a link" in signed_in.get(reverse("rosters:share", args=[saved.id])).text
    assert switch("junk") is None
    assert statuses(saved.id) == statuses("None") == {404}


def test_a_link_is_long_and_survives_a_second_click(saved, switch):
    assert switch("on") == switch("on")
    assert re.fullmatch("[0-9a-f]{32}", saved.share)
    assert statuses(saved.share) == {200, 302}


def test_a_revoked_link_stays_dead_when_a_new_one_is_made(saved, switch):
    switch("on")
    old = saved.share
    assert switch("off") is None
    assert statuses(old) == {404}
    switch("on")
    assert (statuses(old), statuses(saved.share)) == ({404}, {200, 302})


def test_a_binned_rosters_link_is_dead(signed_in, saved, switch):
    switch("on")
    signed_in.post(reverse("rosters:delete", args=[saved.id]))
    assert statuses(saved.share) == {404}


def test_the_link_shows_the_latest_sheet_with_nothing_to_edit(edit, saved, switch):
    address = switch("on")
    edit(saved, op="name", member="m2", name="The Wall")
    page = Client().get(address).text
    assert "The Wall" in page
    assert 'name="do"' not in page


def test_a_chat_app_gets_a_preview(edit, saved, switch, settings):
    settings.SITE_URL = "https://club.example"
    edit(saved, op="name-roster", name='"Iron" <b>')
    edit(saved, op="limit", limit=10)
    address = switch("on")
    page = Client().get(reverse("shared:sheet", args=[saved.share]))
    tags = dict(re.findall(r'property="og:([\w:]+)" content="([^"]*)"', page.text))
    assert tags["title"] == "&quot;Iron&quot; &lt;b&gt;"
    assert tags["description"] == f"Iron Warriors · {page.context['sheet'].points} of 10 points · 1 problem"
    assert tags["url"] == address == f"https://club.example/shared/{saved.share}/"
    assert finders.find(tags["image"].removeprefix("https://club.example/static/"))


@pytest.mark.parametrize("view", ["", "print/", "print/?layout=cards"])
def test_a_shared_page_gives_away_nothing_private(saved, switch, user, view):
    writer.impose(saved.id, Terms(label="Winter League", address="/campaigns/private-seat/", limit=77))
    page = Client().get(switch("on") + view)
    assert page.context["sheet"].limit == 77
    assert [secret for secret in (saved.id, user.username, "private-seat") if secret in page.text] == []
    assert "noindex" in page["X-Robots-Tag"]
    assert page["Referrer-Policy"] == "same-origin"


def test_a_guest_takes_a_copy_that_is_theirs_alone(saved, switch):
    writer.impose(saved.id, Terms(label="Winter League"))
    guest = Client()
    copy = guest.post(switch("on") + "copy/", follow=True).context["saved"]
    assert (copy.roster, copy.owner, copy.share, copy.imposed) == (saved.roster, None, None, None)
    guest.post(reverse("rosters:edit", args=[copy.id]), {"op": "remove", "member": "m1"})
    assert [len(SavedRoster.objects.get(id=each.id).roster.members) for each in (saved, copy)] == [3, 2]


def test_an_owners_own_copy_is_not_shared(signed_in, saved, switch):
    switch("on")
    assert signed_in.post(reverse("rosters:copy", args=[saved.id]), follow=True).context["saved"].share is None
