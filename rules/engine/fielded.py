"""A member as the rules see it: its model type, and everything that it holds."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from rules.engine.sheet import CardLine, Kind, Problem, Statistic

if TYPE_CHECKING:
    from rules.engine.datasheet import Datasheet
    from rules.engine.entries import ItemEntry
    from rules.engine.fields import Code
    from rules.engine.roster import Member


@dataclass(slots=True)
class Holding:
    """A line of a card, with what the rules select it by. Datasheets share these, so never change one."""

    line: CardLine
    labels: frozenset[str]  # its key and its tags
    item: ItemEntry | None = None

    def but(self, **changes: Any) -> Holding:
        """Return a copy whose line has these changes."""
        return Holding(replace(self.line, **changes), self.labels, self.item)


@dataclass(slots=True)
class ResolvedMember:
    member: Member
    datasheet: Datasheet
    holdings: list[Holding]
    labels: set[str]  # of the model type, all that it holds, and the team's equipment
    refused: list[CardLine] = field(default_factory=list)  # chosen but not on offer: kept, with no cost or effect
    figures: tuple[Statistic, ...] = ()
    each: int = 0
    size: int = 0
    problems: list[Problem] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.member.name or self.datasheet.model.name

    @property
    def points(self) -> int:
        return self.each * self.member.count

    @property
    def halves(self) -> int:
        """The half selections that it takes."""
        model = self.datasheet.model
        return self.member.count * (1 if model.half else 2 * model.weight)

    def hold(self, holding: Holding) -> None:
        self.holdings.append(holding)
        self.labels |= holding.labels

    def recorded(self, kind: Kind) -> list[CardLine]:
        return [held.line for held in self.holdings if held.line.kind == kind and held.line.source == "recorded"]

    def books_used(self) -> set[str]:
        """Return the keys of the books that its model type, its items and their prices come from."""
        books = {self.datasheet.model.book}
        for held in self.holdings:
            if held.item:
                books.add(held.item.book)
            offers = self.datasheet.offers_by_item.get(held.line.key) if held.line.source == "bought" else None
            if offers:
                books.add(min(offers, key=lambda offer: offer.points or 0).book)
        return books

    def figure(self, stat: str) -> int:
        """Return the member's value of a statistic, or 0 if it has no number for it."""
        for figure in self.figures:
            if figure.stat == stat:
                return figure.value if isinstance(figure.value, int) else 0
        return 0

    def fault(
        self, rule: str, code: Code, message: str, subject: str = "", excess: int = 1, short: bool = False
    ) -> None:
        """Record a problem. One that is already recorded grows by `excess`."""
        member = None if self.datasheet.role == "team" else self.member.id
        problem = Problem(rule, code, message, member, f"{self.member.id}:{subject}", excess, short)
        for earlier in self.problems:
            if earlier.id == problem.id:
                earlier.excess += excess
                return
        self.problems.append(problem)


def selections(members: Iterable[ResolvedMember]) -> int:
    """Return the selections that the members take. A lone half fills a whole one."""
    return math.ceil(sum(member.halves for member in members) / 2)


# Released names, kept for programs that use them.
Fielded = ResolvedMember
