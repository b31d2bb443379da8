"""Rules by which one member depends on another, or on the team's equipment."""

from typing import Literal

from rules.engine.fields import Code, Message
from rules.engine.kinds.base import BaseRule, Limit, RosterTally
from rules.engine.kinds.tallies import Condition, Tally
from rules.engine.sheet import Problem
from rules.engine.wording import fill, listed


class RequiresRule(BaseRule, Tally):
    """Each selected member may be taken only while `requires` holds."""

    kind: Literal["requires"]
    code: Code = "needs"
    requires: Condition
    message: Message

    def check_roster(self, limit: Limit, muster: RosterTally) -> None:
        members = self.among(muster.candidates(self))
        if not members or self.requires.holds(muster):
            return
        for resolved in members:
            member = resolved.member
            items = listed(held.line.name for held in self.held(resolved)) if self.having else ""
            message = fill(self.message, {"member": resolved.name, "item": items})
            culprit = None if resolved is muster.team else member.id
            muster.problems.append(Problem(limit.key, self.code, message, culprit, f"{member.id}:", member.count))
