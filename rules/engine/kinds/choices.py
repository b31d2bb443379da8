"""Choices that a player records, for the team or for a member."""

from typing import Literal

from rules.engine.fielded import ResolvedMember
from rules.engine.fields import Code, HoldingLabels, Message, Name
from rules.engine.kinds.base import BaseRule, Limit, RosterTally
from rules.engine.kinds.tallies import Condition, Shift
from rules.engine.sheet import Problem, Reminder
from rules.engine.wording import fill


class ChoiceRule(BaseRule):
    """Whoever is selected picks from what `having` names, up to the maximum. Too few is only a reminder."""

    kind: Literal["choice"]
    code: Code = "cap"
    ranks: tuple[Name, ...] = ()  # what the first pick is called, and the second
    when: Condition | None = None  # while it does not hold, there is nothing to pick
    holding: HoldingLabels = ()  # a member that lacks any of these has nothing to pick
    shift: Shift | None = None
    reminder: Message
    over: Message

    def equip(self, limit: Limit, member: ResolvedMember) -> None:
        if not self.ranks:
            return
        for held, rank in zip(self.held(member), self.ranks, strict=False):
            member.holdings[member.holdings.index(held)] = held.but(detail=rank)

    def check_roster(self, limit: Limit, muster: RosterTally) -> None:
        maximum = self._maximum(limit, muster)
        if maximum is None:
            return
        for resolved in muster.candidates(self):
            if not self.covers(resolved.datasheet.labels, resolved.datasheet.role):
                continue
            most = maximum if resolved.labels.issuperset(self.holding) else 0
            count = sum(held.line.chosen for held in self.held(resolved))
            excess = abs(count - most)
            values = {"member": resolved.name, "count": count, "max": most, "excess": excess}
            owner = None if resolved is muster.team else resolved.member.id
            if count > most:
                subject = f"{resolved.member.id}:"
                muster.problems.append(Problem(limit.key, self.code, fill(self.over, values), owner, subject, excess))
            elif count < most:
                muster.reminders.append(Reminder(fill(self.reminder, values), owner))

    def _maximum(self, limit: Limit, tally: RosterTally) -> int | None:
        if self.when and not self.when.holds(tally):
            return 0
        if self.shift and limit.max is not None:
            return max(0, limit.max + self.shift.distance(self.shift.count_in(tally)))
        return limit.max
