"""Edits that return to an earlier revision. The writer carries these out, as only it holds the history."""

from typing import Annotated

from pydantic import Field

from rosters.edits.base import Edit, StaleEditError
from rules.engine.roster import Roster


class UnseenChangeError(StaleEditError):
    """An undo or a redo came from a page that had missed a change. It would have led to the `target` roster."""

    def __init__(self, message: str, target: Roster) -> None:
        super().__init__(message)
        self.target = target


class HistoryEdit(Edit):
    """An edit that returns to an earlier revision."""


class Undo(HistoryEdit):
    op = "undo"
    latest: int | None = None  # the last revision that the page knows of


class Redo(HistoryEdit):
    op = "redo"
    latest: int | None = None


class Restore(HistoryEdit):
    op = "restore"
    number: Annotated[int, Field(ge=1, lt=2**31)]


# Released names, kept for programs that use them.
Travel = HistoryEdit
