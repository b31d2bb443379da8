"""Every list in the one editor, and the edits that only the other games have."""

import html
import re
from html import unescape

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from rosters.models import SavedRoster
from tests.factories import SavedRosterFactory

HTMX = {"HX-Request": "true"}
LISTS = 27


@pytest.fixture
def sample(signed_in):
    def start(list_key):
        assert "Start from the sample" in signed_in.get(reverse("rosters:start", args=[list_key])).text
        signed_in.post(reverse("rosters:start", args=[list_key]), {"from": "sample"})
        return SavedRoster.objects.get()

    return start


@pytest.fixture
def press(signed_in, edit):
    """Opens a panel, and posts what the button with that label carries."""

    def post(saved, opened, label, tab=""):
        page = signed_in.get(saved.get_absolute_url(), {"open": opened, "tab": tab}).text
        value = re.search(rf'value="([^"]*)"[^>]*aria-label="{label}"', page)[1]
        response = edit(saved, do=unescape(value), open=opened, tab=tab)
        assert response.status_code == 200
        return response

    return post


def panels(client, saved):
    """The Add panel, the team's equipment, and every tab of every member."""

    def opened(**query):
        response = client.get(saved.get_absolute_url(), {**query, "seen": seen}, headers=HTMX)
        assert response.status_code == 200
        assert response.context["panel"].open == query["open"]
        return response

    whole = client.get(saved.get_absolute_url()).context
    seen = whole["edition"]
    yield opened(open="add")
    if whole["sheet"].takes_equipment:
        yield opened(open="team")
    for member in saved.roster.members:
        yield (first := opened(open=member.id))
        for tab in first.context["panel"].tabs[1:]:
            yield (response := opened(open=member.id, tab=tab.name))
            assert f'id="panel-{member.id}-{tab.name}"' in response.text


def weapons(response, member):
    return {weapon.name for weapon in response.context["sheet"].card(member).weapons}


def codes(response):
    return [problem.code for problem in response.context["sheet"].problems]


def test_the_core_books_have_27_lists(catalogue):
    assert len(catalogue.armies) == LISTS


@pytest.mark.parametrize("number", range(LISTS))
@pytest.mark.slow
def test_a_list_is_opened_from_its_sample_edited_and_judged(catalogue, signed_in, sample, edit, number):
    saved = sample(catalogue.armies[number].key)
    start = signed_in.get(saved.get_absolute_url())
    assert codes(start) == []
    assert len(list(panels(signed_in, saved))) > len(saved.roster.members)

    # Every sample starts with its Leader or General, and no roster may have two.
    ids = [member.id for member in saved.roster.members]
    doubled = edit(saved, op="duplicate", member=ids[0])
    assert {"leader", "general"} & set(codes(doubled))
    assert doubled.context["sheet"].problems[0].message in html.unescape(doubled.text)

    (copy,) = (member.id for member in saved.roster.members if member.id not in ids)
    mended = edit(saved, op="remove", member=copy)
    assert "is legal" in mended.text
    assert mended.context["sheet"].points == start.context["sheet"].points


def test_wyrmblade_never_speaks_of_points_or_packs(signed_in, sample, edit):
    saved = sample("kt.wyrmblade")
    pages = [signed_in.get(reverse("rosters:start", args=["kt.wyrmblade"])), signed_in.get(saved.get_absolute_url())]
    pages += [*panels(signed_in, saved), edit(saved, op="add", model="kt.locus")]
    for page in pages:
        text = " ".join(strip_tags(page.text.replace("<", " <")).split())
        assert re.findall(r".{0,30}\b(?:points|pts|packs?)\b.{0,30}", text, re.IGNORECASE) == []


@pytest.fixture
def team(user):
    members = [{"model": "Neophyte Leader", "items": ["Autogun"]}, {"model": "Locus"}]
    return SavedRosterFactory(owner=user, list="Wyrmblade", members=members)


@pytest.fixture
def retinue(user):
    return SavedRosterFactory(
        owner=user, list="Realm of Chaos Characters", members=[{"model": "Dwarf"}, {"model": "Goblin"}]
    )


def test_a_loadout_replaces_the_last_one(press, team):
    press(team, "m1", "Choose Web Pistol")
    assert weapons(press(team, "m1", "Choose Power Pick"), "m1") == {"Web Pistol", "Power Pick"}
    assert weapons(press(team, "m1", "Choose Shotgun"), "m1") == {"Shotgun", "Gun Butt"}


def test_equipment_adds_its_weapon_to_the_cards_that_gain_it(press, team):
    taken = press(team, "team", "Take Cult Knives")
    assert "Cult Knife" in weapons(taken, "m1")
    assert "Cult Knife" not in weapons(taken, "m2")
    assert "Frag Grenade" in weapons(press(team, "team", "Take Explosive Grenades"), "m2")
    assert "Cult Knife" not in weapons(press(team, "team", "Drop Cult Knives"), "m1")


def test_a_level_pays_for_raises(press, retinue):
    assert codes(press(retinue, "m1", "Raise Leadership")) == ["raises"]
    levelled = press(retinue, "m1", "Level 5")
    assert codes(levelled) == []
    assert "Points left <b>4</b> of 5" in levelled.text


def test_only_the_highest_leadership_may_be_general(press, retinue):
    assert codes(press(retinue, "m2", "Choose General", "command")) == ["general"]
    assert codes(press(retinue, "m2", "Choose Subcommander", "command")) == []
    assert codes(press(retinue, "m1", "Choose General", "command")) == []
    assert [member.command for member in retinue.roster.members] == ["general", "subcommander"]


@pytest.mark.parametrize(
    "fields",
    [{"op": "loadout", "items": "kt.flamer"}, {"op": "command", "command": "general"}, {"op": "level", "level": "x"}],
)
def test_an_edit_that_makes_no_sense_is_refused_and_changes_nothing(edit, team, fields):
    before = team.roster
    response = edit(team, member="m1", **fields)
    assert response.status_code in (409, 422)
    assert response.context["refusal"]
    assert team.roster == before
