"""What the panel's searches share: a budget of tries, and the rows that show what they found."""

from collections.abc import Sequence
from dataclasses import dataclass

from rosters.edits import Edit, EditError
from rosters.picker import Attempt
from rules.engine.judge import JudgedRoster
from rules.engine.sheet import Weapon

MOST_TRIES = 1500
_USUAL_MEMBERS = 12


@dataclass(slots=True)
class Shortcut:
    """An edit that has been tried, with what it does to the total."""

    attempt: Attempt
    cost: int
    text: str = ""
    weapons: Sequence[Weapon] = ()

    @property
    def signed_cost(self) -> str:
        return signed(self.cost)


@dataclass(slots=True)
class Shelf:
    """Some shortcuts under one heading."""

    title: str
    shortcuts: list[Shortcut]


def signed(number: int) -> str:
    return f"−{-number}" if number < 0 else f"+{number}"


class Trials:
    """Tries edits on one roster until its budget is spent. A large roster takes longer to judge, so it gets fewer."""

    def __init__(self, start: JudgedRoster) -> None:
        self.start = start
        self.left = MOST_TRIES * _USUAL_MEMBERS // max(len(start.members), _USUAL_MEMBERS)

    @property
    def spent(self) -> bool:
        return self.left <= 0

    def after(self, judged: JudgedRoster, edits: Sequence[Edit]) -> JudgedRoster | None:
        """Return the roster after these edits, or None if one is refused or the budget is spent."""
        if self.spent:
            return None
        self.left -= 1
        roster = judged.roster
        try:
            for edit in edits:
                roster = edit.applied_to(roster, judged.army)
        except EditError:
            return None
        return judged.after_edit(roster)

    def shortcut(self, edit: Edit, label: str, text: str = "", weapons: Sequence[Weapon] = ()) -> Shortcut | None:
        """Try the edit on the starting roster. Return None if it is refused or the budget is spent."""
        after = self.after(self.start, [edit])
        if after is None:
            return None
        attempt = Attempt(edit, after.worse_than(self.start), label)
        return Shortcut(attempt, after.muster.points - self.start.muster.points, text, weapons)
