"""Whatever happens in a season, the board, its CSV, the pools and the standings equal a fresh calculation."""

import csv
import io
import random
import secrets
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace

import pytest

from campaigns import battles, board, merging, reviewing, standings, submitting
from campaigns.aftermath import recording
from campaigns.aftermath.fates import Fate, Injury
from campaigns.battles import Report, SideReport
from campaigns.models import Battle, Seat, Side
from rules.engine.errors import RefusedError
from rules.engine.judge import judge
from rules.engine.roster import Roster
from rules.store import current_catalogue
from tests.campaigns.factories import SeatFactory
from tests.campaigns.fighting import visit_of
from tests.campaigns.people import at, send
from tests.campaigns.table import LEADER, Table, browser_of, recruit
from tests.factories import SavedRosterFactory

pytestmark = [pytest.mark.slow, pytest.mark.django_db]

MEMBERS = [LEADER, {"model": "Chaos Space Marine", "count": 5}, {"model": "Raptor", "count": 3}]
POINTS, MARINE = 184, 14
LEAGUE_POINTS = {"win": 3, "draw": 1, "loss": 0}


@dataclass
class Fought:
    """The test's own record of one side of a battle."""

    battle_id: int
    seat_id: int
    result: str
    earned: int
    counts: bool = False


class Season:
    """Takes real steps, and keeps its own account of what they should come to."""

    def __init__(self, seed):
        self.dice, self.table = random.Random(seed), Table()
        self.organiser = browser_of(self.table.olga)
        self.fought, self.spent, self.taken = [], Counter(), Counter()
        for name in ("ada", "bram"):
            send(self.table, self.table.seat(name, members=MEMBERS))
        self.walk_in()

    def step(self):
        steps = [self.report, self.confirm, self.advance, self.buy, self.approve] * 2 + [self.void, self.merge]
        step = self.dice.choice(steps)
        with suppress(RefusedError):
            if step():
                self.taken[step.__name__] += 1

    def any_of(self, rows):
        rows = list(rows.order_by("id"))
        return self.dice.choice(rows) if rows else None

    def walk_in(self):
        roster = SavedRosterFactory(owner=self.table.olga, members=MEMBERS)
        seat = SeatFactory(campaign=self.table.campaign, player=None, name=f"Guest {roster.name}", roster=roster)
        send(self.table, seat)

    def report(self):
        seats = tuple(self.dice.sample(list(Seat.objects.order_by("id")), 2))
        results = self.dice.choice([("win", "loss"), ("loss", "win"), ("draw", "draw")])
        sides = tuple(SideReport(result, earned=self.dice.randint(0, 30)) for result in results)
        visit = visit_of(self.table, seats[0].player or self.table.olga)
        battle = battles.report(visit, seats, Report(sides), secrets.token_hex(16))
        self.fought += [
            Fought(battle.id, seat.id, side.result, side.earned) for seat, side in zip(seats, sides, strict=True)
        ]
        return True

    def confirm(self):
        if battle := self.any_of(Battle.objects.filter(state="reported")):
            battles.confirm(visit_of(self.table, self.table.olga), battle, battle.edition)
            self.count(battle, True)
        return battle

    def void(self):
        if battle := self.any_of(Battle.objects.filter(state="confirmed")):
            battles.void(visit_of(self.table, self.table.olga), battle)
            self.count(battle, False)
        return battle

    def count(self, battle, counts):
        for side in self.fought:
            if side.battle_id == battle.id:
                side.counts = counts

    def advance(self):
        side = self.any_of(Side.objects.filter(battle__state="confirmed", aftermath_at=None))
        if side:
            visit = at(self.table, self.table.olga, side.seat)
            if not side.die:
                recording.roll(visit, side.id, "1")
            after = recording.SideAfterBattle.of(visit, side.id)
            fates = {member.id: self.fate_of(member) for member in after.hearing.roster.members}
            for resolved in after.line[: after.reckoning.advances]:
                fates[resolved.member.id] = replace(fates[resolved.member.id], advance="other", detail="Wiser")
            recording.save(visit, side.id, after.digest, fates, promotion="")
        return side

    def fate_of(self, member):
        if member.count < 2:
            return Fate()
        return self.dice.choice([Fate(), Fate(dead=1), Fate(injuries=[Injury("Limp", lowers="I")])])

    def buy(self):
        if seat := self.any_of(Seat.objects.exclude(veterans=None)):
            recruit(seat)
            submitting.submit(at(self.table, seat.player or self.table.olga, seat), "If I may")
        return seat

    def approve(self):
        if seat := self.any_of(Seat.objects.filter(submission__state="waiting").exclude(veterans=None)):
            before, sent = self.playing(seat).models, seat.submission
            visit = replace(at(self.table, self.table.olga, seat), named_submission=sent)
            reviewing.decide(visit, True, "", sent.decisions)
            self.spent[seat.id] += MARINE * (self.playing(Seat.objects.get(id=seat.id)).models - before)
        return seat

    def merge(self):
        self.walk_in()
        other = self.any_of(Seat.objects.filter(player=None))
        seat, gone = self.any_of(Seat.objects.exclude(id=other.id)), other.id
        merging.merge(at(self.table, self.table.olga, seat), other)
        self.spent[seat.id] += self.spent.pop(gone, 0)
        for side in self.fought:
            if side.seat_id == gone:
                side.seat_id = seat.id
        return True

    def playing(self, seat):
        """Judged from nothing but the books. Between battles the pool takes the place of a limit."""
        document = seat.veterans or seat.submissions.filter(state="approved").first().document
        return judge(current_catalogue(), Roster.model_validate(document).but(limit=10_000))

    def check(self):
        shown = {row.seat.id: row for row in board.standings(self.table.campaign)}
        exported = self.organiser.get(self.table.url("board-csv")).content.decode("utf-8-sig")
        cells = {row["Player"]: row for row in csv.DictReader(io.StringIO(exported))}
        table = {row.seat_id: row for row in standings.standings(self.table.campaign)}
        for seat in Seat.objects.select_related("roster"):
            sheet = self.playing(seat)
            problems = len(sheet.problems)
            verdict = f"{problems} problem{'s' if problems > 1 else ''}" if problems else "Legal"
            assert (shown[seat.id].shown.points, shown[seat.id].verdict) == (sheet.points, verdict)
            assert (cells[seat.name]["Points"], cells[seat.name]["Verdict"]) == (str(sheet.points), verdict)
            assert "raptors" not in [problem.code for problem in sheet.problems]

            counted = [side for side in self.fought if side.seat_id == seat.id and side.counts]
            if counted or self.spent[seat.id]:
                pool = 250 - POINTS + sum(side.earned for side in counted) - self.spent[seat.id]
                assert seat.balance == seat.roster.terms.pool.balance == pool
            else:
                assert (seat.balance, seat.roster.terms.pool) == (0, None)

            results = Counter(side.result for side in counted)
            points = sum(LEAGUE_POINTS[side.result] for side in counted)
            row = table.pop(seat.id, None)
            recount = (results["win"], results["draw"], results["loss"], points) if counted else None
            assert (row and (row.won, row.drawn, row.lost, row.points)) == recount
        assert not table


@pytest.mark.parametrize("seed", range(2))
def test_after_every_step_of_a_random_season_all_figures_equal_a_fresh_calculation(seed):
    season = Season(seed)
    for _ in range(60):
        season.step()
        season.check()
    assert season.taken.keys() == {"report", "confirm", "void", "advance", "buy", "approve", "merge"}
