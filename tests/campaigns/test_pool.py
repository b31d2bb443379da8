import random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaigns import drafts, organising, pool, reviewing, submitting
from campaigns.access import CampaignAccess
from campaigns.models import Battle, Campaign, Seat
from campaigns.pack import approved_sheets
from rosters import writer
from rosters.edits.members import AddMember, Remove, Split
from rosters.edits.records import Raise
from rosters.models import SavedRoster
from rules.engine.errors import RefusedError
from rules.store import current_catalogue
from tests.campaigns.setting_up import log_of, working_sheet
from tests.campaigns.table import Table, browser_of, recruit

pytestmark = pytest.mark.django_db


def organiser(table, seat=None, submission=None):
    return CampaignAccess(table.campaign, "olga", table.olga.pk, True, None, seat, submission)


def battle_for(table, seat, earned=0):
    battle = table.campaign.battles.create(state="confirmed", token=Battle.objects.count(), confirmed_at=timezone.now())
    battle.sides.create(seat=seat, result="win")
    pool.open_for(organiser(table), seat)
    pool.post(organiser(table), seat, "earnings", earned, "Loot", battle)
    return battle


def veteran(table, name="ada", spare=40, **roster):
    """A seat that has fought once, with `spare` in its pool."""
    seat = table.seat(name, **roster)
    table.approve(seat)
    Seat.objects.filter(id=seat.id).update(limit=seat.submission.points + spare)
    seat.refresh_from_db()
    battle_for(table, seat)
    return seat


def edit(seat, change):
    writer.apply(current_catalogue(), SavedRoster.objects.all(), seat.roster_id, change)


def adjust(table, seat, points, reason="Bounty", seen=None):
    seen = seat.ledger.last().id if seen is None else seen
    return table.post(table.olga, "adjust-pool", seat, points=points, reason=reason, seen=seen)


def lines(seat, *kinds):
    return list(seat.ledger.filter(kind__in=kinds).values_list("points", flat=True))


@pytest.fixture
def table():
    return Table()


@pytest.fixture
def seat(table):
    return veteran(table)


@pytest.fixture
def marine(seat):
    return working_sheet(seat).cards[1].each


def test_the_pool_opens_once_and_the_ledger_keeps_a_running_balance(table, seat):
    battle_for(table, seat, 25)
    page = adjust(table, seat, -5, "<b>Fine</b>")
    assert [(line.points, after) for line, after in page.context["rows"]] == [(40, 40), (0, 40), (25, 65), (-5, 60)]
    assert "&lt;b&gt;Fine" in page.text
    assert working_sheet(seat).pool == 60


def test_a_double_click_adjusts_once_and_a_second_visit_again(table, seat):
    seen = seat.ledger.last().id
    adjust(table, seat, 10, seen=seen)
    adjust(table, seat, 10, seen=seen)
    assert seat.balance == 50
    adjust(table, seat, 10)
    assert seat.balance == 60


@pytest.mark.parametrize(("points", "reason"), [("", "Why"), ("0", "Why"), ("1.5", "Why"), ("9" * 30, "Why"), (5, " ")])
def test_a_bad_adjustment_changes_nothing(table, seat, points, reason):
    assert (adjust(table, seat, points, reason).status_code, seat.balance) == (422, 40)


def test_voiding_the_only_battle_closes_the_pool_by_adding_lines(table, seat):
    second = battle_for(table, seat, 25)
    recruit(seat)
    sent = table.submit(seat)
    for battle in (second, second, Battle.objects.last()):
        assert seat.has_fought
        Battle.objects.filter(id=battle.id).update(state="void")
        pool.reverse_battle(organiser(table), battle)
        pool.close_if_unfought(organiser(table), seat)
    assert (lines(seat, "reversal"), seat.balance, working_sheet(seat).pool) == ([-25, -40], 0, None)
    Seat.objects.filter(id=seat.id).update(limit=sent.points - 1)
    assert "since been closed" in table.decide(sent).text


def test_approval_charges_the_frozen_price_once_and_is_final(table, seat, marine):
    table.pass_deadline()
    recruit(seat)
    sent = table.submit(seat)
    assert lines(seat, "purchase") == []
    organising.change(organiser(table), prices={sent.roster.members[1].model: marine + 5})
    table.decide(sent)
    for decision in ("approve", "changes", "approve"):
        assert "that is final" in table.decide(sent, decision, "No").text
    assert table.post(seat.player, "withdraw", seat).status_code == 422
    assert (lines(seat, "purchase"), seat.veterans) == ([-marine], sent.document)
    assert (working_sheet(seat).pool, working_sheet(seat).outlay) == (40 - marine, 0)


def test_the_editor_speaks_of_the_pool_and_not_of_a_limit(seat, marine):
    recruit(seat)
    page = browser_of(seat.player).get(seat.roster.get_absolute_url()).text
    assert f"The pool holds 40, and this draft spends {marine}." in page
    assert "left to spend" not in page


def test_approval_is_refused_if_the_pool_has_shrunk_or_the_version_is_superseded(table, seat):
    recruit(seat)
    first = table.submit(seat)
    second = table.submit(seat, "Again")
    assert "Only the current version" in table.decide(first).text
    adjust(table, seat, -39)
    assert "the pool now holds 1" in table.decide(second).text
    table.post(table.olga, "approve-plain", seen=second.id)
    assert lines(seat, "purchase") == []


def test_a_version_from_before_a_battle_changed_the_warband_is_approved_without_undoing_that(table, seat):
    recruit(seat)
    sent = table.submit(seat)
    edit(seat, Raise(member="m1", stat="WS", by=1))
    seat.veterans["members"][0]["raises"] = {"WS": 1}
    seat.save()
    battle_for(table, seat, 33).sides.get().outcomes.create(kind="advance", member="m1", text="Vorx grew deadlier")
    page = table.get(table.olga, "submission", sent).text
    assert ("Vorx grew deadlier" in page, "+33" in page, "Flagged" in page) == (True, True, False)
    table.decide(sent)
    seat.refresh_from_db()
    assert (sent.state, seat.veterans["members"][0]["raises"]) == ("approved", {"WS": 1})
    edit(seat, Split(member="m2"))
    assert drafts.earned(table.submit(seat)) == ([], [])


def test_a_waived_overspend_is_a_debt_and_no_standing_allowance(table, seat, marine):
    adjust(table, seat, -40)
    recruit(seat)
    sent = table.submit(seat, "Please")
    table.post(table.olga, "waive", sent, problem="pool:", grounds="A loan")
    table.decide(sent)
    assert seat.balance == -marine
    row = table.get(table.olga, "board").context["rows"][0]
    assert (row.submitted.verdict, row.verdict) == ("Legal by exception", "Legal")
    assert working_sheet(seat).legal
    recruit(seat)
    assert [problem.id for problem in working_sheet(seat).problems] == ["pool:"]


def test_an_exception_for_what_the_warband_is_carries_forward(table):
    seat = table.seat(members=[{"model": "Chaos Space Marine", "count": 4}] * 2)
    first = table.submit(seat, "No Leader yet")
    for problem in first.problems:
        table.post(table.olga, "waive", first, problem=problem, grounds="For now")
    table.decide(first)
    battle_for(table, seat)
    edit(seat, Split(member="m2"))
    table.decide(sent := table.submit(seat))
    assert (sent.state, working_sheet(seat).legal, bool(working_sheet(seat).waived)) == ("approved", True, True)


def test_the_approved_warband_plays_while_a_draft_waits_or_is_withdrawn(table, seat):
    rival, approved = table.seat("bea").player, seat.submission
    Campaign.objects.update(lists_hidden=False)
    recruit(seat)
    table.submit(seat)
    for _ in ("waiting", "withdrawn"):
        [(_, version, printed)] = approved_sheets(table.campaign)
        assert (version, printed.models, table.get(rival, "warband", seat).context["sheet"].models) == (approved, 5, 5)
        table.post(seat.player, "withdraw", seat)
    assert seat.submission == approved


def test_a_warband_that_has_fought_cannot_be_swapped(table, seat):
    roster = seat.roster
    for route in ("enter", "start-roster", "take-out"):
        assert "cannot be swapped" in table.post(seat.player, route, seat, list=roster.army_list).text
    assert seat.roster == roster


@pytest.mark.parametrize("fate", ["binned", "deleted", "drafted"])
def test_a_working_copy_can_be_made_again_from_the_veterans(table, seat, fate):
    recruit(seat)
    if fate == "binned":
        SavedRoster.objects.update(deleted_at=timezone.now())
    elif fate == "deleted":
        SavedRoster.objects.all().delete()
    assert table.url("start-again", seat) in table.get(seat.player, "seat", seat).text
    table.post(seat.player, "start-again", seat)
    assert (seat.roster.document, seat.roster.deleted_at, working_sheet(seat).pool) == (seat.veterans, None, 40)


def test_only_unflagged_changes_are_approved_automatically_or_in_bulk(table, seat, marine):
    table.post(table.olga, "settings", name="Siege", limit=250, refund=50, approves_itself="on")
    assert table.submit(table.seat("bea")).state == "waiting"
    recruit(seat)
    assert table.submit(seat) == table.submit(seat)
    assert (seat.submission.state, lines(seat, "purchase")) == ("approved", [-marine])
    assert table.campaign.events.filter(actor__contains="automatic", text="approved ada's version 2").exists()
    edit(seat, Remove(member=seat.veterans["members"][-1]["id"]))
    table.submit(seat)
    assert lines(seat, "sale") == [marine // 2]
    assert "set the refund on selling to 50%" in log_of(table.campaign)

    edit(seat, Raise(member="m1", stat="WS", by=1))
    sent = table.submit(seat)
    assert "1 flagged" in table.post(table.olga, "approve-plain", seen=sent.id).text
    assert "No advance paid for this: +1 WS on Vorx" in table.get(table.olga, "submission", sent).text
    assert sent.id == reviewing.waiting(table.campaign).get(id=seat.id).submission_id


def test_the_board_asks_no_more_for_more_drafts(table):
    counts = []
    for name in ("ada", "bea", "cai"):
        recruit(seat := veteran(table, name))
        table.submit(seat)
        client = browser_of(table.olga)
        with CaptureQueriesContext(connection) as queries:
            assert len(client.get(table.url("board")).context["plain"]) == len(counts) + 1
        counts.append(len(queries))
    assert len(set(counts)) == 1


@pytest.mark.parametrize(("seed", "refund"), [(1, 0), (2, 50), (3, 100), (4, 33)])
def test_points_are_conserved_and_no_line_ever_changes(seed, refund):
    dice, table = random.Random(seed), Table(refund=refund)
    seat = veteran(table)
    model, price = seat.roster.roster.members[1].model, working_sheet(seat).cards[1].each
    leader, expected, written = working_sheet(seat).cards[0].points, 40, []
    player = CampaignAccess(table.campaign, "ada", seat.player_id, False, seat, seat)
    for step in range(60):
        packs = working_sheet(seat).cards[1:]
        pack, points = dice.choice(packs), dice.randint(1, 30)
        deed = dice.choice(["earn", "adjust", "reprice", "buy", "buy", "sell", "split"])
        if deed == "earn":
            battle_for(table, seat, points)
            expected += points
        elif deed == "adjust":
            pool.adjust(organiser(table, seat), points - 20, f"Step {step}", 0)
            expected += points - 20
        elif deed == "reprice":
            organising.change(organiser(table), prices={model: (price := points)})
        elif deed == "buy" or (deed == "sell" and len(packs) > 4) or (deed == "split" and pack.count > 1):
            edit(
                seat,
                AddMember(model=model) if deed == "buy" else {"sell": Remove, "split": Split}[deed](member=pack.id),
            )
            try:
                sent = submitting.submit(player, "")
            except RefusedError:
                assert deed != "split"
                submitting.start_again(player)
            else:
                assert deed != "buy" or price <= expected
                reviewing.decide(organiser(table, seat, sent), True, "", 0)
                expected += {"buy": -price, "sell": pack.count * price * refund // 100, "split": 0}[deed]
        seat.refresh_from_db()
        ledger, sheet = list(seat.ledger.values()), working_sheet(seat)
        assert ledger[: len(written)] == written
        assert seat.balance == sheet.pool == sum(line["points"] for line in ledger) == expected
        assert (sheet.outlay, sheet.points) == (0, leader + (sheet.models - 1) * price)
        written = ledger
    assert {"earnings", "adjustment", "purchase", "sale"} <= {line["kind"] for line in written}
