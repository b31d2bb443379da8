"""Rules that act only between battles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.engine.diff import Change
from rules.engine.fielded import ResolvedMember
from rules.engine.fields import Code, Frozen, HoldingLabels, Message, ModelLabels, Ref
from rules.engine.kinds.base import BaseRule, Limit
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
        bound = {v.member.id: v for v in veterans if self.covers(v.datasheet.labels, v.datasheet.role)}
        for change in changes:
            veteran = bound.get(change.was)
            if veteran and change.kind == "item" and (not self.having or self.held(veteran)):
                item = veteran.datasheet.offers.get(change.key)
                if item and not item.labels.isdisjoint(self.items):
                    message = fill(self.message, {"member": change.who, "item": change.what})
                    yield Problem(limit.key, self.code, message, change.member, f"{change.member}:{change.key}")
        sworn = {tag for veteran in bound.values() for tag in veteran.datasheet.labels.intersection(self.tags)}
        for member in members if sworn else ():
            if member.datasheet.labels.intersection(self.tags) - sworn:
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
        """Who can advance, in the order of `role`."""
        able = [member for member in members if self.covers(member.datasheet.labels, member.datasheet.role)]
        return sorted(able, key=lambda member: self.role.index(member.datasheet.role) if self.role else 0)

    def reckon(self, limit: Limit, roll: int, own: SideOutcome, enemy: SideOutcome, in_line: int) -> AdvanceCount:
        each, gap = self.modifiers, own.rating - enemy.rating
        modified = [
            (f"{own.killed} of yours killed", own.killed * each.own_killed),
            (f"{own.out_of_action} of yours out of action", own.out_of_action * each.own_out_of_action),
            (f"{enemy.killed} of theirs killed", enemy.killed * each.enemy_killed),
            (f"{enemy.out_of_action} of theirs out of action", enemy.out_of_action * each.enemy_out_of_action),
            ("You routed", own.routed * each.routed),
            ("They routed", enemy.routed * each.enemy_routed),
            ("Objective met", each.objective_met)
            if own.objective_met
            else ("Objective not met", each.objective_missed),
            (f"Rated {own.rating} against {enemy.rating}", abs(gap) // self.rating_step * (-1 if gap > 0 else 1)),
        ]
        lines = [(f"The D{self.die}", roll), *(line for line in modified if line[1])]
        least = limit.min or 0
        if (short := least - AdvanceCount(lines).advances) > 0:
            lines.append((f"Up to the minimum of {least}", short))
        if (over := AdvanceCount(lines).advances - in_line) > 0:
            lines.append((f"Down to the maximum of {in_line}, one for each who can advance", -over))
        return AdvanceCount(lines)


# Released names, kept for programs that use them.
Showing = SideOutcome
Reckoning = AdvanceCount
