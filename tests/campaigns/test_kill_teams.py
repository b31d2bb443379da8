"""A Kill Team campaign spans the game's teams."""

import pytest
from django.urls import reverse

from campaigns.models import Campaign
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
