"""The ways to share an entry's wargear among its models."""

from collections.abc import Iterator
from dataclasses import replace

from rosters.formats.typed.entries import THE_REST, Entry, Gear, Group
from rules.engine.roster import MOST_MODELS

LARGEST_UNSTATED = 30  # no more models than this are looked for in a line that gives no count

Pack = tuple[int, list[Gear]]  # so many models, and what each has


def spreads(entry: Entry, count: int) -> Iterator[tuple[list[Pack], bool]]:
    """Yield each way to share the entry's wargear among its models, and whether it is one to ask about."""
    packs = _shared(entry, count, entry.gear, entry.groups)
    bought = [gear for gear in entry.gear if not gear.is_kit and gear.count is None and not gear.for_each]
    loadouts = as_loadouts(entry, bought) if count > 1 else None
    if loadouts and len(loadouts) == count and not entry.groups:
        common = [gear for gear in entry.gear if gear not in bought and gear.count is None]
        yield [(1, loadout + common) for loadout in loadouts], True
        return
    options = as_loadouts(entry, bought) if count == 1 and "/" in entry.text.lower().replace("w/", "") else None
    if options and len(options) > 1:  # "Gunner: flamer/webber" has one or the other
        for option in options:
            yield [(1, [gear for gear in entry.gear if gear in option or gear not in bought])], True
        yield [(1, option) for option in options], True
        return
    if entry.groups and all(group.count != THE_REST for group in entry.groups) and entry.count:
        is_armed = bool(as_loadouts(entry, bought))
        if is_armed or entry.groups[0].is_added or any(_is_weapon(entry, gear) and gear.is_kit for gear in entry.gear):
            added = [(count, entry.gear), *((group.count, group.gear) for group in entry.groups)]
            yield added, True
            if is_armed:
                return
    if packs is None:
        return
    yield packs, True
    yield from _for_fewer(entry, count, bought)
    if loadouts and len(loadouts) > 1 and entry.plural and not entry.groups:
        yield from _in_any_shares(count, loadouts)


def _in_any_shares(count: int, loadouts: list[list[Gear]]) -> Iterator[tuple[list[Pack], bool]]:
    """Yield the spreads of "5 Warriors (autoguns, shotguns)", which does not say how many have which."""
    if len(loadouts) > 2:
        unarmed: list[Pack] = [(count - len(loadouts), [])] if count > len(loadouts) else []
        yield unarmed + [(1, loadout) for loadout in loadouts], True
        return
    first, second = loadouts
    for share in range(1, min(count, LARGEST_UNSTATED)):
        yield [(count - share, first), (share, second)], True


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
        is_prose = entry.plural or entry.numeral is not None  # and not a builder's "3x Marine: flamer"
        is_doubtful = len(single) == count or (is_prose and (count > 2 or any(gear.article for gear in single)))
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
    if parts and parts[-1][0] == gear.count and not as_loadouts(entry, parts[-1][1]):
        together = as_loadouts(entry, [*parts[-1][1], gear])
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


def as_loadouts(entry: Entry, gear: list[Gear]) -> list[list[Gear]] | None:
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
