"""Settling on one reading of each entry: by the points that the list states, or else by asking."""

import math
from dataclasses import replace
from itertools import product

from rosters.formats.placing import LEAVE_OUT, READING, SHARE, FileData, Placer
from rosters.formats.typed.entries import Entry
from rosters.formats.typed.layout import drop_numbering, drop_suffixes, find_headings
from rosters.formats.typed.readings import Reading, readings
from rosters.formats.typed.spreads import LARGEST_UNSTATED
from rules.engine.judge import JudgedRoster
from rules.engine.names import fold
from rules.engine.roster import MOST_ENTRIES, MOST_MEMBERS
from rules.engine.roster_file import UnreadableError, read_roster
from rules.engine.wording import counted

MOST_COMBINATIONS = 2000


def members_of(placer: Placer, entries: list[Entry]) -> list[FileData]:
    """Return the roster file's members, and record the prices that the text states for them."""
    drop_suffixes(placer, entries)
    drop_numbering(placer, entries)
    find_headings(entries)
    chooser = _Chooser(placer)
    options = [chooser.options(entry) for entry in entries]
    options = chooser.narrowed_by_total(entries, options)
    members: list[FileData] = []
    prices = []
    covered: list[int] = []
    for entry, found in zip(entries, options, strict=True):
        reading = chooser.one_of(entry, found)
        own = reading.members(entry)
        if len(members) + len(own) > MOST_MEMBERS:
            raise UnreadableError(f"{entry.where}: a roster may have {MOST_MEMBERS} members at most.")
        chooser.report(entry, reading, len(members))
        if id(entry) not in covered:
            prices.append(reading.price)
        if reading.covers_below and reading.price is not None:
            covered += map(id, entry.below)
        members += own
        placer.member_places += [entry.where] * len(own)
    if placer.reading.stated_total is None and chooser.has_points and prices and None not in prices:
        placer.reading.stated_total = sum(price or 0 for price in prices)
    return members


def equipment_of(placer: Placer, entry: Entry) -> list[FileData]:
    """Return the team's own items. A count that is part of an option's name, as in "2x Ladders", is one of it."""
    items = []
    for gear in [*entry.gear, *(gear for group in entry.groups for gear in group.gear)]:
        is_its_name = fold(f"{gear.count}x {gear.item.name}") in map(fold, gear.item.aliases)
        items += [gear.data] * (1 if is_its_name else min(gear.count or 1, MOST_ENTRIES + 1))
    for figure in entry.figures:
        placer.leave_out(entry.where, str(figure))
    return items


class _Chooser:
    def __init__(self, placer: Placer) -> None:
        assert placer.army
        self.placer = placer
        self.army = placer.army
        self.has_points = placer.army.book.has_points

    def options(self, entry: Entry) -> list[Reading]:
        """Return the entry's readings, less those that its own price rules out."""
        found = readings(entry)
        if entry.below and entry.count is None and entry.below[0].depth <= entry.depth and not entry.text.endswith(":"):
            found += readings(replace(entry, below=[]))
        if not self.has_points:
            found = [replace(reading, price=None) for reading in found]
        if len(found) > 1:
            fitting = [each for each in found if each.price is None or each.price == self._stated_cost(entry, each)]
            if fitting and entry.count and not found[0].packs and found[0] not in fitting:
                fitting.insert(0, found[0])  # A heading's price may leave out the wargear below it.
            if fitting and any(each.price is not None for each in fitting):
                return [replace(each, is_plain=True) for each in fitting]
            found = fitting or found
        return found + self._as_a_squad(entry, found)

    def _as_a_squad(self, entry: Entry, found: list[Reading]) -> list[Reading]:
        """Return the reading of "Marine - 56 pts" as four, if a line with no count has the price of just so many."""
        if len(found) != 1 or entry.count is not None or not entry.may_be_several or "name" in entry.fields:
            return []
        (one,) = found
        if not one.price or [count for count, _ in one.packs] != [1]:
            return []
        cost = self._cost(entry, one)
        if not cost or one.price % cost or not 1 < one.price // cost <= LARGEST_UNSTATED:
            return []
        return readings(replace(entry, count=one.price // cost))[:1]

    def narrowed_by_total(self, entries: list[Entry], options: list[list[Reading]]) -> list[list[Reading]]:
        """Keep one reading of each entry, if just one combination of them comes to the list's total."""
        total = self.placer.reading.stated_total
        if not total or not 1 < math.prod(map(len, options)) <= MOST_COMBINATIONS:
            return options
        costed = []
        for entry, found in zip(entries, options, strict=True):
            costed.append([(self._cost(entry, reading), reading) for reading in _distinct(found)])
        fitting = [choice for choice in product(*costed) if sum(cost for cost, _ in choice) == total]
        return [[reading] for _, reading in fitting[0]] if len(fitting) == 1 else options

    def one_of(self, entry: Entry, found: list[Reading]) -> Reading:
        if not found:
            plain = replace(entry, groups=[], gear=[gear for gear in entry.gear if gear.count is None])
            return self._ask(entry, SHARE, {"Keep the models, without that wargear": readings(plain)[0]})
        choices = {each.label: each for each in _distinct(found) if each is found[0] or each.is_plain}
        if len(choices) == 1 or not self._is_worth_asking(entry, list(choices.values())):
            return found[0]
        return self._ask(entry, READING, choices)

    def _ask(self, entry: Entry, kind: str, choices: dict[str, Reading]) -> Reading:
        """Return the reading that the player chose, or the first until they have."""
        labels = list(choices)[:LARGEST_UNSTATED]
        answer = self.placer.answer_to(entry.where, entry.text, kind, labels)
        return Reading([]) if answer == LEAVE_OUT else choices[answer or labels[0]]

    def _is_worth_asking(self, entry: Entry, found: list[Reading]) -> bool:
        """Tell whether there is a doubt. "5 Marines with boltgun" arms them all, if the rules let it."""
        sizes = {sum(count for count, _ in reading.packs) for reading in found}
        if len(sizes) > 1 or any(gear.article or gear.after_group for gear in entry.gear):
            return True
        first, *others = (self._judged(entry, reading) for reading in found)
        return any(first and other and first.worse_than(other) for other in others)

    def report(self, entry: Entry, reading: Reading, index: int) -> None:
        """Tell the player what was made of an entry, where that is not plain from its members."""
        placer = self.placer
        if not reading.packs and entry.below:
            placer.remark(f'{entry.where}: "{entry.text[:200]}" is read as a heading for the lines below it.')
            self._leave_out_counted_gear(entry)
        if len(reading.packs) > 1:
            placer.remark(f"{entry.where} is read as {reading.label}.")
        if reading.price is not None and len(reading.packs) == 1 and not reading.covers_below:
            placer.reading.stated_points[index] = reading.price
        elif reading.price is not None and reading.price != self._stated_cost(entry, reading):
            ours = self._stated_cost(entry, reading)
            placer.remark(f"{entry.where} says {counted(reading.price, 'point')}; we make it {ours}.")
        size = sum(count for count, _ in reading.packs)
        for figure in entry.figures:
            if (
                figure not in (size, reading.price, entry.numeral, (reading.price or 0) / (size or 1))
                and not entry.below
            ):
                placer.leave_out(entry.where, str(figure))

    def _leave_out_counted_gear(self, heading: Entry) -> None:
        for gear in heading.gear:
            if gear.count is not None:
                self.placer.leave_out(heading.where, f"{gear.count}x {gear.item.name}")
        for group in heading.groups:
            self.placer.leave_out(heading.where, ", ".join(gear.item.name for gear in group.gear))

    def _stated_cost(self, entry: Entry, reading: Reading) -> int:
        """Return our figure for all that the entry's price would be for."""
        cost = self._cost(entry, reading)
        for other in entry.below if reading.covers_below else ():
            cost += sum(self._cost(other, first) for first in readings(replace(other, below=[]))[:1])
        return cost

    def _cost(self, entry: Entry, reading: Reading) -> int:
        judged = self._judged(entry, reading)
        return judged.muster.points if judged else 0

    def _judged(self, entry: Entry, reading: Reading) -> JudgedRoster | None:
        catalogue = self.army.catalogue
        try:
            roster = read_roster(catalogue, {"list": self.army.name, "members": reading.members(entry)})
        except UnreadableError:  # It is reported with the whole roster.
            return None
        return JudgedRoster.of(catalogue, roster.but(limit=100_000))


def _distinct(found: list[Reading]) -> list[Reading]:
    by_label: dict[str, Reading] = {}
    for reading in found:
        by_label.setdefault(reading.label, reading)
    return list(by_label.values())
