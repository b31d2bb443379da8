"""Several edits as one."""

from urllib.parse import parse_qsl

from pydantic import Field

from rosters.edits.base import Edit, EditError, StaleEditError, parse
from rosters.edits.travel import HistoryEdit
from rules.engine.army import ArmyList
from rules.engine.roster import Roster
from rules.web.stale import refuse_if_stale

MOST_STEPS = 30


class Series(Edit):
    """The edits of one fix. Only the roster that they were worked out for accepts them."""

    op = "series"
    steps: str = Field(max_length=20_000)  # each encoded, with spaces between
    on: str  # that roster's digest

    @classmethod
    def of(cls, steps: list[Edit], roster: Roster) -> "Series":
        return cls(steps=" ".join(step.encoded for step in steps), on=roster.digest)

    def apply(self, roster: Roster, army: ArmyList) -> Roster:
        message = "The roster has changed since that fix was offered. The sheet is now up to date."
        refuse_if_stale(self.on, roster.digest, message, StaleEditError)
        steps = []
        for encoded in self.steps.split():
            fields = dict(parse_qsl(encoded, keep_blank_values=True))
            steps.append(parse(fields))
        if len(steps) > MOST_STEPS or any(isinstance(step, Series | HistoryEdit) for step in steps):
            raise EditError("That is more than one fix can do.")
        for step in steps:
            roster = step.apply(roster, army)
        return roster
