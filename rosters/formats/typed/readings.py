"""The ways in which an entry can be read: how many models it has, and which of them carry what."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rosters.formats.placing import FileData
from rosters.formats.typed.entries import THE_REST, Entry, Gear, Group
from rules.engine.roster import MOST_MODELS
from rules.engine.wording import counted, listed

LARGEST_UNSTATED = 30  # no more models than this are looked for in a line that gives no count

Pack = tuple[int, list[Gear]]  # so many models, and what each has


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
    for variant, count, price in _counts(entry):
        if count == 0:
            found["", price, True] = Reading([], price, covers_below=True)
            continue
        for packs, is_plain in _spreads(variant, count):
            total = price * count if price is not None and entry.price_is_for_each else price
            reading = Reading(packs, total, is_plain=is_plain)
            found.setdefault((reading.label, total, False), reading)
            if entry.below and total is not None:
                found.setdefault((reading.label, total, True), replace(reading, covers_below=True))
    return list(found.values())


def _counts(entry: Entry) -> Iterator[tuple[Entry, int, int | None]]:
    """Yield each count that the entry may have, with the entry as it then reads and the price that it then states."""
    figures = entry.figures
    price = entry.price if entry.price is not None or not figures else figures[-1]
    if entry.below:
        for count in _counts_of_heading(entry):
            yield entry, count, price
    elif entry.count is not None or not entry.may_be_several:
        yield entry, entry.count if entry.count is not None else 1, None if figures == [1] == [price] else price
    elif figures and (entry.price is not None or len(figures) > 1) and figures[0] <= MOST_MODELS and _is_count(entry):
        yield entry, figures[0], price
    else:
        yield from _unstated_counts(entry, price)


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
    loadouts = _as_loadouts(entry, entry.gear)
    if loadouts and len(loadouts) > 1 and entry.plural and not any(gear.count for gear in entry.gear):
        return len(loadouts)
    counts = [group.count for group in entry.groups] + [gear.count for gear in entry.gear if gear.count]
    is_everyone = len(entry.groups) > 1 or bool(entry.datasheet.model.loadouts and (entry.plural or len(counts) > 1))
    weapons_only = entry.groups or all(
        _as_loadouts(entry, [replace(gear, count=None)]) for gear in entry.gear if gear.count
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


def _spreads(entry: Entry, count: int) -> Iterator[tuple[list[Pack], bool]]:
    """Yield each way to share the entry's wargear among its models, and whether it is one to ask about."""
    packs = _shared(entry, count, entry.gear, entry.groups)
    bought = [gear for gear in entry.gear if not gear.is_kit and gear.count is None and not gear.for_each]
    loadouts = _as_loadouts(entry, bought) if count > 1 else None
    if loadouts and len(loadouts) == count and not entry.groups:
        common = [gear for gear in entry.gear if gear not in bought and gear.count is None]
        yield [(1, loadout + common) for loadout in loadouts], True
        return
    options = _as_loadouts(entry, bought) if count == 1 and "/" in entry.text.lower().replace("w/", "") else None
    if options and len(options) > 1:  # "Gunner: flamer/webber" has one or the other
        for option in options:
            yield [(1, [gear for gear in entry.gear if gear in option or gear not in bought])], True
        yield [(1, option) for option in options], True
        return
    if entry.groups and all(group.count != THE_REST for group in entry.groups) and entry.count:
        is_armed = bool(_as_loadouts(entry, bought))
        if is_armed or entry.groups[0].is_added or any(_is_weapon(entry, gear) and gear.is_kit for gear in entry.gear):
            added = [(count, entry.gear), *((group.count, group.gear) for group in entry.groups)]
            yield added, True
            if is_armed:
                return
    if packs is None:
        return
    yield packs, True
    yield from _for_fewer(entry, count, bought)


def _for_fewer(entry: Entry, count: int, bought: list[Gear]) -> Iterator[tuple[list[Pack], bool]]:
    """Yield the spreads in which wargear that has no count is for one model, or for the group that it follows."""
    following = [gear for gear in bought if gear.after_group]
    if following:
        groups = []
        for group in entry.groups:
            groups.append(replace(group, gear=group.gear + [gear for gear in following if gear.after_group is group]))
        packs = _shared(entry, count, [gear for gear in entry.gear if gear not in following], groups)
        if packs:
            yield packs, True
    single = [gear for gear in bought if gear.singular and _is_weapon(entry, gear) and not gear.after_group]
    if single and count > 1 and not entry.datasheet.model.loadouts:
        one_each = [replace(gear, count=1) if gear in single else gear for gear in entry.gear]
        packs = _shared(entry, count, one_each, entry.groups)
        is_doubtful = len(single) == count or (entry.plural and (count > 2 or any(gear.article for gear in single)))
        if packs:
            yield packs, is_doubtful


def _shared(entry: Entry, count: int, gear: list[Gear], groups: list[Group]) -> list[Pack] | None:
    """Return the Packs into which the counts divide the models, or None if they need more models than there are."""
    common: list[Gear] = []
    parts = [(group.count, _copies(group.gear)) for group in groups]
    for each in gear:
        if each.count is None or each.for_each:
            common += _copies([each])
        elif each.count % count == 0:
            common += [each] * (each.count // count)
        elif not each.is_kit:
            _add_part(entry, parts, each)
    left = count - sum(size for size, _ in parts if size != THE_REST)
    if left < 0:
        return None
    rest = [each for size, own in parts if size == THE_REST for each in own]
    packs = [(left, common + rest)] + [(size, common + own) for size, own in parts]
    return [(size, own) for size, own in packs if size > 0]


def _add_part(entry: Entry, parts: list[Pack], gear: Gear) -> None:
    """Give an item to so many models: the last ones, if it completes their loadout, or else others."""
    assert gear.count is not None
    if parts and parts[-1][0] == gear.count and not _as_loadouts(entry, parts[-1][1]):
        together = _as_loadouts(entry, [*parts[-1][1], gear])
        if together and len(together) == 1:
            parts[-1][1].append(gear)
            return
    parts.append((gear.count, [gear]))


def _copies(gear: list[Gear]) -> list[Gear]:
    copies = []
    for each in gear:
        copies += [each] * min(each.count or 1, MOST_MODELS + 1)
    return copies


def _is_weapon(entry: Entry, gear: Gear) -> bool:
    return gear.item.key in entry.datasheet.army.catalogue.weapons_of


def _as_loadouts(entry: Entry, gear: list[Gear]) -> list[list[Gear]] | None:
    """Return the wargear cut, in its order, into whole loadouts of the model type, or None if it cannot be."""
    loadouts = [set(loadout) for loadout in entry.datasheet.model.loadouts]
    rest = [each for each in gear if not each.is_kit]
    found = []
    while rest and loadouts:
        for length in range(min(len(rest), max(map(len, loadouts))), 0, -1):
            keys = [each.item.key for each in rest[:length]]
            if set(keys) in loadouts and len(set(keys)) == length:
                found.append(rest[:length])
                rest = rest[length:]
                break
        else:
            return None
    return found or None
