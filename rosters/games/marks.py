"""One side's marks: checking them, saving them, and what the opponent may see of them."""

import json
from typing import Annotated, Any

from pydantic import BaseModel, Field, StrictInt, ValidationError

from rosters.games.sides import ENDED, game_lock
from rosters.models import GameSide
from rules.engine.errors import RefusedError

MOST_BYTES = 100_000
DEEPEST = 10
_PRIVATE = ("secret", "previous")  # `previous` is a cleared game, with its own secrets
_UNREADABLE = "These marks could not be read, so they were not saved."

Figure = Annotated[StrictInt, Field(ge=0, le=10_000)]


class NewerMarksError(Exception):
    """The side has marks that the sender has not seen, and nothing has changed."""


class Tallies(BaseModel):
    """The figures that a result is made from."""

    vp: Figure = 0
    primary_vp: Annotated[StrictInt, Field(ge=0, le=100)] | None = None
    killed: Figure = 0
    out_of_action: Figure = 0


class _Marks(BaseModel):
    """The parts of the document that the server reads. The rest is the play page's own."""

    tallies: Tallies = Tallies()
    secret: dict[str, Any] = {}


class Sending(BaseModel):
    """Marks from a browser, with the number of the saved ones that they follow."""

    after: Annotated[StrictInt, Field(ge=0)]
    writer: Annotated[str, Field(pattern=r"^[a-z0-9]{1,32}$")]
    marks: dict[str, Any]


def read_sending(body: bytes) -> Sending:
    """Return what a browser sent, or refuse it."""
    if len(body) > MOST_BYTES:
        raise RefusedError(f"One side's marks may take {MOST_BYTES // 1000} KB, so these were not saved.")
    try:
        sending = Sending.model_validate_json(body)
        _Marks.model_validate(sending.marks)
        text = json.dumps(sending.marks, allow_nan=False)
    except (ValidationError, ValueError):
        raise RefusedError(_UNREADABLE) from None
    if "\\u0000" in text or _depth(sending.marks) > DEEPEST:  # PostgreSQL cannot store a NUL.
        raise RefusedError(_UNREADABLE)
    return sending


def _depth(value: object) -> int:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return 1 + max(map(_depth, value), default=0)
    return 0


def save(side: GameSide, sending: Sending) -> None:
    """Replace the side's marks, unless another tab or phone has saved some since the sender last looked."""
    with game_lock(side.game, side):
        if side.game.ended_at:
            raise RefusedError(ENDED)
        if sending.after != side.number:
            raise NewerMarksError
        side.marks = sending.marks
        side.number += 1
        side.writer = sending.writer
        side.save(update_fields=["marks", "number", "writer"])


def public_marks(side: GameSide) -> dict[str, Any]:
    """Return the side's marks without what is still secret."""
    return {name: value for name, value in (side.marks or {}).items() if name not in _PRIVATE}


def tallies_of(side: GameSide) -> Tallies:
    return _Marks.model_validate(side.marks or {}).tallies
