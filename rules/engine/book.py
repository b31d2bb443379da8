"""A book's own record: what its game is like, or which game it joins."""

import datetime
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.engine.fields import (
    Feature,
    Frozen,
    Name,
    Tag,
    TieBreakKey,
    Whole,
)
from rules.engine.play import Play
from rules.engine.sheet import USUAL_FEATURES


class Stat(Frozen):
    name: Name
    title: Name
    save: bool = False
    unit: str = ""
    lends: bool = False  # its whole raise is a bonus to a led unit, so it may be raised past the ceiling


class ItemClass(Frozen):
    name: Tag
    title: Name
    tags: tuple[Tag, ...] = ()


class Words(Frozen):
    """What the game calls things."""

    roster: Name = "roster"
    model: Name = "model"
    member: Name = "member"


BookKey = Annotated[str, Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=40)]

# What a book with a parent cannot set, because it is the same for the whole game.
GAME_FIELDS = (
    "game", "order", "total", "words", "stats", "ceiling", "weapon_stats", "skill_categories", "kit_may_be_listed",
    "features", "tie_breaks",
)  # fmt: skip


class BookEntry(Frozen):
    """A game, or with a `parent` one more book of a game. `Catalogue.book` fills in what the latter inherits."""

    key: BookKey
    name: Name
    parent: BookKey | None = None
    supplement: bool = False  # house or fan material, which may add to its game's other books; campaigns opt in
    key_prefix: str = ""  # that its entries' keys start with, if not its own key
    game: Annotated[str, Field(max_length=100)] = ""
    credit: str = ""
    as_of: Annotated[str, Field(pattern=r"^(\d{4}-(0[1-9]|1[0-2]))?$")] = ""  # the year and month of its rules
    url: Annotated[str, Field(pattern=r"^(https?://\S+)?$", max_length=300)] = ""  # of the publisher's own copy
    doubt: str = ""  # why all its figures are uncertain
    order: Whole = 100
    total: Literal["points", "selections", "levels"] = "points"
    words: Words = Words()
    stats: tuple[Stat, ...] = ()
    ceiling: Whole | None = None
    weapon_stats: tuple[Name, ...] = ()
    skill_categories: tuple[Name, ...] = ()
    classes: tuple[ItemClass, ...] = ()
    kit_may_be_listed: bool = False
    play: Play | None = None
    features: tuple[Feature, ...] | None = None
    tie_breaks: tuple[TieBreakKey, ...] = ()  # that a new campaign starts with, if not the usual ones

    @model_validator(mode="after")
    def _is_a_game_or_joins_one(self) -> Self:
        for name in () if self.parent else ("game", "stats"):
            if not getattr(self, name):
                raise ValueError(f"{name} is missing, and there is no parent to take it from")
        if self.supplement and not self.parent:
            raise ValueError("a supplement needs a parent: the key of the game that it joins")
        if self.key_prefix not in ("", self.parent):
            raise ValueError("key_prefix can only be the parent's key")
        for name in GAME_FIELDS if self.parent else ():
            if getattr(self, name) != BookEntry.model_fields[name].default:
                raise ValueError(f"{name} comes from the parent, so leave it out")
        return self

    def within(self, game: "BookEntry") -> "BookEntry":
        """Return this book with its game's fields. Its classes follow the game's, and its `play` overrides."""
        inherited = {name: getattr(game, name) for name in GAME_FIELDS}
        play = self.play or game.play
        if self.play and game.play:
            own = self.play.model_dump(exclude_defaults=True)
            play = game.play.model_copy(update={name: getattr(self.play, name) for name in own})
        return self.model_copy(update={**inherited, "classes": game.classes + self.classes, "play": play})

    @property
    def game_key(self) -> str:
        return self.parent or self.key

    @property
    def is_team(self) -> bool:
        return bool(self.parent) and not self.supplement

    @property
    def title(self) -> str:
        """Its heading among other books: the game's name, or its own if it joins one."""
        return self.name if self.parent else self.game

    @property
    def lineage(self) -> tuple[str, ...]:
        """The key of its game's book, then its own. `Catalogue.sources` adds the game's supplements."""
        return (self.parent, self.key) if self.parent else (self.key,)

    @property
    def date(self) -> datetime.date | None:
        return datetime.date.fromisoformat(f"{self.as_of}-01") if self.as_of else None

    def cap_key(self, slug: str) -> str:
        """Return the name by which a house rule caps one of this book's limits, and no other book's namesake."""
        return f"{self.key}.{slug}" if self.parent and not self.key_prefix else slug

    def has(self, feature: Feature) -> bool:
        """Tell whether the game has this feature."""
        return feature in (USUAL_FEATURES[self.total] if self.features is None else self.features)

    @property
    def has_points(self) -> bool:
        return self.has("points")
