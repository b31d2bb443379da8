"""A battle counts once, makes sense, is agreed by both sides, and gives away no hidden list."""

import re
from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.db.models import F
from django.utils import timezone

from campaigns import battles
from campaigns.models import Battle, Campaign, Seat
from tests.campaigns.factories import CampaignFactory, SeatFactory
from tests.campaigns.fighting import approve, fight, report, visit_of
from tests.campaigns.table import LEADER, PACK, Table, browser_of
from tests.campaigns.test_battles import amend, answer, notices, send
from tests.campaigns.test_submitting import kill_team

pytestmark = pytest.mark.django_db


@pytest.fixture
def table():
    table = Table()
    table.ada, table.bram = table.seat("ada"), table.seat("bram", members=[LEADER, PACK | {"count": 7}])
    approve(table, table.ada, table.bram)
    return table


def ticks(page):
    return re.findall(r'name="sure" value="(\w+)"', page.text)


def report_form(table, user, a, b):
    return browser_of(user).get(f"{table.url('report')}?a={a.id}&b={b.id}")


def test_the_second_reporter_is_offered_the_first_report_and_asked_before_making_a_twin(table):
    ada, bram = table.ada, table.bram
    assert not ticks(report_form(table, bram.player, bram, ada))
    first = report(table, ada, bram)
    assert first.get_absolute_url() in report_form(table, bram.player, bram, ada).text
    asked = send(table, bram.player, bram, ada, asks=1, note="A close thing")
    assert (asked.status_code, "A close thing" in asked.text, Battle.objects.count()) == (422, True, 1)
    report(table, ada, bram)
    asked_again = send(table, bram.player, bram, ada, asks=1, sure=ticks(asked))
    assert Battle.objects.count() == 2
    send(table, bram.player, bram, ada, asks=1, sure=ticks(asked_again))
    assert Battle.objects.count() == 3


def test_only_an_open_or_lately_confirmed_battle_of_the_same_two_is_a_twin(table):
    ada, bram = table.ada, table.bram
    report(table, ada, table.seat("cleo"))
    answer(table, ada.player, report(table, ada, bram), "void")
    assert not ticks(report_form(table, ada.player, ada, bram))
    fight(table, ada, bram)
    assert ticks(report_form(table, ada.player, ada, bram))
    Battle.objects.update(confirmed_at=timezone.now() - timedelta(days=4))
    assert not ticks(report_form(table, ada.player, ada, bram))


def test_a_form_sent_twice_is_not_its_own_twin(table):
    pages = [send(table, table.ada.player, table.ada, table.bram, asks=1, token="a" * 32) for _ in range(2)]
    assert [page.redirect_chain[-1][0] for page in pages] == [Battle.objects.get().get_absolute_url()] * 2


def test_confirming_or_settling_the_second_of_two_open_twins_is_asked_about(table):
    ada, bram = table.ada, table.bram
    first, second = report(table, ada, bram), report(table, bram, ada)
    assert second.get_absolute_url() in table.get(bram.player, "battle", first).text
    answer(table, bram.player, first, "confirm", asks=1)
    asked = answer(table, ada.player, second, "confirm", asks=1)
    assert "counts already" in amend(table, table.olga, second, asks=1, settle="").text
    assert (first.state, second.state) == ("confirmed", "reported")
    answer(table, ada.player, second, "confirm", asks=1, sure=ticks(asked))
    assert second.state == "confirmed"


def test_a_winner_with_the_lower_score_is_asked_about():
    table = kill_team()
    ada, bram = SeatFactory.create_batch(2, campaign=table.campaign)
    for seat in (ada, bram):
        table.post(seat.player, "submit-unchecked", seat, team="Kommandos", text="Boss Nob")
        table.decide(seat.submission)
    asked = send(table, ada.player, ada, bram, asks=1, **{"a-score": 3, "b-score": 9})
    assert "has the lower score: 3" in asked.text
    send(table, ada.player, ada, bram, asks=1, sure=ticks(asked), **{"a-score": 3, "b-score": 19})
    assert not Battle.objects.exists()
    send(table, ada.player, ada, bram, asks=1, sure=ticks(asked), **{"a-score": 3, "b-score": 9})
    battle = Battle.objects.get()
    assert ticks(amend(table, ada.player, battle, asks=1, winner="b", **{"a-score": 9, "b-score": 3}))
    amend(table, ada.player, battle, asks=1, **{"a-score": 9, "b-score": 9})
    assert battle.edition == 2


def test_more_casualties_than_models_are_asked_about(table):
    ada, bram = table.ada, table.bram
    asked = send(table, ada.player, ada, bram, asks=1, **{"a-killed": 4, "a-out_of_action": 2})
    assert ("has only 5 models" in asked.text, Battle.objects.count()) == (True, 0)
    send(table, ada.player, ada, bram, asks=1, **{"a-killed": 3, "a-out_of_action": 2})
    assert Battle.objects.count() == 1


def test_a_hidden_sides_size_is_checked_only_by_its_own_player(table):
    ada, bram = table.ada, table.bram
    for killed in (8, 9):  # bram has 8
        asked = send(table, ada.player, ada, bram, asks=1, **{"b-killed": killed})
        assert ("more models than your own" in asked.text, "8 models" in asked.text) == (True, False)
    send(table, ada.player, ada, bram, asks=1, sure=ticks(asked), **{"b-killed": 9})
    battle = Battle.objects.get()
    assert "8 models" not in table.get(ada.player, "battle", battle).text
    assert "has only 8 models" in answer(table, bram.player, battle, "confirm", asks=1).text
    assert battle.state == "reported"


@pytest.mark.parametrize("hidden", [True, False])
def test_a_rivals_points_are_on_no_page_before_the_reveal(table, hidden):
    Campaign.objects.update(lists_hidden=hidden)
    ada, bram = table.ada, table.bram
    pages = [report_form(table, ada.player, ada, bram), send(table, ada.player, ada, bram)]
    battle = Battle.objects.get()
    pages.append(table.get(ada.player, "amend", battle))
    answer(table, bram.player, battle, "confirm")
    side = ada.sides.get()
    pages.append(browser_of(ada.player).post(side.aftermath_address, {"do": "type", "die": 6}, follow=True))
    points = bram.submission.points
    assert bram.sides.get().rating == points
    shown = [bool(re.search(rf"(?<![\w./-]){points}(?![\w./-])", page.text.partition("<main")[2])) for page in pages]
    assert shown == [not hidden] * 4
    assert pages[-1].context["reckoning"].advances == pages[-1].context["survey"].reckoning.advances


def test_amending_keeps_a_hidden_rating_that_was_typed(table):
    battle = report(table, table.ada, table.bram, b={"rating": 77})
    amend(table, table.ada.player, battle)
    assert (battle.edition, table.bram.sides.get().rating) == (2, 77)


def test_the_opponent_is_told_if_a_hidden_rating_is_not_the_warbands_points(table):
    battle = report(table, table.ada, table.bram, b={"rating": 1})
    for seat in (table.ada, table.bram):
        assert "Hidden, and not" not in table.get(seat.player, "battle", battle).text
    amend(table, table.ada.player, battle, **{"a-rating": 1})
    assert "Hidden, and not" in table.get(table.bram.player, "battle", battle).text


def test_an_organisers_result_needs_both_players(table):
    ada, bram = table.ada, table.bram
    send(table, table.olga, ada, bram)
    battle = Battle.objects.get()
    assert "It counts once bram does" in answer(table, ada.player, battle, "confirm").text
    assert "agreed to this report already" in answer(table, ada.player, battle, "confirm").text
    assert answer(table, ada.player, battle, "settle").status_code == 403
    assert (battle.state, notices(ada.player), len(notices(bram.player))) == ("reported", [], 1)
    answer(table, bram.player, battle, "confirm")
    assert battle.state == "confirmed"


def test_an_organisers_amendment_needs_both_players_afresh(table):
    ada, bram = table.ada, table.bram
    battle = report(table, ada, bram)
    amend(table, table.olga, battle, winner="b")
    assert "can only confirm or dispute" in amend(table, ada.player, battle).text
    answer(table, bram.player, battle, "confirm")
    amend(table, table.olga, battle, winner="a")
    answer(table, ada.player, battle, "confirm")
    assert battle.state == "reported"
    assert "Confirm for bram" in table.get(table.olga, "battle", battle).text
    answer(table, table.olga, battle, "confirm")
    assert battle.state == "confirmed"


def test_an_organiser_who_plays_is_a_player_unless_they_settle(table):
    ada = table.ada
    table.campaign.organisers.add(ada.player)
    battle = report(table, ada, table.bram)
    assert 'value="confirm"' not in table.get(ada.player, "battle", battle).text
    answer(table, ada.player, battle, "confirm")
    assert battle.state == "reported"
    answer(table, ada.player, battle, "settle")
    assert battle.state == "confirmed"


def test_organisers_are_told_what_awaits_a_player_with_no_account(
    table, settings, mailoutbox, django_capture_on_commit_callbacks
):
    settings.SENDS_MAIL = True
    Seat.objects.filter(id=table.bram.id).update(player=None, name="Kit")
    table.bram.refresh_from_db()
    with django_capture_on_commit_callbacks(execute=True):
        battle = report(table, table.ada, table.bram)
        assert notices(table.cora) == ["Confirm Kit's battle against ada"]
        answer(table, table.olga, battle, "confirm")
    assert notices(table.cora) == ["Record Kit's advances from the battle against ada"]
    assert [letter.body.splitlines()[0] for letter in mailoutbox if letter.to == ["cora@club.test"]] == [
        "Confirm the battle between ada and Kit for Kit.",
        "Record Kit's advances from the battle between ada and Kit.",
    ]


def test_an_archived_campaign_takes_no_report_and_awaits_nobody(table):
    ada, bram = table.ada, table.bram
    battle = report(table, ada, bram)
    table.seat("cleo")
    Seat.objects.filter(id=bram.id).update(player=None)
    answer(table, table.olga, report(table, ada, table.seat("dev")), "dispute", reason="No")
    people = [table.olga, ada.player, Seat.objects.get(name="cleo").player]
    assert all(notices(person) for person in people)
    Campaign.objects.update(archived_at=timezone.now())
    assert not any(notices(person) for person in people)
    assert "Nothing was changed" in send(table, ada.player, ada, bram, asks=1).text
    assert "Nothing was changed" in amend(table, ada.player, battle, asks=1).text
    assert 'value="confirm"' not in table.get(table.olga, "battle", battle).text


def test_confirming_an_older_report_leaves_a_newer_battles_bench(table):
    ada, bram = table.ada, table.bram
    older = report(table, ada, bram)
    fight(table, ada, bram)
    leader = ada.veterans["members"][0]["id"]
    ada.sides.last().outcomes.create(kind="benched", member=leader, text="Benched")
    Seat.objects.filter(id=ada.id).update(benched=[leader])
    battles.confirm(visit_of(table, bram.player), older, older.edition)
    ada.refresh_from_db()
    assert ada.benched == [leader]


def test_battles_are_numbered_within_their_campaign_and_so_are_those_of_an_earlier_release():
    spring, autumn = CampaignFactory.create_batch(2)
    for token, campaign in enumerate([spring, autumn, spring, autumn, autumn]):
        campaign.battles.create(token=token)

    def names():
        return [str(battle) for battle in Battle.objects.order_by("id")]

    expected = ["Battle 1", "Battle 1", "Battle 2", "Battle 2", "Battle 3"]
    assert names() == expected
    Battle.objects.update(number=F("id") + 100)
    migration = import_module("campaigns.migrations.0005_battle_numbers")
    migration.number_battles(apps, SimpleNamespace(connection=connection))
    assert names() == expected
