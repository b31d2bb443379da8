"""Rules that compare a member with the rest of the roster."""

from typing import Literal

from rules.engine.fields import Code, Tag
from rules.engine.kinds.base import BaseRule, Limit, RosterTally
from rules.engine.sheet import Problem
from rules.engine.wording import counted


class CommandRule(BaseRule):
    """A post that members can be given, whose holders have the roster's highest `stat`, or stay below it."""

    kind: Literal["command"]
    code: Code = "general"
    command: Tag
    stat: str
    rank: Literal["highest", "below-highest"]

    def check_roster(self, limit: Limit, muster: RosterTally) -> None:
        holders = [member for member in muster.members if member.member.command == self.command]
        if not holders:
            return
        if limit.max is not None and len(holders) > limit.max:
            excess = len(holders) - limit.max
            message = f"There may be {counted(limit.max, self.name)}; you have {len(holders)}. Stand {excess} down."
            muster.problems.append(Problem(limit.key, self.code, message, holders[limit.max].member.id, excess=excess))
        best = max(muster.members, key=lambda member: member.figure(self.stat))
        highest = best.figure(self.stat)
        for holder in holders:
            own = holder.figure(self.stat)
            if self.rank == "highest" and own < highest:
                message = (
                    f"The {self.name} must have the highest {self.stat}: {holder.name} has {own} and {best.name} has "
                    f"{highest}. Give {best.name} the post, or raise {holder.name}'s {self.stat}."
                )
            elif self.rank == "below-highest" and own == highest:
                message = (
                    f"A {self.name}'s {self.stat} must be below the highest, and nobody's is above {holder.name}'s "
                    f"{own}. Stand {holder.name} down, or raise another's {self.stat}."
                )
            else:
                continue
            muster.problems.append(Problem(limit.key, self.code, message, holder.member.id, holder.member.id))
