from datetime import timedelta

import pytest
from django.urls import reverse

from rosters.models import SavedRoster
from rosters.views.library import PER_PAGE
from rules.store import current_catalogue
from tests.factories import SavedRosterFactory


def listed(client, **query):
    return [saved.name for saved, _ in client.get(reverse("rosters:mine"), query).context["rosters"]]


@pytest.mark.slow
def test_a_visitor_is_two_clicks_from_a_saved_roster_of_any_list(client, db):
    home, armies = client.get("/").text, current_catalogue().armies
    for army in armies:
        url = reverse("rosters:start", args=[army.key])
        assert f'href="{url}"' in home
        assert 'value="sample"' in client.get(url).text
        assert client.post(url, {"from": "sample"}, follow=True).context["sheet"].legal, army.name
    assert SavedRoster.objects.count() == len(armies) >= 12


def test_starting_from_scratch_gives_the_leader_alone(client, saved):
    response = client.post(reverse("rosters:start", args=[saved.army_list]), follow=True)
    assert [card.model_name for card in response.context["sheet"].cards] == ["Aspiring Champion"]


def test_an_unknown_start_makes_no_roster(client, saved):
    response = client.post(reverse("rosters:start", args=[saved.army_list]), {"from": "\0"}, follow=True)
    assert "cannot start from that" in response.text
    assert client.post(reverse("rosters:start", args=["squats"])).status_code == 404
    assert SavedRoster.objects.count() == 1


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("", ["Midnight", "The Tithe"]),
        ("TITHE", ["The Tithe"]),
        ("lords", ["Midnight"]),
        ("iron tithe\0", ["The Tithe"]),
        ("iron midnight", []),
        ("%", []),
    ],
)
def test_my_rosters_is_searched_by_name_and_list(signed_in, user, saved, query, names):
    SavedRosterFactory(owner=user, name="Midnight", list="Night Lords")
    SavedRosterFactory(name="The Tithe of someone else")
    assert listed(signed_in, q=query) == names


def test_my_rosters_says_when_each_was_edited(signed_in, saved):
    assert "edited just now" in signed_in.get(reverse("rosters:mine")).text
    SavedRoster.objects.update(updated_at=saved.updated_at - timedelta(days=2, hours=3))
    assert "edited 2\xa0days ago" in signed_in.get(reverse("rosters:mine")).text


def test_my_rosters_comes_in_pages(signed_in, user):
    oldest, *_ = SavedRosterFactory.create_batch(PER_PAGE + 1, owner=user)
    assert listed(signed_in, page=2) == [oldest.name]
    assert len(listed(signed_in, page="nonsense")) == PER_PAGE


def test_a_copy_goes_its_own_way(edit, signed_in, saved):
    copy = signed_in.post(reverse("rosters:copy", args=[saved.id]), follow=True).context["saved"]
    assert copy.roster == saved.roster.but(name="The Tithe (copy)")
    edit(copy, op="remove", member="m1")
    saved.refresh_from_db()
    assert (len(saved.roster.members), len(copy.roster.members)) == (3, 2)


def test_the_longest_name_can_be_copied(signed_in, user):
    saved = SavedRosterFactory(owner=user, name="x" * 100)
    copy = signed_in.post(reverse("rosters:copy", args=[saved.id]), follow=True).context["saved"]
    assert copy.name == "x" * 93 + " (copy)"


def test_a_deleted_roster_waits_in_the_bin_until_restored(signed_in, saved):
    signed_in.post(reverse("rosters:delete", args=[saved.id]))
    assert (listed(signed_in), listed(signed_in, bin="")) == ([], ["The Tithe"])
    assert "Restore it to open it" in signed_in.get(saved.get_absolute_url(), follow=True).text
    signed_in.post(reverse("rosters:restore", args=[saved.id]))
    assert (listed(signed_in), listed(signed_in, bin="")) == (["The Tithe"], [])
