"""What every kind of rule shares: whom it selects, and the three moments at which it may act."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rules.engine.fields import Frozen, HoldingLabels, ModelLabels, Name, Origin, Role, Source
from rules.engine.sheet import Gauge, Problem

if TYPE_CHECKING:
    from rules.engine.army import ArmyList
    from rules.engine.fielded import Holding, ResolvedMember


class Selector(Frozen):
    """Picks members, and things that they hold. Each field left empty picks everything; each list is any-of."""

    who: ModelLabels = ()
    unless: ModelLabels = ()
    role: tuple[Role, ...] = ()
    having: HoldingLabels = ()
    source: tuple[Source, ...] = ()

    def covers(self, labels: frozenset[str], role: Role) -> bool:
        return (
            (role in self.role if self.role else role != "team")
            and (not self.who or not labels.isdisjoint(self.who))
            and labels.isdisjoint(self.unless)
        )

    def held(self, member: ResolvedMember) -> list[Holding]:
        having, source = self.having, self.source
        if having and member.labels.isdisjoint(having):
            return []
        return [
            holding
            for holding in member.holdings
            if (not source or holding.line.source in source) and (not having or not holding.labels.isdisjoint(having))
        ]


@dataclass(slots=True)
class RosterTally:
    """A whole roster before its rules, and what they find."""

    army: ArmyList
    team: ResolvedMember
    members: Sequence[ResolvedMember]
    chosen_limit: int | None
    points: int
    limit: int | None = None
    limit_origin: Origin | None = None
    gauges: list[Gauge] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


class BaseRule(Selector):
    name: Name
    text: str = ""

    def equip(self, limit: Limit, member: ResolvedMember) -> None:
        """Change what a member holds."""

    def check_member(self, limit: Limit, member: ResolvedMember) -> None:
        """Find fault with one member."""

    def check_roster(self, limit: Limit, muster: RosterTally) -> None:
        """Find fault with the roster."""

    def acts_at(self, moment: str) -> bool:
        return getattr(type(self), moment) is not getattr(BaseRule, moment)


@dataclass(frozen=True, slots=True)
class Limit:
    """A rule with the figures that one list gives it."""

    key: str
    rule: BaseRule
    min: int | None
    max: int | None
    origin: Origin

    @property
    def about(self) -> frozenset[str]:
        """A member with none of these labels is untouched by it. Empty if any member may be."""
        return frozenset(() if self.min else self.rule.having)


# Released names, kept for programs that use them.
Muster = RosterTally
