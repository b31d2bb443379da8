"""A Kill Team campaign spans the game's teams."""

import pytest
from django.urls import reverse

from campaigns.models import Campaign
from campaigns.organising import list_names
from tests.campaigns.table import Table


@pytest.fixture
def table(every_team):
    return Table(book_id="kt", limit=None, price_version=every_team.price_version)


def test_an_organiser_allows_a_whole_faction_and_one_team_more(every_team, signed_in):
    settings = {"name": "League", "groups": ["Orks"], "lists": ["kt.wyrmblade"]}

    signed_in.post(f"{reverse('campaigns:create')}?game=kt", settings)

    assert Campaign.objects.get().lists == ["kt-kommandos.kommandos", "kt-wrecka-krew.wrecka-krew", "kt.wyrmblade"]


def test_a_team_is_not_offered_as_a_game(every_team, signed_in):
    page = signed_in.get(reverse("campaigns:create"), {"game": "kt-kasrkin"})

    assert [game.key for game in page.context["books"]] == ["sb", "kt", "roc"]
    assert page.context["book"].key == "sb"


def test_a_player_enters_and_submits_any_team(table, every_team):
    seat = table.seat(list="Kommandos", members=every_team.entries.lists["kt-kommandos.kommandos"].sample["members"])

    assert "Kommandos" in table.get(seat.player, "seat", seat).text
    assert table.submit(seat).list_name == "Kommandos"


def test_house_rules_name_the_team_that_they_are_about(table):
    table.post(table.olga, "house_rules", kind="cap", key="kt-kasrkin.gunners", figure=2)
    page = table.post(table.olga, "house_rules", kind="ban", key="kt-kasrkin.meltagun")

    assert [rule.words for rule in page.context["house_rules"]] == [
        "Kasrkin: Meltagun is banned",
        "Kasrkin: Gunners and Sharpshooter: at most 2",
    ]


def house_rules(table, client, **query):
    client.force_login(table.olga, backend="django.contrib.auth.backends.ModelBackend")
    return client.get(reverse("campaigns:house_rules", args=[Campaign.objects.get().id]), query)


def test_house_rules_offer_one_teams_options_once_it_is_chosen(table, client):
    assert 'value="kt-kasrkin.meltagun"' not in house_rules(table, client).text
    assert house_rules(table, client, team="nobody").status_code == 200

    page = house_rules(table, client, team="kt-kasrkin")

    ban, cap = ([title for title, _ in form.choices] for form in page.context["forms"])
    assert ban == ["Kasrkin: models", "Kasrkin: items", "Every team: items"]
    assert cap == ["Kasrkin: caps", "Every team: caps"]
    address = page.wsgi_request.get_full_path()
    assert client.post(address, {"kind": "ban", "key": "kt-kasrkin.meltagun"}).url == address


def test_a_ban_that_leaves_a_team_no_legal_roster_is_warned_of(table):
    for harmless in ("kt.locus", "kt.autogun"):
        assert table.post(table.olga, "house_rules", kind="ban", key=harmless).context["warnings"] == []

    page = table.post(table.olga, "house_rules", kind="ban", key="kt.neophyte-leader")

    assert "We found no legal Wyrmblade kill team under these bans." in page.text


def test_whole_groups_are_named_in_place_of_their_teams(shipped_catalogue):
    armies = shipped_catalogue.armies_of("kt")
    keys = [army.key for army in armies if army.entry.group in ("Chaos", "Imperium") or army.name == "Brood Brothers"]

    assert list_names(keys, shipped_catalogue) == "Chaos, Imperium and Brood Brothers"
    assert list_names(keys[1:], shipped_catalogue).startswith("Imperium, Chaos Cult, ")


def test_the_board_heads_the_total_as_the_game_does(table, every_team):
    table.seat(list="Wyrmblade", members=every_team.entries.lists["kt.wyrmblade"].sample["members"])

    assert ">Selections</th>" in table.get(table.olga, "board").text
