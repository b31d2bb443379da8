"""Edits to the roster as a whole."""

from typing import Annotated

from pydantic import BeforeValidator

from rosters.edits.base import Edit, unless_overtaken
from rules.engine.army import ArmyList
from rules.engine.roster import Amount, Label, Roster


class NameRoster(Edit):
    op = "name-roster"
    name: Label
    was: str | None = None

    def apply(self, roster: Roster, army: ArmyList) -> Roster:
        return roster.but(name=unless_overtaken(roster.name, self.was, self.name, "name"))


class SetLimit(Edit):
    """Set the points limit, or go back to the list's default if it is blank."""

    op = "limit"
    limit: Annotated[Amount | None, BeforeValidator(lambda limit: None if limit == "" else limit)]

    def apply(self, roster: Roster, army: ArmyList) -> Roster:
        return roster.but(limit=self.limit)
