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
        return next((m for m in members if self.covers(m.datasheet.labels, m.datasheet.role)), None)

    def bonuses(self, *, routed: bool, won: bool, objective_met: bool) -> tuple[int, int]:
        """The attacker's and the defender's, from how the defender fared."""
        return self.bonus * routed, self.bonus * (won and objective_met and not routed)
