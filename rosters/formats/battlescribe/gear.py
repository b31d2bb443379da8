"""Turning the selections under one operative, or under the team, into what it chose."""

import re
from collections import Counter

from rosters.formats.battlescribe import bsdata
from rosters.formats.battlescribe.forms import Selection
from rosters.formats.placing import Placer
from rules.engine.datasheet import Datasheet
from rules.engine.entries import ItemEntry
from rules.engine.kinds.holdings import GrantRule
from rules.engine.names import fold, nearest
from rules.engine.roster import LONGEST_NAME, MOST_ENTRIES

_AND = re.compile(r" (?:and|&|\+) ", re.IGNORECASE)


def name_of(placer: Placer, selection: Selection) -> str:
    """Return the selection's name by its id if we know that, and in our spelling."""
    assert placer.army
    team = bsdata.teams().get(placer.army.key)
    name = team.names.get(selection.id, selection.name) if team else selection.name
    return bsdata.words().spellings.get(fold(name), name)


def leave_out_if_no_choice(placer: Placer, selection: Selection) -> bool:
    """Show a setting or a reference entry as left out, with all that it holds. Return whether it was one."""
    words = bsdata.words()
    name = fold(name_of(placer, selection))
    if name in words.settings:
        reason = "is a setting of the other builder"
    elif name in words.references:
        reason = "only shows the team's rules"
    else:
        return False
    held = ", ".join(selection.names_below())[:200]
    what = f"{selection.name} ({held})" if held else selection.name
    placer.reading.remarks.append(f"{what} {reason}, and is left out.")
    return True


def leave_out_own_words(placer: Placer, selection: Selection) -> None:
    for words in filter(None, [selection.custom_name, selection.notes]):
        remark = f'{selection.name[:LONGEST_NAME]}: "{words[:200]}" is left out, as only members keep such words.'
        placer.reading.remarks.append(remark)


class Gear:
    """What the models of one selection hold between them."""

    def __init__(self, placer: Placer, datasheet: Datasheet, models: int = 1, team: "Gear | None" = None) -> None:
        self.placer = placer
        self.datasheet = datasheet
        self.models = models
        self.team = team
        self.index = datasheet.army.catalogue.index(datasheet.entries.items)
        self.free = set(datasheet.model.kit)
        for limit, _ in datasheet.equippers:
            if isinstance(limit.rule, GrantRule):
                self.free.update(limit.rule.grants)
        for key in (*self.free, *datasheet.offers):
            if key in datasheet.entries.items:
                self.free.update(datasheet.entries.items[key].grants)
        # "Bolt pistol; chainsword" implies two weapons, which an export may go on to list. They count once.
        self.listed: Counter[str] = Counter()
        self.implied: Counter[str] = Counter()
        self.places: dict[str, str] = {}  # of each item chosen, in the order first met
        self.unchosen: dict[str, str] = {}  # the places of items that should come anyway

    @property
    def offered(self) -> list[str]:
        return [offer.line.name for offer in self.datasheet.offers.values()]

    def find(self, name: str) -> ItemEntry | None:
        """Return the item of this name, or its singular or plural, that the holder may choose or may come with."""
        name = name[:LONGEST_NAME]
        exact = self.index.matches(name)
        alike = self.index.singular_or_plural(name)
        # For the team, a Blasting Charge means the Blasting Charges that give it.
        choices = (*exact, *alike) if self.team is None else exact
        offers = self.datasheet.offers
        for items, keys in ((choices, offers), (exact, self.free), (alike, offers), (alike, self.free)):
            for item in items:
                if item.key in keys:
                    return item
        return None

    def add_all(self, selections: list[Selection]) -> None:
        waiting = list(reversed(selections))
        while waiting:
            selection = waiting.pop()
            if waiting and not selection.children and not self.find(selection.name):
                # The text form breaks a name such as "In Life, Shame" at its comma.
                joined = f"{selection.name}, {waiting[-1].name}"
                if self.find(joined) and not self.find(waiting[-1].name):
                    selection = Selection(
                        joined, selection.where, "", selection.number, children=waiting.pop().children
                    )
            self.add(selection)

    def add(self, selection: Selection) -> None:
        """Take in a selection and all that it holds."""
        if selection.number == 0 or leave_out_if_no_choice(self.placer, selection):
            return
        name = name_of(self.placer, selection)
        count = selection.number or self.models
        item = self.find(name)
        if item:
            is_exact = item in self.index.matches(name)
            self._hold(item, count, selection.where, implied=not is_exact)
        elif fold(name) not in bsdata.words().wrappers:
            parts = self._parts(name)
            for part in parts:
                self._add_name(part, count, selection.where, implied=len(parts) > 1)
        leave_out_own_words(self.placer, selection)
        self.add_all(selection.children)

    def imply(self, text: str, where: str) -> None:
        """Take in the weapons that an operative's name gives, as in "Gunner with flamer". Call it last."""
        for part in self._parts(text):
            # "Flamer" is short for the Ministorum Flamer, if that is listed.
            if self.find(part) or not any(fold(name).endswith(fold(part)) for name in self.places):
                self._add_name(part, self.models, where, implied=True)

    def _parts(self, name: str) -> list[str]:
        """Split a combined entry into its weapons, keeping whole any whose own name has an "and"."""
        parts = []
        for part in filter(None, map(str.strip, re.split("[;,]", name[:500]))):
            pieces = _AND.split(part)
            while pieces:
                length = len(pieces)
                while length > 1 and not self.find(" and ".join(pieces[:length])):
                    length -= 1
                parts.append(" and ".join(pieces[:length]))
                pieces = pieces[length:]
        return parts if any(self.find(part) for part in parts) else [name]

    def _add_name(self, name: str, count: int, where: str, implied: bool) -> None:
        item = self.find(name)
        equipment = self.team.find(name) if self.team and not item else None
        if self.team and equipment and equipment.key in self.team.datasheet.offers:
            self.team._hold(equipment, 1, where, implied=True)
            self.placer.reading.remarks.append(f"{where}: {equipment.name} is the whole team's, and is listed there.")
            return
        item = item or self.in_book(name) or self._ask(name, where)
        if item:
            self._hold(item, count, where, implied)

    def in_book(self, name: str) -> ItemEntry | None:
        """Return the team's item of this name. The judge will say that this holder may not have it."""
        found = self.index.in_book(name[:LONGEST_NAME], self.datasheet.army.book.key)
        return found[0] if found else None

    def _ask(self, name: str, where: str) -> ItemEntry | None:
        in_book = self.index.names_in(self.datasheet.army.book.key)
        near = nearest(name[:LONGEST_NAME], self.offered) + nearest(name[:LONGEST_NAME], in_book)
        answer = self.placer.ask(where, name, "an item", list(dict.fromkeys(near))[:4])
        return (self.find(answer) or self.in_book(answer)) if answer else None

    def _hold(self, item: ItemEntry, count: int, where: str, implied: bool) -> None:
        if item.key in self.free and item.key not in self.datasheet.offers:
            self.unchosen.setdefault(item.name, where)
            return
        self.places.setdefault(item.name, where)
        if implied:
            self.implied[item.name] = max(self.implied[item.name], count)
        else:
            self.listed[item.name] += count

    def chosen(self) -> list[str]:
        """Return the names of the items that each model chose, asking about any that do not share out evenly."""
        names = []
        for name, where in self.places.items():
            each = self.placer.share(where, name, max(self.listed[name], self.implied[name]), self.models)
            names += [name] * min(each, MOST_ENTRIES + 1)
        return names
