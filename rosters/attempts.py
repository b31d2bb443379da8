"""Trying an edit without saving it, to see what the judge would say."""

from dataclasses import dataclass

from rosters.edits import Edit, EditError
from rules.engine.judge import JudgedRoster
from rules.engine.sheet import Problem


@dataclass(slots=True)
class Attempt:
    """An edit that has been tried but not saved."""

    edit: Edit
    problems: list[Problem]  # that it would cause, or worsen
    label: str = ""

    @property
    def overspend(self) -> int:
        """The points over the limit. It is not a warning, since near the limit every option would carry it."""
        over = 0
        for problem in self.problems:
            if problem.code == "points":
                over += problem.excess
        return over

    @property
    def warnings(self) -> list[str]:
        return [problem.message for problem in self.problems if problem.code != "points"]


def attempt(hearing: JudgedRoster, edit: Edit, label: str = "") -> Attempt:
    """Try the edit, and return it with the problems that it would cause or worsen."""
    try:
        after = hearing.after_edit(edit.applied_to(hearing.roster, hearing.army))
    except EditError as refusal:
        return Attempt(edit, [Problem("input", "cap", str(refusal))], label)
    return Attempt(edit, after.worse_than(hearing), label)
