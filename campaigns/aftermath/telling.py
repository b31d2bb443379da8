"""What a player says became of each member in a battle."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rules.engine.errors import RefusedError
from rules.engine.fielded import ResolvedMember


@dataclass(frozen=True)
class Injury:
    name: str
    lowers: str = ""
    benches: bool = False
    lasts: bool = True  # If not, it is kept only to tie a model that has left its Pack to that Pack.


@dataclass(frozen=True)
class Fate:
    dead: int = 0
    dead_companions: Mapping[str, int] = field(default_factory=dict)  # by item
    injuries: Sequence[Injury] = ()  # each to a model of its own
    advance: str = ""  # "raise:S", "skill:Combat", "power:KEY", "mould" or "other"
    detail: str = ""  # the skill's name, or the note
    advance_table: str = ""  # that the advance is rolled on, if any
    injury_rolls: int = 0  # made on a table, each for a model that was out of action
    rolled_dead: int = 0  # of `dead`, by those rolls


class FateError(RefusedError):
    def __init__(self, member: str, message: str) -> None:
        super().__init__(message)
        self.member = member


def must_make_sense(resolved: ResolvedMember, fate: Fate, due: bool, survives: bool) -> None:
    """Refuse a fate that makes no sense for this member. A split Pack `survives` while any part of it does."""
    name = resolved.name
    alive = resolved.member.count - fate.dead
    fault = ""
    if fate.advance_table:  # A roll that turns out not to be needed is passed over.
        if due and not fate.advance:
            fault = f"{name} is due an advance. Roll on {fate.advance_table}, and make any choice that it gives."
    elif fate.advance and not survives:
        fault = f"{name} died, and so takes no advance. Clear it: it passes to the next survivor in line."
    elif fate.advance and not due:
        fault = f"The advances run out before they reach {name}. Clear this one."
    elif due and not fate.advance:
        fault = f"{name} is due an advance. Choose what you rolled."
    if not fault and len(fate.injuries) > alive:
        fault = f"{name} has more injuries than survivors. Record one at most for each model that lives."
    if fault:
        raise FateError(resolved.member.id, fault)
