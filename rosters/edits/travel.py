"""Edits that return to an earlier revision. The writer carries these out, as only it holds the history."""

from typing import Annotated

from pydantic import Field

from rosters.edits.base import Edit


class HistoryEdit(Edit):
    """An edit that returns to an earlier revision."""


class Undo(HistoryEdit):
    op = "undo"


class Redo(HistoryEdit):
    op = "redo"


class Restore(HistoryEdit):
    op = "restore"
    number: Annotated[int, Field(ge=1, lt=2**31)]


# Released names, kept for programs that use them.
Travel = HistoryEdit
