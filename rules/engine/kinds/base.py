"""What every kind of rule shares: whom it selects, and the three moments at which it may act."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rules.engine.fields import Frozen, HoldingLabels, ModelLabels, Name, Origin, Role, Source
from rules.engine.sheet import Gauge, Problem, Reminder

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
        """Tell whether a model type with these labels, in this role, is selected."""
        return (
            (role in self.role if self.role else role != "team")
            and (not self.who or not labels.isdisjoint(self.who))
            and labels.isdisjoint(self.unless)
        )

    def held(self, member: ResolvedMember) -> list[Holding]:
        """Return the member's holdings that `having` and `source` select."""
        having = self.having
        source = self.source
        if having and member.labels.isdisjoint(having):
            return []
        selected = []
        for holding in member.holdings:
            if source and holding.line.source not in source:
                continue
            if not having or not holding.labels.isdisjoint(having):
                selected.append(holding)
        return selected


Findings = tuple[list[Gauge], list[Problem], list[Reminder]]


@dataclass(slots=True)
class RosterTally:
    """A roster's resolved members and points. The roster's rules add gauges and problems to it."""

    army: ArmyList
    team: ResolvedMember
    members: Sequence[ResolvedMember]
    chosen_limit: int | None
    points: int
    limit: int | None = None
    limit_origin: Origin | None = None
    gauges: list[Gauge] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    reminders: list[Reminder] = field(default_factory=list)
    findings: dict[str, Findings] = field(default_factory=dict)  # what each limit added, by its key

    def candidates(self, selector: Selector) -> Sequence[ResolvedMember]:
        """Return the members, and the team itself if the selector can pick it."""
        return [*self.members, self.team] if "team" in selector.role else self.members


class BaseRule(Selector):
    name: Name
    text: str = ""

    def equip(self, limit: Limit, member: ResolvedMember) -> None:
        """Change what a member holds."""

    def check_member(self, limit: Limit, member: ResolvedMember) -> None:
        """Record one member's problems on it."""

    def check_roster(self, limit: Limit, muster: RosterTally) -> None:
        """Add the roster's problems and gauges to the tally."""

    def gear_in_view(self) -> frozenset[str] | None:
        """Return the labels of the only holdings that `check_roster` looks at, or None if any may matter."""
        return None

    def acts_at(self, moment: str) -> bool:
        """Tell whether this kind overrides the method named: `equip`, `check_member` or `check_roster`."""
        return getattr(type(self), moment) is not getattr(BaseRule, moment)


@dataclass(frozen=True, slots=True)
class Limit:
    """A rule with the figures that one list gives it."""

    key: str
    rule: BaseRule
    min: int | None
    max: int | None
    origin: Origin
    book: str = field(default="", compare=False)  # that set its figures

    @property
    def about(self) -> frozenset[str]:
        """The labels of which a member needs one for the limit to matter. Empty if it matters to every member."""
        return frozenset(() if self.min else self.rule.having)


# Released names, kept for programs that use them.
Muster = RosterTally
