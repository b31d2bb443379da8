import re
import secrets
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from campaigns.awaiting import notices_for
from campaigns.models import Battle, LedgerLine, Outcome
from tests.campaigns.factories import SeatFactory
from tests.campaigns.fighting import approve, fight, report
from tests.campaigns.table import LEADER, PACK, Table, browser_of, recruit
from tests.campaigns.test_submitting import kill_team

pytestmark = pytest.mark.django_db


@pytest.fixture
def table():
    table = Table()
    table.ada, table.bram = table.seat("ada"), table.seat("bram", members=[LEADER, PACK, {"model": "Chaos Rhino"}])
    approve(table, table.ada, table.bram)
    return table


def send(table, user, a, b, **fields):
    fields = {"winner": "a", "token": secrets.token_hex(16), "edition": 1} | fields
    return browser_of(user).post(f"{table.url('report')}?a={a.id}&b={b.id}", fields, follow=True)


def answer(table, user, battle, do, **fields):
    return table.post(user, "battle", battle, do=do, **{"edition": battle.edition} | fields)


def amend(table, user, battle, **fields):
    usual = {"winner": "a", "token": "0" * 32, "edition": battle.edition}
    return table.post(user, "amend", battle, **usual | fields)


def earnings(seat):
    return list(seat.ledger.filter(kind="earnings").values_list("points", flat=True))


def notices(user):
    return [notice.text for notice in notices_for(user.id)]


def test_a_report_takes_effect_only_once_the_opponent_confirms_it(table):
    ada, bram = table.ada, table.bram
    send(table, ada.player, ada, bram, **{"a-earned": 30, "b-killed": 2, "b-routed": "on", "b-rating": 7})
    battle = Battle.objects.get()
    told = list(battle.sides.values_list("result", "killed", "routed", "rating"))
    assert told == [("win", 0, False, ada.submission.points), ("loss", 2, True, 7)]
    assert not LedgerLine.objects.exists()
    assert (notices(ada.player), notices(bram.player)) == ([], ["Confirm your battle against ada"])
    answer(table, bram.player, battle, "confirm")
    assert "already confirmed" in answer(table, bram.player, battle, "confirm").text
    ada.refresh_from_db()
    assert (ada.reopened, ada.balance) == (True, 250 - ada.submission.points + 30)
    assert ada.roster.terms.pool.balance == ada.balance
    assert notices(ada.player) == ["Record your advances from the battle against bram"]


def test_a_form_sent_twice_reports_one_battle(table):
    for _ in range(2):
        send(table, table.ada.player, table.ada, table.bram, token="a" * 32)
    assert Battle.objects.count() == 1


def test_players_take_only_their_own_steps(table):
    ada, bram, cleo = table.ada, table.bram, table.seat("cleo")
    approve(table, cleo)
    send(table, cleo.player, ada, bram)
    assert send(table, ada.player, ada, bram, settle="").status_code == 403
    assert not Battle.objects.exists()
    battle = report(table, ada, bram)
    refused = [(ada, "confirm"), (ada, "dispute"), (bram, "void"), *((cleo, do) for do in ("confirm", "void"))]
    assert {answer(table, seat.player, battle, do, reason="No").status_code for seat, do in refused} == {403}
    assert amend(table, bram.player, battle).status_code == 403
    assert amend(table, ada.player, battle, settle="").status_code == 403
    assert (battle.state, battle.edition) == ("reported", 1)


def test_only_active_players_with_approved_rosters_fight(table):
    approve(table, table.seat("dev"))
    table.bram.retired = True
    table.bram.save()
    for opponent in (table.bram, table.seat("cleo"), table.ada):
        assert "errorlist" in send(table, table.olga, table.ada, opponent).text
    assert not Battle.objects.exists()


@pytest.mark.parametrize("bad", [{"a-killed": -1}, {"b-earned": 10**12}, {"winner": ""}, {"scenario": "Breakdown"}])
def test_a_bad_report_is_refused_and_keeps_what_was_typed(table, bad):
    response = send(table, table.ada.player, table.ada, table.bram, note="A close thing", **bad)
    assert (response.status_code, "A close thing" in response.text, Battle.objects.count()) == (422, True, 0)


def test_confirming_a_report_that_has_since_been_amended_is_refused(table):
    battle = report(table, table.ada, table.bram)
    amend(table, table.ada.player, battle, **{"a-earned": 900})
    assert "amended since" in answer(table, table.bram.player, battle, "confirm", edition=1).text
    assert battle.state == "reported"


def test_an_organiser_settles_a_dispute_on_the_record(table, settings, mailoutbox, django_capture_on_commit_callbacks):
    settings.SENDS_MAIL = True
    battle = report(table, table.ada, table.bram)
    assert answer(table, table.bram.player, battle, "dispute").status_code == 422
    mailoutbox.clear()  # of the report
    with django_capture_on_commit_callbacks(execute=True):
        answer(table, table.bram.player, battle, "dispute", reason="I won")
    assert sorted(letter.to[0] for letter in mailoutbox) == ["ada@club.test", "cora@club.test", "olga@club.test"]
    assert notices(table.olga) == ["Settle the dispute over ada's report"]
    amend(table, table.olga, battle, winner="b", settle="")
    assert (battle.state, battle.confirmed_by, notices(table.olga)) == ("confirmed", "olga", [])
    assert table.campaign.events.filter(actor="olga", text__endswith="bram beat ada").count() == 2


def test_a_veteran_is_rated_without_its_draft_purchases(table):
    fight(table, table.ada, table.bram)
    recruit(table.ada)
    assert report(table, table.ada, table.bram).sides.first().rating == table.ada.submission.points


@pytest.mark.parametrize(
    ("winner", "defender", "paid", "members"),
    [
        ("a", {"routed": True}, ([75], []), 2),
        ("b", {"objective_met": True}, ([], [75]), 3),
        ("b", {}, ([], []), 3),
        ("draw", {}, ([], []), 3),
    ],
)
def test_breakdown_pays_its_bonus_and_wrecks_a_routed_transport(table, winner, defender, paid, members):
    fight(table, table.ada, table.bram, scenario="breakdown", winner=winner, b={"defends": True, **defender})
    assert (earnings(table.ada), earnings(table.bram)) == paid
    assert len(table.bram.veterans["members"]) == len(table.bram.roster.roster.members) == members
    assert Outcome.objects.count() == 3 - members


def test_voiding_takes_back_the_earnings_and_returns_the_transport(table):
    ada, bram = table.ada, table.bram
    fight(table, ada, bram)
    before = (ada.balance, bram.veterans, bram.roster.document)
    battle = fight(table, ada, bram, scenario="Breakdown", a={"earned": 20}, b={"defends": True, "routed": True})
    assert "only an organiser" in answer(table, ada.player, battle, "void").text
    answer(table, table.olga, battle, "void")
    assert "already void" in answer(table, table.olga, battle, "void").text
    bram.refresh_from_db()
    assert (ada.balance, bram.veterans, bram.roster.document) == before
    assert not Outcome.objects.exists()


def test_voiding_a_first_battle_closes_the_pools(table):
    answer(table, table.olga, fight(table, table.ada, table.bram, a={"earned": 20}), "void")
    table.ada.refresh_from_db()
    assert (table.ada.has_fought, table.ada.balance, table.ada.roster.terms.pool) == (False, 0, None)


def test_a_battle_stands_once_advances_are_recorded(table):
    battle = fight(table, table.ada, table.bram)
    battle.sides.filter(seat=table.bram).update(aftermath_at=timezone.now())
    assert "this battle cannot be changed" in answer(table, table.olga, battle, "void").text
    assert battle.state == "confirmed"


def test_a_benched_member_sits_out_one_battle_that_counts(table):
    ada = table.ada
    fight(table, ada, table.bram).sides.first().outcomes.create(kind="benched", member="m1", text="Benched")
    ada.benched = ["m1"]
    ada.save()
    battle = fight(table, ada, table.bram)
    assert ada.benched == []
    answer(table, table.olga, battle, "void")
    ada.refresh_from_db()
    assert ada.benched == ["m1"]


def test_a_game_without_advances_records_only_result_and_score():
    table = kill_team()
    ada, bram = SeatFactory.create_batch(2, campaign=table.campaign)
    for seat in (ada, bram):
        table.post(seat.player, "submit-unchecked", seat, team="Kommandos", text="Boss Nob")
        table.decide(seat.submission)
    page = send(table, table.olga, ada, bram, settle="", **{"a-score": 12, "b-score": 9, "a-earned": 50}).text
    assert ", 12 to 9" in page
    assert (Battle.objects.get().state, LedgerLine.objects.count(), notices(ada.player)) == ("confirmed", 0, [])


@pytest.mark.django_db(transaction=True)
def test_confirming_from_two_tabs_at_once_counts_once(table):
    battle = report(table, table.ada, table.bram, a={"earned": 30})
    together = Barrier(2)

    def confirm(tab):
        together.wait()
        try:
            return tab.post(battle.get_absolute_url(), {"do": "confirm", "edition": 1}).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor() as threads:
        statuses = sorted(threads.map(confirm, [browser_of(table.bram.player) for _ in range(2)]))
    assert statuses == [302, 422]
    assert list(table.ada.ledger.values_list("kind", flat=True)) == ["opening", "earnings"]


def test_managing_a_warband_that_has_fought_offers_its_pool_and_no_limit_or_deadline():
    table = Table()
    ada, bram = table.seat("ada", limit=300), table.seat("bram")
    approve(table, ada, bram)
    table.pass_deadline()

    def offered():
        page = table.get(table.olga, "player", ada).text + table.get(table.olga, "players").text
        words = ("Save limit", "300 points", "after the deadline", "Reopened", "Adjust the pool")
        return [word for word in words if word in page]

    assert offered() == ["Save limit", "300 points", "after the deadline"]
    fight(table, ada, bram)
    assert offered() == ["Adjust the pool"]


def test_a_page_beneath_a_tab_marks_that_tab():
    table = Table()
    ada = table.seat("ada")
    battle = fight(table, ada, table.seat("bram"))
    for route, row, tab in [
        ("battle", battle, "Battles"),
        ("submission", ada.submission, "Approvals"),
        ("player", ada, "Players"),
    ]:
        assert re.findall(r'aria-current="true">([^<]+)', table.get(table.olga, route, row).text) == [tab]
