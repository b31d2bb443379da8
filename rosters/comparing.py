"""Any two sheets side by side. Their members are paired by likeness, and the one diff says how each pair differs."""

from dataclasses import dataclass, replace

from rules.engine.diff import changes
from rules.engine.roster import TEAM
from rules.engine.sheet import Card, Sheet


@dataclass(frozen=True)
class Pairing:
    """A member of each sheet, or of only one."""

    left: Card | None
    right: Card | None
    differences: list[str]  # what the right one has changed, where there are two

    @property
    def same(self) -> bool:
        return bool(self.left and self.right and not self.differences)


@dataclass(frozen=True)
class Comparison:
    members: list[Pairing]
    reserves: list[Pairing]
    equipment: list[str]  # what the right sheet has changed

    @property
    def count(self) -> int:
        """How many members differ, plus one if the equipment does."""
        return sum(not pairing.same for pairing in self.members + self.reserves) + bool(self.equipment)


def compare(left: Sheet, right: Sheet) -> Comparison:
    """Return how the right sheet differs from the left, whatever their members' ids and order."""
    bare = replace(left, cards=(), reserves=())
    equipment = changes(bare, replace(bare, equipment=right.equipment))
    return Comparison(
        _pairings(bare, left.cards, right.cards),
        _pairings(bare, left.reserves, right.reserves),
        [change.text for change in equipment if change.member == TEAM],
    )


def _pairings(bare: Sheet, lefts: tuple[Card, ...], rights: tuple[Card, ...]) -> list[Pairing]:
    """Pair cards of one model type, the most alike first. Return them in the left's order, then the right's extras."""
    candidates = []
    for left_place, left in enumerate(lefts):
        for right_place, right in enumerate(rights):
            if left.model == right.model:
                differences = _differences(bare, left, right)
                unlikeness = (left.own_name != right.own_name, len(differences), left.id != right.id)
                candidates.append((unlikeness, left_place, right_place, differences))
    pairings = [Pairing(left, None, []) for left in lefts]
    unpaired = dict(enumerate(rights))
    for _, left_place, right_place, differences in sorted(candidates):
        if pairings[left_place].right is None and right_place in unpaired:
            pairings[left_place] = Pairing(lefts[left_place], unpaired.pop(right_place), differences)
    return pairings + [Pairing(None, right, []) for right in unpaired.values()]


def _differences(bare: Sheet, left: Card, right: Card) -> list[str]:
    """Return the changes that would make the left card into the right."""
    found = changes(replace(bare, cards=(left,)), replace(bare, cards=(replace(right, id=left.id),)))
    return [change.text for change in found]
