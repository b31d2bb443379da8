"""The ways in which an entry can be read: how many models it has, and which of them carry what."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rosters.formats.placing import FileData
from rosters.formats.typed.entries import THE_REST, Entry
from rosters.formats.typed.spreads import LARGEST_UNSTATED, Pack, as_loadouts, spreads
from rules.engine.roster import MOST_MEMBERS, MOST_MODELS
from rules.engine.wording import counted, listed


@dataclass
class Reading:
    packs: list[Pack]
    price: int | None = None  # that the line states, if it is read this way
    covers_below: bool = False  # whether that price is also for the entries below
    is_plain: bool = True  # false if it should be taken only where a price, or the player, says so

    def members(self, entry: Entry) -> list[FileData]:
        members = []
        for count, gear in self.packs:
            items = [each.data for each in gear if not each.is_kit]
            members.append({**entry.fields, "count": count, "items": items})
        return members

    @property
    def label(self) -> str:
        if not self.packs:
            return "Only a heading for the lines below"
        parts = []
        plain = "plain model" if len(self.packs) > 1 else "model"
        for count, gear in self.packs:
            names = listed(each.item.name for each in gear if not each.is_kit)
            parts.append(f"{counted(count, 'model')} with {names}" if names else counted(count, plain))
        return "; ".join(parts)


def readings(entry: Entry) -> list[Reading]:
    """Return each way to read an entry, the likeliest first. There is none if its counts cannot be made to fit."""
    found: dict[tuple[str, int | None, bool], Reading] = {}
    stands_alone = entry.datasheet.model.role not in ("trooper", "leader")
    for variant, count, price in _counts(entry):
        if count == 0:
            found["", price, True] = Reading([], price, covers_below=True)
            continue
        for packs, is_plain in spreads(variant, count):
            total = price * count if price is not None and entry.price_is_for_each else price
            reading = Reading(_singly(packs) if stands_alone else packs, total, is_plain=is_plain)
            found.setdefault((reading.label, total, False), reading)
            if entry.below and total is not None:
                found.setdefault((reading.label, total, True), replace(reading, covers_below=True))
    return list(found.values())


def _singly(packs: list[Pack]) -> list[Pack]:
    """Return "2 Goblins" as two members, for a model type that forms no Packs."""
    single: list[Pack] = []
    for count, gear in packs:
        single += [(1, gear)] * min(count, MOST_MEMBERS + 1)
    return single


def _counts(entry: Entry) -> Iterator[tuple[Entry, int, int | None]]:
    """Yield each count that the entry may have, with the entry as it then reads and the price that it then states."""
    figures = entry.figures
    price = entry.price if entry.price is not None or not figures else figures[-1]
    if entry.below:
        for count in _counts_of_heading(entry):
            yield entry, count, price
    elif products := _counts_from_two_numbers(entry):
        for count in products:
            yield entry, count, entry.price if entry.price is not None or figures[-1] < _least_price(entry) else price
    elif entry.may_be_several and (entry.counts_squads or (entry.count == 1 and entry.plural)):
        yield from _unstated_counts(entry, price)
    elif entry.count is not None or not entry.may_be_several:
        yield entry, entry.count if entry.count is not None else 1, None if figures == [1] == [price] else price
    elif figures and (entry.price is not None or len(figures) > 1) and figures[0] <= MOST_MODELS and _is_count(entry):
        yield entry, figures[0], price
    else:
        yield from _unstated_counts(entry, price)


def _least_price(entry: Entry) -> int:
    return entry.datasheet.price.points or LARGEST_UNSTATED


def _counts_from_two_numbers(entry: Entry) -> list[int]:
    """Return what "2x Marines (5)" or "Marines 4+1" may come to, where neither number can be a price."""
    small = [figure for figure in entry.figures if 0 < figure < _least_price(entry)]
    if not entry.may_be_several or not small:
        return []
    if entry.count and small[0] not in (1, entry.count):
        return [entry.count * small[0], small[0], *([entry.count] if entry.count > 1 or not entry.plural else [])]
    if entry.count is None and len(small) > 1 and small[0] != small[1]:
        return [small[0] + small[1], small[0] * small[1], small[0], small[1]]
    return []


def _is_count(entry: Entry) -> bool:
    """Tell whether the first of two figures is a count, and not the price of one model."""
    return entry.plural or entry.figures[0] < (entry.datasheet.price.points or MOST_MODELS)


def _unstated_counts(entry: Entry, price: int | None) -> Iterator[tuple[Entry, int, int | None]]:
    figure = entry.figures[0] if entry.figures and entry.price is None else 0
    if 0 < figure < (entry.datasheet.price.points or LARGEST_UNSTATED) and (entry.plural or entry.datasheet.stacks):
        yield entry, figure, None
        return
    trailing = [gear for gear in entry.gear if gear.count_follows and gear.count]
    if len(trailing) == 1:
        (gear,) = trailing
        others = [replace(each, count=None, for_each=True) if each is gear else each for each in entry.gear]
        yield replace(entry, gear=others), gear.count or 1, price
        if gear.item.repeatable and not (entry.plural or gear.is_kit):
            yield entry, 1, price
        return
    shown = _count_shown_by_gear(entry)
    if shown or not entry.plural:
        yield entry, shown or 1, price
        return
    if 0 < figure <= LARGEST_UNSTATED:
        yield entry, figure, None
    for count in range(1, (LARGEST_UNSTATED if price is None else MOST_MODELS) + 1):
        yield entry, count, price


def _count_shown_by_gear(entry: Entry) -> int:
    """Return how many models the wargear itself accounts for, as in "Warriors: 4 autoguns, 2 shotguns", or else 0."""
    loadouts = as_loadouts(entry, entry.gear)
    if loadouts and len(loadouts) > 1 and entry.plural and not any(gear.count for gear in entry.gear):
        return len(loadouts)
    counts = [group.count for group in entry.groups] + [gear.count for gear in entry.gear if gear.count]
    is_everyone = len(entry.groups) > 1 or bool(entry.datasheet.model.loadouts and (entry.plural or len(counts) > 1))
    weapons_only = entry.groups or all(
        as_loadouts(entry, [replace(gear, count=None)]) for gear in entry.gear if gear.count
    )
    return sum(counts) if is_everyone and weapons_only and THE_REST not in counts else 0


def _counts_of_heading(entry: Entry) -> list[int]:
    """Return how many models a line may add to those below it, of which it may be only the heading."""
    model = entry.datasheet.model
    alike = sum(_stated(each) for each in entry.below if each.datasheet.model is model)
    everyone = sum(map(_stated, entry.below))
    count = entry.count or next((figure for figure in entry.figures if figure in (alike, everyone)), None)
    is_marked = entry.below[0].depth > entry.depth or entry.text.endswith(":")
    if count is None or (count == 1 and entry.plural):
        return [0] if alike else list(range(1, LARGEST_UNSTATED + 1))
    if count in (alike, everyone):
        return [0] if is_marked else [0, count]
    return [size for size in dict.fromkeys((count - everyone, count - alike, count)) if size > 0]


def _stated(entry: Entry) -> int:
    return next(_counts(replace(entry, below=[])))[1]
