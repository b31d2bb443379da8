"""The field types that the catalogue's entries and rules are made of."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictInt

from rules.engine.wording import PLACEHOLDER

Origin = Literal["book", "codex", "house"]
Role = Literal["leader", "upgraded", "pack", "character", "team"]
Source = Literal["bought", "kit", "granted", "recorded"]
# What a game may have: prices, advances after a battle, a points pool, and teams that are pasted in unchecked.
Feature = Literal["points", "advances", "pool", "pasted-teams", "team-only"]
TieBreakKey = Literal["opponents", "score", "difference", "primary-vp", "head-to-head", "wins"]
Code = Literal[
    "size", "leader", "points", "heavy-weapons", "assault-weapons", "raptors", "daemon-packs", "cap", "once-only",
    "hands", "not-offered", "needs", "conflict", "loadout", "skills", "raises", "general",
]  # fmt: skip

ORIGINS: dict[str, Origin] = {origin: origin for origin in get_args(Origin)}
MOST_POINTS = 100_000
MESSAGE_VALUES = {"list", "member", "item", "other", "count", "min", "max", "excess", "weights"}


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


@dataclass(frozen=True)
class Ref:
    """Marks a field that holds the keys of other entries, and perhaps tags too."""

    tables: tuple[str, ...]
    tags: bool = False


def _check_message(template: str) -> str:
    for match in PLACEHOLDER.finditer(template):
        if match[1] not in MESSAGE_VALUES:
            raise ValueError(f"{match[0]} is not one of {', '.join(sorted(MESSAGE_VALUES))}")
    return template


def _check_figure(figure: int | str) -> int | str:
    if isinstance(figure, str) and not re.fullmatch(r"[2-6]\+", figure):
        raise ValueError(f'"{figure}" is neither a whole number nor a save from 2+ to 6+')
    if isinstance(figure, int) and figure < 0:
        raise ValueError("a figure cannot be negative")
    return figure


HOLDABLE = ("items", "skills", "powers")

Name = Annotated[str, Field(min_length=1, max_length=100)]
Tag = Annotated[str, Field(pattern=r"^[a-z][a-z0-9-]*$")]
Whole = Annotated[StrictInt, Field(ge=0, le=MOST_POINTS)]
StatValue = Annotated[StrictInt | str, AfterValidator(_check_figure)]
Message = Annotated[str, AfterValidator(_check_message)]

ItemKey = Annotated[str, Ref(("items",))]
ItemKeys = Annotated[tuple[str, ...], Ref(("items",))]
ModelKey = Annotated[str, Ref(("models",))]
ModelKeys = Annotated[tuple[str, ...], Ref(("models",))]
MaybeModelKey = Annotated[str | None, Ref(("models",))]
ListKey = Annotated[str, Ref(("lists",))]
ListKeys = Annotated[tuple[str, ...], Ref(("lists",))]
MaybeListKey = Annotated[str | None, Ref(("lists",))]
ModelLabels = Annotated[tuple[str, ...], Ref(("models",), tags=True)]
HoldingLabels = Annotated[tuple[str, ...], Ref(HOLDABLE, tags=True)]


# Released names, kept for programs that use them.
Figure = StatValue
