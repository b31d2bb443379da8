"""What a game keeps track of at the table: the `play` section of its book."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal, Self

from pydantic import Field, StrictInt, model_validator

from rules.engine.fields import Frozen, Name, Tag, Whole
from rules.engine.ops import Archetype, CommandPoints, Ops, Turn


class ModelState(Frozen):
    name: Name
    tally: Literal["killed", "out_of_action"] | None = None  # what a battle report counts it as


class GameCounter(Frozen):
    name: Name
    title: Name
    start: Whole = 0
    role: Literal["turn", "vp"] | None = None


class Injured(Frozen):
    """What changes for a model with under half its wounds left."""

    name: Name = "Injured"
    stats: dict[str, StrictInt] = {}  # added to its figures
    floors: dict[str, Whole] = {}  # below which that cannot take a figure
    rolls: dict[str, Whole] = {}  # how much worse each of its weapons' rolls is


class Hiding(Frozen):
    name: Name = "Hiding"
    one_in: Annotated[StrictInt, Field(ge=1)]
    unless: tuple[Tag, ...] = ()


class TurnReminder(Frozen):
    """A rule that is easy to forget, shown in the turns that it belongs to."""

    name: Name
    text: Annotated[str, Field(min_length=1, max_length=300)]
    first_turn: Turn = 1
    last_turn: Turn | None = None
    only_while: Literal["hiding", "waiting"] | None = None  # some model is hiding, or waiting to be summoned


def _refuse_repeats(names: Iterable[str]) -> None:
    for name, uses in Counter(names).items():
        if uses > 1:
            raise ValueError(f'"{name}" is there twice')


class Play(Frozen):
    wounds: str = ""  # the statistic
    fallen: ModelState | None = None  # what a model with no wounds left is
    states: tuple[ModelState, ...] = ()
    orders: tuple[Name, ...] = ()
    activation: tuple[Name, Name] | None = None  # before it has acted this turn, and after
    counters: tuple[GameCounter, ...] = ()
    injured: Injured | None = None
    hiding: Hiding | None = None
    command: CommandPoints | None = None
    ops: Ops | None = None
    archetypes: tuple[Name, ...] = ()  # whose tac ops a team may choose; with none, any
    archetypes_note: str = ""
    kill_exempt: tuple[str, ...] = ()  # the keys or tags of models that the enemy's kill op ignores
    summoned: tuple[str, ...] = ()  # the keys or tags of models that start off the table
    reminders: tuple[TurnReminder, ...] = ()

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if (self.fallen or self.injured) and not self.wounds:
            raise ValueError("`fallen` and `injured` need `wounds`")
        if self.activation and not self.turn:
            raise ValueError("`activation` needs a counter whose role is `turn`")
        if (self.ops or self.command) and not self.turn:
            raise ValueError("`ops` and `command` need a counter whose role is `turn`")
        if self.command and self.command.counter not in [counter.name for counter in self.counters]:
            raise ValueError(f'`command` needs a counter named "{self.command.counter}"')
        _refuse_repeats(self.orders)
        _refuse_repeats(state.name for state in self.states)
        _refuse_repeats(counter.name for counter in self.counters)
        return self

    @property
    def open_archetypes(self) -> list[Archetype]:
        """The archetypes from which the team may choose its tac op."""
        every = self.ops.archetypes if self.ops else ()
        return [archetype for archetype in every if archetype.name in self.archetypes] or list(every)

    @property
    def turn(self) -> GameCounter | None:
        for counter in self.counters:
            if counter.role == "turn":
                return counter
        return None
