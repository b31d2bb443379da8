"""How a game is scored by ops, and how it gives out command points: parts of a book's `play` section."""

from typing import Annotated, Self

from pydantic import Field, StrictInt, model_validator

from rules.engine.fields import Frozen, Name, Origin, Whole

MOST_TURNS = 12

Turn = Annotated[StrictInt, Field(ge=1, le=MOST_TURNS)]


class Archetype(Frozen):
    name: Name
    ops: Annotated[tuple[Name, ...], Field(min_length=1)]


class KillGrades(Frozen):
    """One row of the kill op's table."""

    starting: Whole  # the enemy's models
    grades: tuple[Whole, ...]  # how many of them must fall for each grade, which is worth 1VP

    @model_validator(mode="after")
    def _rises(self) -> Self:
        if list(self.grades) != sorted(set(self.grades)):
            raise ValueError("each grade needs more than the one before")
        return self


class Ops(Frozen):
    name: Name
    origin: Origin
    source: str = ""
    turns: Turn
    cap: Whole  # on the VP from each op
    crit_ops: tuple[Name, ...]
    crit_from_turn: Turn = 1
    archetypes: Annotated[tuple[Archetype, ...], Field(min_length=1)]
    kill_grades: Annotated[tuple[KillGrades, ...], Field(min_length=1)]
    kill_lead: Whole = 0  # VP for ending on the higher grade
    primary_divisor: Annotated[StrictInt, Field(ge=1)]  # the primary op adds its VP divided by this, rounded up

    @property
    def turn_numbers(self) -> range:
        return range(1, self.turns + 1)


class CommandPoints(Frozen):
    counter: Name
    origin: Origin
    start: Whole
    gain: Whole  # in every turn, the first included
    gain_without_initiative: Whole  # in its place, after the first turn
    ploy_cost: Whole
    repeatable_ploys: tuple[Name, ...] = ()  # which every team has, and may use more than once a turn
