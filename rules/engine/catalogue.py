"""Everything that the books say, indexed for the judge. A catalogue never changes once made."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, TypeVar

from rules.engine.army import ArmyList
from rules.engine.entries import BookEntry, Entries, Entry, NamedEntry, OfferEntry, WeaponEntry, current
from rules.engine.lookup import NameIndex
from rules.engine.sheet import Term

E = TypeVar("E", bound=Entry)
N = TypeVar("N", bound=NamedEntry)


class Catalogue:
    def __init__(self, entries: Entries, version: str = "", price_version: int = 0) -> None:
        self.entries = entries
        self.version = version
        self.price_version = price_version
        self._armies: dict[str, ArmyList] = {}
        self._indexes: dict[int, NameIndex[Any]] = {}

    def army(self, key: str) -> ArmyList:
        if key not in self._armies:
            self._armies[key] = ArmyList(self, self.entries.lists[key])
        return self._armies[key]

    @cached_property
    def armies(self) -> list[ArmyList]:
        """The lists that players may choose."""
        offered = [self.army(entry.key) for entry in current(self.entries.lists) if not entry.hidden]
        return sorted(offered, key=lambda army: (army.book.order, army.book.key))

    def on_offer(self, key: str) -> ArmyList | None:
        """Return the list with this key, if players may choose it."""
        for army in self.armies:
            if army.key == key:
                return army
        return None

    @cached_property
    def books(self) -> list[BookEntry]:
        return sorted(self.entries.books.values(), key=lambda book: (book.order, book.key))

    def named(self, table: Mapping[str, N], name: str, book: str = "") -> list[N]:
        """Return the entries that a typed name may mean, best first."""
        return self.index(table).matches(name, book)

    def index(self, table: Mapping[str, N]) -> NameIndex[N]:
        """Return the index by name of one of this catalogue's tables."""
        if id(table) not in self._indexes:
            self._indexes[id(table)] = NameIndex(table)
        return self._indexes[id(table)]

    @cached_property
    def weapons_of(self) -> dict[str, list[WeaponEntry]]:
        return _grouped(current(self.entries.weapons), "item")

    @cached_property
    def offers_of(self) -> dict[str, list[OfferEntry]]:
        return _grouped(current(self.entries.offers), "armoury")

    def term(self, book: str, phrase: str) -> Term:
        """Return the phrase with the text of the longest glossary term that it starts with, ignoring numbers."""
        words = re.findall(r"[^\W\d_]+", phrase)
        for length in range(len(words), 0, -1):
            for entry in self.index(self.entries.rules).in_book(" ".join(words[:length]), book):
                if entry.section == "glossary":
                    return Term(phrase, entry.text)
        return Term(phrase, "")


def _grouped(entries: Iterable[E], by: str) -> dict[str, list[E]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[getattr(entry, by)].append(entry)
    return dict(groups)
