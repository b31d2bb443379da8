"""Counting what a selector picks, and the shifts and conditions that are made of such counts."""

from collections.abc import Sequence
from typing import Literal

from rules.engine.fielded import Holding, ResolvedMember, selections
from rules.engine.fields import Message, Whole
from rules.engine.kinds.base import RosterTally, Selector
from rules.engine.packs import by_pack

Counted = Literal["models", "packs", "size", "selections", "items", "copies", "different-items", "different-tags"]


class Tally(Selector):
    of: Counted = "models"

    def among(self, members: Sequence[ResolvedMember]) -> list[ResolvedMember]:
        """Return the members that this selects."""
        who, having, role, unless = self.who, self.having, self.role, self.unless  # read once, for speed
        selected = []
        for member in members:
            datasheet = member.datasheet
            if role and datasheet.role not in role:
                continue
            if who and datasheet.labels.isdisjoint(who):
                continue
            if having and (member.labels.isdisjoint(having) or not self.held(member)):
                continue
            if unless and not datasheet.labels.isdisjoint(unless):
                continue
            # A model that the list does not offer is one problem: it has a size and a role, but is under no other cap.
            if datasheet.offered or role or not (who or having):
                selected.append(member)
        return selected

    def total(self, members: Sequence[ResolvedMember]) -> int:
        """Return the count over members that `among` has picked."""
        match self.of:
            case "models":
                return sum(resolved.member.count for resolved in members)
            case "size":
                return sum(resolved.size for resolved in members)
            case "selections":
                return selections(members)
            case "packs":
                packs = by_pack([resolved for resolved in members if resolved.datasheet.role == "pack"])
                # Upgraded models stand for one Pack, but only where there is no other.
                return len(packs) or min(len(members), 1)
            case "items":
                weight = 0
                for held in self._held_by_all(members):
                    weight += held.item.weight if held.item else 1
                return weight
            case "copies":
                return sum(len(self.held(resolved)) * resolved.member.count for resolved in members)
            case "different-items":
                return len({held.line.key for held in self._held_by_all(members)})
            case "different-tags":
                tags: set[str] = set()
                for resolved in members:
                    tags |= resolved.datasheet.labels.intersection(self.who)
                return len(tags)

    def count_in(self, tally: RosterTally) -> int:
        """Return the count over a whole roster."""
        return self.total(self.among(tally.candidates(self)))

    def _held_by_all(self, members: Sequence[ResolvedMember]) -> list[Holding]:
        holdings = []
        for member in members:
            holdings += self.held(member)
        return holdings


class Shift(Tally):
    """Moves a limit `by` so much for each thing counted `beyond` the first few."""

    by: int
    beyond: Whole = 0
    message: Message = ""

    def distance(self, count: int) -> int:
        return self.by * max(0, count - self.beyond)


class Condition(Tally):
    """Holds while the roster has something that it selects or, with `absent`, while it has nothing."""

    absent: bool = False

    def holds(self, tally: RosterTally) -> bool:
        return bool(self.among(tally.candidates(self))) != self.absent
