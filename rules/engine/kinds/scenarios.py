"""Rules that act when one scenario's result is confirmed."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from rules.engine.fielded import ResolvedMember
from rules.engine.fields import MOST_POINTS
from rules.engine.kinds.base import BaseRule


class StakeRule(BaseRule):
    """In the scenario of this `name`, a routed defender loses a selected model, and `bonus` goes to one side."""

    kind: Literal["stake"]
    bonus: Annotated[int, Field(ge=0, le=MOST_POINTS)]

    def at_stake(self, members: Sequence[ResolvedMember]) -> ResolvedMember | None:
        """Return the first selected member, whom a rout would lose."""
        for member in members:
            if self.covers(member.datasheet.labels, member.datasheet.role):
                return member
        return None

    def bonuses(self, *, routed: bool, won: bool, objective_met: bool) -> tuple[int, int]:
        """Return the attacker's bonus and the defender's, given how the defender fared."""
        if routed:
            return self.bonus, 0
        if won and objective_met:
            return 0, self.bonus
        return 0, 0
