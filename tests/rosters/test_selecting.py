"""Choosing the operatives and equipment for one game."""

import pytest
from django.urls import reverse

from rosters import selecting, writer
from rosters.models import SavedRoster
from rules.engine.roster import Member
from rules.engine.roster_file import sample_roster
from rules.store import current_catalogue

pytestmark = pytest.mark.django_db


@pytest.fixture
def army():
    return next(army for army in current_catalogue().armies if army.name == "Wyrmblade")


@pytest.fixture
def team(army, user):
    roster = sample_roster(army).but(reserves=[Member(id="spare", model="kt.sanctus-sniper")])
    return writer.create(current_catalogue(), roster, owner=user)


def choose(client, team, models, step="play", equipment=()):
    data = {"model": models, "equipment": equipment, "step": step}
    return client.post(reverse("rosters:play_select", args=[team.id]), data)


def playing(client, team):
    return client.get(reverse("rosters:play", args=[team.id])).context


def names(client, team):
    return [piece.name for piece in playing(client, team)["team"].pieces]


def without_the_locus(team):
    return [key for key in selecting.whole(team.roster).models if key != "m3"]


def test_a_reserve_and_other_equipment_play_and_the_roster_stays_as_it_is(signed_in, team):
    assert choose(signed_in, team, [*without_the_locus(team), "spare"], equipment=["kt.mines"]).status_code == 302
    assert "Sanctus Sniper" in names(signed_in, team)
    assert "Locus" not in names(signed_in, team)
    assert [line.name for line in playing(signed_in, team)["sheet"].equipment] == ["Mines"]
    stored = SavedRoster.objects.get()
    assert (stored.number, stored.roster) == (team.number, team.roster)

    choose(signed_in, team, [], step="whole")
    assert "Locus" in names(signed_in, team)


def test_any_of_the_teams_operatives_may_play(signed_in, team, army):
    talon = next(key for key, member in selecting.recruits(army).items() if member.model == "kt.sanctus-talon")
    choose(signed_in, team, [*without_the_locus(team), talon])
    assert "Sanctus Talon" in names(signed_in, team)


def test_an_illegal_choice_says_why_and_plays_only_if_the_player_insists(signed_in, team):
    refused = choose(signed_in, team, without_the_locus(team))
    assert refused.status_code == 422
    assert "You have 11 of 13 selections" in refused.text
    assert "Locus" in names(signed_in, team)

    choose(signed_in, team, without_the_locus(team), step="anyway")
    assert "breaks a rule" in signed_in.get(reverse("rosters:play", args=[team.id])).text


@pytest.mark.parametrize(("models", "reason"), [(["nobody"], "at least one"), (["m1"] * 41, "at most 40")])
def test_nobody_or_too_many_is_refused(signed_in, team, models, reason):
    assert reason in choose(signed_in, team, models, step="anyway").text
    assert "Locus" in names(signed_in, team)


def test_a_warband_has_no_such_choice(signed_in, saved):
    assert signed_in.get(reverse("rosters:play_select", args=[saved.id])).url.endswith("/play/")
