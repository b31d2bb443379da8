"""Limits that count the same things, and whether one of them leaves another with nothing to do."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import permutations

from rules.engine.army import ArmyList
from rules.engine.catalogue import Catalogue
from rules.engine.kinds.base import Limit
from rules.engine.kinds.counts import CountRule
from rules.engine.wording import listed

_MOST_LISTS_NAMED = 3

Thing = tuple[str, str, str]  # a model type, its role, and an item that it may hold, or ""


@dataclass(frozen=True)
class _Bound:
    """A limit's maximum, and all that it can count in one list."""

    key: str
    rule: CountRule
    most: int
    things: frozenset[Thing]
    once_each: bool  # no model can add more than one to its count

    @property
    def words(self) -> str:
        return f"{self.rule.name} (at most {self.most})"

    @property
    def is_total(self) -> bool:
        return self.rule.per == "roster" and self.rule.of in ("models", "copies", "size")


def related_groups(army: ArmyList) -> list[list[Limit]]:
    """Return each set of two or more of the list's limits that count exactly the same models or items."""
    groups = defaultdict(list)
    for bound in _bounds(army):
        if bound.rule.who or bound.rule.having:
            groups[bound.things].append(army.limits[bound.key])
    return [group for group in groups.values() if len(group) > 1]


def warnings_about(army: ArmyList) -> dict[tuple[object, ...], str]:
    """Return a sentence for each limit that others make pointless, under a key that lasts while its figure does."""
    bounds = _bounds(army)
    found: dict[tuple[object, ...], str] = {}
    for loose, tight in permutations(bounds, 2):
        if _outdone_by(loose, tight):
            found.setdefault((loose.key, loose.most), f"{loose.words} can never be exceeded, because of {tight.words}.")
    for total, packs, size in _totals_with_packs(bounds):
        if packs.most * size.most < total.most:
            sentence = (
                f"{total.words} cannot be reached with Packs, because {packs.words} and {size.words} "
                f"allow only {packs.most * size.most}."
            )
            found.setdefault((total.key, total.most), sentence)
    return found


def new_warnings(before: Catalogue, after: Catalogue, lists: Iterable[str] | None = None) -> list[str]:
    """Return the warnings that a change brings to these lists, or to any on offer. Each names its lists."""
    if before.entries.limits == after.entries.limits:
        return []
    names = defaultdict(list)
    for army in after.armies if lists is None else map(after.army, lists):
        old = before.army(army.key) if army.key in before.entries.lists else None
        if old and old.limits != army.limits:
            had = warnings_about(old)
            for key, sentence in warnings_about(army).items():
                if key not in had:
                    names[sentence].append(army.name)
    return [f"In {_some_of(lists_warned)}: {sentence}" for sentence, lists_warned in names.items()]


def _some_of(names: list[str]) -> str:
    if len(names) > _MOST_LISTS_NAMED + 1:
        names = [*names[:_MOST_LISTS_NAMED], f"{len(names) - _MOST_LISTS_NAMED} more lists"]
    return listed(names)


def _bounds(army: ArmyList) -> list[_Bound]:
    bounds = []
    for limit, rule in army.of_kind(CountRule):
        most = army.maximum(limit)
        things = _counted_by(army, rule)
        if most is not None and things and not rule.when:
            items = [army.catalogue.entries.items.get(key) for key in {item for _, _, item in things}]
            is_one_item = len(items) == 1 and items[0] is not None and not items[0].repeatable
            bounds.append(_Bound(limit.key, rule, most, things, rule.of == "models" or is_one_item))
    return bounds


def _counted_by(army: ArmyList, rule: CountRule) -> frozenset[Thing]:
    things = set()
    for datasheet in army.datasheets:
        if not rule.covers(datasheet.labels, datasheet.role) or (rule.of == "size" and not datasheet.model.size):
            continue
        if not rule.having:
            things.add((datasheet.model.key, datasheet.role, ""))
        for held in (*datasheet.kit, *datasheet.offers.values()):
            if held.labels.intersection(rule.having) and (not rule.source or held.line.source in rule.source):
                things.add((datasheet.model.key, datasheet.role, held.line.key))
    return frozenset(things)


def _outdone_by(loose: _Bound, tight: _Bound) -> bool:
    """Tell whether every roster that keeps to `tight` keeps to `loose` too, and with room to spare or no need of it."""
    can_grow = tight.rule.shift and tight.rule.shift.by > 0
    if can_grow or not tight.is_total or loose.rule.of not in ("models", "copies", "packs"):
        return False
    if loose.rule.shift and loose.rule.shift.by < 0:  # It may come down below the other.
        return False
    if not (loose.once_each or loose.rule.of == "packs" or tight.rule.of == "copies"):
        return False
    counts_all = all(thing in tight.things or (*thing[:2], "") in tight.things for thing in loose.things)
    # One Pack as large as the total, or the like, is how a book says that there is no further limit.
    return counts_all and (tight.most <= loose.most if loose.is_total else tight.most < loose.most)


def _totals_with_packs(bounds: list[_Bound]) -> Iterator[tuple[_Bound, _Bound, _Bound]]:
    """Yield each cap on models with the caps on their Packs and on the size of one, where it has both."""
    for total in bounds:
        alike = [other for other in bounds if other.things == total.things and not other.rule.having]
        packs = [other for other in alike if other.rule.of == "packs" and not other.rule.shift]
        sizes = [other for other in alike if other.rule.of == "models" and other.rule.per == "member"]
        if total.is_total and packs and sizes:
            yield total, packs[0], sizes[0]
