"""The odds page, from a sheet and from the reference."""

import html
import re
from urllib.parse import urljoin

import pytest
from django.http import QueryDict
from django.urls import reverse

from rosters import selecting, writer
from rosters.models import SavedRoster
from rosters.odds.attackers import attacker_of
from rosters.odds.outcomes import percentage
from rosters.odds.page import page
from rules.engine.odds.attacks import Attack
from rules.engine.odds.shooting import odds_of
from rules.engine.roster_file import sample_roster
from rules.store import current_catalogue
from tests.factories import SavedRosterFactory

AUTOGUN = {"attacks": 4, "hit": 4, "damage": 2, "critical": 3}


@pytest.fixture
def follow(signed_in):
    def follow_link(address, weapon, query=""):
        link = re.search(f'Odds for {re.escape(weapon)}"\\s+href="([^"]+)', signed_in.get(address).text)[1]
        return signed_in.get(f"{urljoin(address, html.unescape(link))}&{query}")

    return follow_link


@pytest.fixture
def team(user):
    catalogue = current_catalogue()
    army = next(army for army in catalogue.armies if army.name == "Wyrmblade")
    return writer.create(catalogue, sample_roster(army), owner=user).get_absolute_url()


@pytest.mark.parametrize(
    ("query", "weapon", "target"),
    [
        ("", {}, {}),
        ("cover=on&obscured=on", {}, {"cover": True, "obscured": True}),
        ("injured=on", {"hit": 5}, {}),
        ("save=2&wounds=2", {}, {"save": 2, "wounds": 2}),
    ],
)
def test_a_weapon_on_the_sheet_leads_to_its_odds_against_the_opponent(follow, team, query, weapon, target):
    reply = follow(team, "Autogun", f"enemy=<b>Boss|Save:4,Wounds:3&{query}")

    odds = odds_of(Attack.model_validate({"weapon": AUTOGUN | weapon, "target": {"save": 4, "wounds": 3} | target}))
    assert re.findall("<dd>(.*?)</dd>", reply.text) == [f"{odds.kill:.1%}", f"{odds.mean:.2f}"]
    assert "against &lt;b&gt;Boss" in reply.text
    assert " style=" not in reply.text


def test_other_loadouts_are_compared_and_uncounted_rules_named(follow, team):
    reply = follow(team, "Autogun", "weapon=Shotgun")

    assert {"Carried", "Loadout with Shotgun"} <= set(reply.context["compared"])
    assert "<b>Not counted:</b> Range 6" in reply.text


def test_a_melee_weapon_says_that_fight_odds_are_not_given(follow, team):
    reply = follow(team, "Gun Butt")

    assert "Fight odds are not given, because" in reply.text
    assert "Chance to incapacitate" not in reply.text


@pytest.mark.parametrize(
    ("query", "status", "phrase"),
    [
        ("wounds=0", 200, "Wounds left must be a whole number from 1 to 1000."),
        ("save=x", 200, "Save must be a whole number from 2 to 6."),
        ("team=nobody", 200, "There is no such list."),
        ("weapon=Spoon", 200, "no longer has that weapon"),
        ("enemy=Boss|Save:9,Wounds:0", 200, "Enter the target"),
        ("enemy=nonsense&target=gone", 200, "Chance to incapacitate"),
        ("member=gone", 404, "That operative is no longer here."),
    ],
)
def test_a_wrong_query_is_explained(follow, team, query, status, phrase):
    reply = follow(team, "Autogun", query)

    assert reply.status_code == status
    assert phrase in reply.text


def test_a_warband_gets_its_unsaved_wounds_marked_as_assumed(follow, user):
    sheet = SavedRosterFactory(owner=user).get_absolute_url()

    reply = follow(sheet, "Boltgun", "target=sb.chaos-space-marine&shots=2")

    assert "1/9 for each attack" in reply.text
    assert re.findall("<dd>(.*?)</dd>", reply.text) == ["21.0%", "0.22"]
    assert "rests on assumed tables" in reply.text


def test_the_reference_links_to_odds_too(follow, db):
    army = current_catalogue().armies_of("kt")[0]

    assert "Chance to incapacitate" in follow(reverse("reference:list", args=[army.key]), "Autogun").text


def test_a_chance_is_never_rounded_to_impossible_or_certain():
    assert [percentage(chance) for chance in (0, 1e-5, 0.99999, 1)] == ["0.0%", "<0.1%", ">99.9%", "100.0%"]


@pytest.mark.slow
def test_every_shipped_model_has_odds_or_a_reason(shipped_catalogue):
    for army in shipped_catalogue.armies:
        for key in army.models:
            shown = page(QueryDict(), army, attacker_of(army.datasheet(key)))
            if "form" in shown:
                assert shown["outcome"].chance or " given" in shown["outcome"].why_none, key


def test_play_mode_gives_odds_for_a_model_chosen_for_this_game_alone(follow, team, signed_in):
    saved = SavedRoster.objects.get()
    recruits = selecting.recruits(current_catalogue().army(saved.army_list))
    session = signed_in.session
    session["selections"] = [[saved.id, {"models": list(recruits), "equipment": []}]]
    session.save()

    reply = follow(f"{team}play/", "Webber")

    assert reply.context["outcome"].weapon.name == "Webber"
