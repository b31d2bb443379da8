"""What entries mean by where they stand: numbers that only give their order, and squads' headings."""

from rosters.formats.placing import NUMBERING, Placer
from rosters.formats.typed.entries import Entry
from rosters.formats.typed.spreads import LARGEST_UNSTATED

FEWEST_NUMBERED = 3
SURELY_NUMBERED = 5


def drop_suffixes(placer: Placer, entries: list[Entry]) -> None:
    """Take "Marine 1", "Marine 2" as two models. Ask, if the numbers run on through different model types."""
    by_model: dict[str, list[Entry]] = {}
    suffixed = [entry for entry in entries if entry.suffix is not None]
    for entry in suffixed:
        by_model.setdefault(entry.datasheet.model.key, []).append(entry)
    numbered = []
    for alike in by_model.values():
        if len(alike) > 1 and _run_on(alike):
            numbered += alike
    if len(suffixed) >= FEWEST_NUMBERED and not numbered and _run_on(suffixed):
        answer = placer.ask(suffixed[0].where, "1, 2, 3", NUMBERING, ["Counts of models", "Line numbers"])
        numbered = suffixed if answer == "Line numbers" else []
    for entry in numbered:
        entry.figures.remove(entry.suffix or 0)
    if numbered:
        placer.remark("The numbers after the models are read as telling them apart, not as counts.")


def _run_on(entries: list[Entry]) -> bool:
    first = entries[0].suffix or 0
    return [entry.suffix for entry in entries] == list(range(first, first + len(entries)))


def drop_numbering(placer: Placer, entries: list[Entry]) -> None:
    """Take 1, 2, 3 before every line as the lines' places, unless a plural shows that they are counts."""
    if len(entries) < FEWEST_NUMBERED or [entry.numeral for entry in entries] != list(range(1, len(entries) + 1)):
        return
    has_two_numbers = any(entry.figures[:1] == [entry.numeral] and entry.count for entry in entries)
    if not has_two_numbers and any(entry.plural for entry in entries[1:]):
        return
    if has_two_numbers or len(entries) >= SURELY_NUMBERED:
        placer.remark("The numbers 1, 2, 3 and so on are read as the lines' places, not as counts.")
    elif placer.ask(entries[0].where, "1, 2, 3", NUMBERING, ["Counts of models", "Line numbers"]) != "Line numbers":
        return
    for entry in entries:
        if entry.figures[:1] == [entry.numeral]:
            del entry.figures[0]
        elif entry.count == entry.numeral:
            entry.count = None


def find_headings(entries: list[Entry]) -> None:
    """Give each entry that may be a squad's heading the entries that would be under it, and them its wargear."""
    for index, entry in enumerate(entries):
        below = _nested(entry, entries[index + 1 :]) or _level(entry, entries[index + 1 :])
        entry.below = below if entry.may_be_several else []
        for other in entry.below:
            if other.datasheet.model is entry.datasheet.model:
                has = [gear.item for gear in other.gear]
                other.gear += [gear for gear in entry.gear if gear.count is None and gear.item not in has]


def _nested(entry: Entry, following: list[Entry]) -> list[Entry]:
    below = []
    for other in following:
        if other.depth <= entry.depth:
            break
        below.append(other)
    has_alike = any(other.datasheet.model is entry.datasheet.model for other in below)
    has_leader = any(other.datasheet.role == "leader" for other in below)
    return below if has_alike or (has_leader and (entry.plural or (entry.count or 0) > 1)) else []


def _level(entry: Entry, following: list[Entry]) -> list[Entry]:
    """Return the lines that a plural with no wargear may head although they are not set under it."""
    is_marked = entry.text.endswith(":")
    if not (entry.plural or is_marked) or any(not gear.is_implied for gear in entry.gear) or entry.groups:
        return []
    stated = entry.count
    too_low_for_a_price = entry.datasheet.price.points or LARGEST_UNSTATED
    if not stated and entry.figures and (entry.price is not None or entry.figures[0] < too_low_for_a_price):
        stated = entry.figures[0]
    below: list[Entry] = []
    size = 0
    for other in following:
        is_alike = other.datasheet.model is entry.datasheet.model
        if size == stated or not (is_alike or (other.datasheet.role == "leader" and not below)):
            break
        below.append(other)
        size += other.count or 1
    if not any(other.datasheet.model is entry.datasheet.model for other in below):
        return []
    if stated is None:
        return below if is_marked or entry.price is not None or not entry.figures else []
    return below if size == stated and (len(below) > 1 or is_marked) else []
