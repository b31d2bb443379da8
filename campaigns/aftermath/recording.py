"""The two steps that follow a confirmed battle, each taken once: the roll, and the record of what it left."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils import timezone

from campaigns import pool, terms
from campaigns.access import CampaignAccess
from campaigns.aftermath import casualties
from campaigns.aftermath.rolls import RollSlots
from campaigns.aftermath.settling import Aftermath
from campaigns.aftermath.telling import Fate
from campaigns.bench import update_bench
from campaigns.log import campaign_lock, record
from campaigns.models.battles import Battle, LedgerLine, Outcome, Side
from rosters import writer
from rosters.models import SavedRoster
from rules.engine.entries import RuleTextEntry
from rules.engine.errors import RefusedError
from rules.engine.fielded import ResolvedMember
from rules.engine.judge import JudgedRoster
from rules.engine.kinds.base import Limit
from rules.engine.kinds.campaigning import AdvanceCount, AdvancesRule, SideOutcome
from rules.store import current_catalogue
from rules.web.stale import refuse_if_stale


@dataclass(frozen=True)
class SideAfterBattle:
    """One side of a battle, with its veterans as they stand."""

    side: Side
    enemy: Side
    hearing: JudgedRoster
    limit: Limit
    rule: AdvancesRule

    @classmethod
    def of(cls, visit: CampaignAccess, side_id: int) -> "SideAfterBattle":
        side = Side.objects.select_related("battle").get(id=side_id)
        if side.battle.state != Battle.State.CONFIRMED:
            raise RefusedError("Only a confirmed battle gives advances.")
        if visit.seat.veterans is not None:
            judged = terms.judge_veterans(visit.campaign, visit.seat)
            for limit, rule in judged.army.of_kind(AdvancesRule):
                return cls(side, side.battle.sides.exclude(id=side.id).get(), judged, limit, rule)
        raise RefusedError(f"{side.warband} gains no advances from battles.")

    @property
    def line(self) -> list[ResolvedMember]:
        return self.rule.in_line(self.hearing.members)

    @cached_property
    def slots(self) -> RollSlots:
        """What the side may roll for on the game's tables."""
        return RollSlots(self.side, self.hearing, self.line)

    @property
    def reckoning(self) -> AdvanceCount:
        """The number of advances, with its working."""
        return self._reckon(_outcome_of(self.enemy))

    @property
    def discreet_reckoning(self) -> AdvanceCount:
        """The same number, with a working that says no more of the enemy's rating than the number itself does."""
        if_level = self._reckon(replace(_outcome_of(self.enemy), rating=self.side.rating))
        effect = self.reckoning.advances - if_level.advances
        return AdvanceCount([*if_level.lines, ("For the ratings, which are hidden until the reveal", effect)])

    def _reckon(self, enemy: SideOutcome) -> AdvanceCount:
        side = self.side
        # Once recorded, the warband has changed, but the advances that it took show what its maximum was.
        most = side.outcomes.filter(kind=Outcome.Kind.ADVANCE).count() if side.aftermath_at else len(self.line)
        return self.rule.reckon(self.limit, side.die or 0, _outcome_of(side), enemy, most)

    @property
    def reminders(self) -> list[RuleTextEntry]:
        return [rule for rule in self.hearing.army.rules if rule.key in self.rule.reminders]

    @property
    def digest(self) -> str:
        """The mark that a form carries, to show that it was filled in for these veterans."""
        return self.hearing.roster.digest


def _outcome_of(side: Side) -> SideOutcome:
    return SideOutcome(side.rating, side.killed, side.out_of_action, side.routed, side.objective_met)


def roll(visit: CampaignAccess, side_id: int, typed: str | None) -> None:
    """Store the side's die, once. With nothing `typed`, the server rolls it."""
    with campaign_lock(visit):
        survey = SideAfterBattle.of(visit, side_id)
        side, die = survey.side, survey.rule.die
        if side.die:
            raise RefusedError(f"The D{die} has been rolled already, and the {side.die} is kept.")
        if typed is None:
            side.die = secrets.randbelow(die) + 1
            side.die_origin = f"Rolled by the server for {visit.actor}"
        elif typed.strip() in map(str, range(1, die + 1)):
            side.die = int(typed)
            side.die_origin = f"Typed by {visit.actor}"
        else:
            raise RefusedError(f"Type what the D{die} showed, from 1 to {die}, or let the server roll.")
        side.save(update_fields=["die", "die_origin"])
        how = "had the server roll" if typed is None else "typed"
        record(visit, f"{how} a {side.die} for {visit.seat.name}'s advances after {side.battle}", visit.seat)


def save(
    visit: CampaignAccess, side_id: int, digest: str, fates: Mapping[str, Fate], promotion: str, rolls: str = ""
) -> None:
    """Apply what became of each member to the veterans and the working copy, once. `rolls` is their slots' mark."""
    seat = visit.seat
    with campaign_lock(visit):
        survey = SideAfterBattle.of(visit, side_id)
        side = survey.side
        must_be_open(survey, digest, rolls)
        if survey.slots.earnings and survey.slots.earnings.is_open:
            raise RefusedError(f"Nothing is saved yet. Roll on {survey.slots.earnings.table.name} first.")
        saved = SavedRoster.objects.select_for_update().filter(seat=seat).first()
        aftermath = Aftermath(survey.hearing, saved.roster if saved else None)
        aftermath.settle(fates, survey.line, survey.reckoning.advances, promotion)
        veterans = aftermath.warband.veterans
        draft = aftermath.warband.draft

        side.undo = {"veterans": [seat.veterans, veterans.as_document()]}
        if points := _record_rolls(visit, survey, aftermath.advanced):
            side.undo["points"] = points
        if saved:
            side.undo |= {"working_copy": saved.id, "draft": [saved.document, draft.as_document()]}
        if saved and draft != saved.roster:
            writer.overwrite(current_catalogue(), saved, draft, "Advances and casualties after a battle")
        seat.veterans = veterans.as_document()
        seat.save(update_fields=["veterans"])
        side.aftermath_at = timezone.now()
        side.save(update_fields=["aftermath_at", "undo"])
        side.outcomes.add(*aftermath.outcomes, bulk=False)
        update_bench(seat)
        news = f"recorded {seat.name}'s advances and casualties after {side.battle}"
        difference = casualties.difference(side, survey.hearing.members, fates)
        record(visit, f"{news}. {difference}" if difference else news, seat)


def _record_rolls(visit: CampaignAccess, survey: SideAfterBattle, advanced: list[str]) -> int:
    """Add each roll that was used to the side's story, pay any points into its pool, and return their total."""
    side, slots = survey.side, survey.slots
    used = list(slots.injuries.values())
    used += [slots.advances[member_id] for member_id in advanced if member_id in slots.advances]
    if slots.earnings:
        used.append(slots.earnings)
    points = 0
    for slot in used:
        for roll in slot.rolls:
            text = f"{roll}, for {slot.who} ({'; '.join(filter(None, [roll.origin, roll.set_aside]))})"
            side.outcomes.create(kind=Outcome.Kind.ROLL, member=slot.member_id, text=text)
            if roll.result.points and not roll.set_aside:
                pool.post(visit, visit.seat, LedgerLine.Kind.EARNINGS, roll.result.points, str(roll), side.battle)
                points += roll.result.points
    return points


def must_be_open(survey: SideAfterBattle, digest: str, rolls: str = "") -> None:
    """Refuse to record an aftermath twice, before the roll, or from a stale form."""
    if survey.side.aftermath_at:
        raise RefusedError("This battle's advances had been recorded already, so nothing has changed.")
    if not survey.side.die:
        raise RefusedError(f"Roll the D{survey.rule.die} first.")
    refuse_if_stale(
        digest, survey.digest, "The warband has changed since you opened this page. Check it, and save again."
    )
    refuse_if_stale(rolls, survey.slots.mark, "The rolls have changed since you opened this page. Check them below.")


# Released names, kept for programs that use them.
Survey = SideAfterBattle
