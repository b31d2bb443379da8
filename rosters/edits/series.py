"""Several edits as one."""

from typing import ClassVar, Self
from urllib.parse import parse_qsl

from pydantic import Field

from rosters.edits.base import Edit, EditError, StaleEditError, parse
from rosters.edits.travel import HistoryEdit
from rules.engine.army import ArmyList
from rules.engine.roster import MOST_MEMBERS, Roster
from rules.web.stale import refuse_if_stale

MOST_STEPS = 30


class Series(Edit):
    """The edits of one fix. Only the roster that they were worked out for accepts them."""

    op = "series"
    steps: str = Field(max_length=20_000)  # each encoded, with spaces between
    on: str  # that roster's digest
    most_steps: ClassVar[int] = MOST_STEPS
    noun: ClassVar[str] = "fix"

    @classmethod
    def of(cls, steps: list[Edit], roster: Roster) -> Self:
        return cls(steps=" ".join(step.encoded for step in steps), on=roster.digest)

    def edits(self) -> list[Edit]:
        """Return the steps, or refuse them if they are too many or of the wrong kind."""
        steps = []
        for encoded in self.steps.split():
            fields = dict(parse_qsl(encoded, keep_blank_values=True))
            steps.append(parse(fields))
        if len(steps) > self.most_steps or any(isinstance(step, Series | HistoryEdit) for step in steps):
            raise EditError(f"That is more than one {self.noun} can do.")
        return steps

    def apply(self, roster: Roster, army: ArmyList) -> Roster:
        message = f"The roster has changed since that {self.noun} was offered. The sheet is now up to date."
        refuse_if_stale(self.on, roster.digest, message, StaleEditError)
        for step in self.edits():
            roster = step.apply(roster, army)
        return roster


class Batch(Series):
    """Any other previewed run of edits, such as a swap. It has room for a step on every member."""

    op = "batch"
    steps: str = Field(max_length=200_000)
    most_steps = 2 * MOST_MEMBERS + 2
    noun = "step"
