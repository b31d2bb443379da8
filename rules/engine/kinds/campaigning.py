"""Rules that act only between battles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.engine.diff import Change
from rules.engine.fielded import ResolvedMember
from rules.engine.fields import Code, Frozen, HoldingLabels, Message, ModelLabels, Ref
from rules.engine.kinds.base import BaseRule, Limit
from rules.engine.packs import by_pack
from rules.engine.sheet import Problem
from rules.engine.wording import fill


class LockedRule(BaseRule):
    """Once it has fought, a selected member keeps its `items`, and the roster takes on no other of `tags`."""

    kind: Literal["locked"]
    code: Code = "conflict"
    items: HoldingLabels = ()
    tags: ModelLabels = ()
    message: Message

    def check_changes(
        self,
        limit: Limit,
        veterans: Sequence[ResolvedMember],
        members: Sequence[ResolvedMember],
        changes: Sequence[Change],
    ) -> Iterator[Problem]:
        """Yield a problem for each locked item that changed, and each member with a tag that no veteran has."""
        bound = {}
        for selected in veterans:
            if self.covers(selected.datasheet.labels, selected.datasheet.role):
                bound[selected.member.id] = selected
        for change in changes:
            veteran = bound.get(change.was)
            if veteran and change.kind == "item" and (not self.having or self.held(veteran)):
                item = veteran.datasheet.offers.get(change.key)
                if item and not item.labels.isdisjoint(self.items):
                    message = fill(self.message, {"member": change.who, "item": change.what})
                    yield Problem(limit.key, self.code, message, change.member, f"{change.member}:{change.key}")
        locked_tags: set[str] = set()
        for veteran in bound.values():
            locked_tags |= veteran.datasheet.labels.intersection(self.tags)
        if not locked_tags:
            return
        for member in members:
            if member.datasheet.labels.intersection(self.tags) - locked_tags:
                message = fill(self.message, {"member": member.name})
                yield Problem(limit.key, self.code, message, member.member.id, member.member.id)


@dataclass(frozen=True)
class SideOutcome:
    """How one side fared."""

    rating: int
    killed: int = 0
    out_of_action: int = 0
    routed: bool = False
    objective_met: bool = False


@dataclass(frozen=True)
class AdvanceCount:
    lines: list[tuple[str, int]]  # they add up to `advances`

    @property
    def advances(self) -> int:
        return sum(amount for _, amount in self.lines)


class Modifiers(Frozen):
    own_killed: int = 0
    own_out_of_action: int = 0
    enemy_killed: int = 0
    enemy_out_of_action: int = 0
    routed: int = 0
    enemy_routed: int = 0
    objective_met: int = 0
    objective_missed: int = 0


class AdvancesRule(BaseRule):
    """A die and its modifiers give the advances: at least the limit's minimum, and at most one a selected member."""

    kind: Literal["advances"]
    die: Annotated[int, Field(ge=2)]
    modifiers: Modifiers
    rating_step: Annotated[int, Field(ge=1)]
    reminders: Annotated[tuple[str, ...], Ref(("rules",))] = ()  # shown to a Pack's casualties, if its list has them

    def in_line(self, members: Sequence[ResolvedMember]) -> list[ResolvedMember]:
        """Return the members who can advance, in the order of `role`. One member stands for all of a split Pack."""
        able = [member for member in members if self.covers(member.datasheet.labels, member.datasheet.role)]
        line = [pack[0] for pack in by_pack(able)]
        if self.role:
            line.sort(key=lambda member: self.role.index(member.datasheet.role))
        return line

    def reckon(self, limit: Limit, roll: int, own: SideOutcome, enemy: SideOutcome, in_line: int) -> AdvanceCount:
        """Count a side's advances: the roll and its modifiers, kept between the minimum and `in_line`."""
        lines = [(f"The D{self.die}", roll)]
        for label, amount in self._modifier_lines(own, enemy):
            if amount:
                lines.append((label, amount))
        least = limit.min or 0
        short = least - AdvanceCount(lines).advances
        if short > 0:
            lines.append((f"Up to the minimum of {least}", short))
        over = AdvanceCount(lines).advances - in_line
        if over > 0:
            lines.append((f"Down to the maximum of {in_line}, one for each who can advance", -over))
        return AdvanceCount(lines)

    def _modifier_lines(self, own: SideOutcome, enemy: SideOutcome) -> Iterator[tuple[str, int]]:
        each = self.modifiers
        yield f"{own.killed} of yours killed", own.killed * each.own_killed
        yield f"{own.out_of_action} of yours out of action", own.out_of_action * each.own_out_of_action
        yield f"{enemy.killed} of theirs killed", enemy.killed * each.enemy_killed
        yield f"{enemy.out_of_action} of theirs out of action", enemy.out_of_action * each.enemy_out_of_action
        if own.routed:
            yield "You routed", each.routed
        if enemy.routed:
            yield "They routed", each.enemy_routed
        if own.objective_met:
            yield "Objective met", each.objective_met
        else:
            yield "Objective not met", each.objective_missed
        steps = abs(own.rating - enemy.rating) // self.rating_step
        yield f"Rated {own.rating} against {enemy.rating}", -steps if own.rating > enemy.rating else steps


# Released names, kept for programs that use them.
Showing = SideOutcome
Reckoning = AdvanceCount
