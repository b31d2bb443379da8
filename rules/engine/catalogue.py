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
    def __init__(
        self, entries: Entries, version: str = "", price_version: int = 0, closed: frozenset[str] = frozenset()
    ) -> None:
        self.entries = entries
        self.closed = closed  # the supplements that a campaign does not allow, whose entries are retired here
        self.version = version
        self.price_version = price_version
        self._books: dict[str, BookEntry] = {}
        self._by_book: dict[int, dict[str, list[Any]]] = {}
        self._armies: dict[str, ArmyList] = {}
        self._indexes: dict[int, NameIndex[Any]] = {}

    def book(self, key: str) -> BookEntry:
        """Return a book, with all that it inherits from its game."""
        if key not in self._books:
            book = self.entries.books[key]
            self._books[key] = book.within(self.entries.books[book.parent]) if book.parent else book
        return self._books[key]

    @cached_property
    def supplements(self) -> list[BookEntry]:
        found = [book for book in self.entries.books.values() if book.supplement]
        return sorted(found, key=lambda book: (book.name, book.key))

    def supplements_of(self, game: str) -> list[BookEntry]:
        return [book for book in self.supplements if book.parent == game]

    def sources(self, book: str) -> tuple[str, ...]:
        """Return the keys of the books whose entries hold in this one: its game's, its own, then the supplements'."""
        own = self.entries.books[book]
        supplements = [other.key for other in self.supplements_of(own.game_key) if other.key != book]
        return (*own.lineage, *supplements)

    def in_book(self, table: Mapping[str, E], book: str) -> list[E]:
        """Return the table's current entries that hold in a book, in the order of its `sources`."""
        if id(table) not in self._by_book:
            self._by_book[id(table)] = _grouped(current(table), "book")
        found = []
        for key in self.sources(book):
            found += self._by_book[id(table)].get(key, [])
        return found

    def army(self, key: str) -> ArmyList:
        if key not in self._armies:
            self._armies[key] = ArmyList(self, self.entries.lists[key])
        return self._armies[key]

    @cached_property
    def armies(self) -> list[ArmyList]:
        """The lists that players may choose."""
        offered = [self.army(entry.key) for entry in current(self.entries.lists) if not entry.hidden]
        return sorted(offered, key=_place_on_offer)

    def armies_of(self, game: str) -> list[ArmyList]:
        """Return the lists that players may choose in one game, from all of its books."""
        return [army for army in self.armies if army.book.game_key == game]

    def on_offer(self, key: str) -> ArmyList | None:
        """Return the list with this key, if players may choose it."""
        for army in self.armies:
            if army.key == key:
                return army
        return None

    @cached_property
    def books(self) -> list[BookEntry]:
        """Every book: each game, and after it those that join it."""
        books = map(self.book, self.entries.books)
        return sorted(books, key=lambda book: (book.order, book.game_key, bool(book.parent), book.name))

    @cached_property
    def games(self) -> list[BookEntry]:
        return [book for book in self.books if not book.parent]

    def books_of(self, game: str) -> set[str]:
        """Return the keys of a game's own book and of those that join it."""
        return {book.key for book in self.books if book.game_key == game}

    def named(self, table: Mapping[str, N], name: str, book: str = "") -> list[N]:
        """Return the entries that a typed name may mean, best first."""
        return self.index(table).matches(name, book)

    def index(self, table: Mapping[str, N]) -> NameIndex[N]:
        """Return the index by name of one of this catalogue's tables."""
        if id(table) not in self._indexes:
            self._indexes[id(table)] = NameIndex(table, self.entries.books)
        return self._indexes[id(table)]

    @cached_property
    def weapons_of(self) -> dict[str, list[WeaponEntry]]:
        return _grouped(current(self.entries.weapons), "item")

    def has_two_uses(self, item: str) -> bool:
        """Tell whether an item has weapon profiles of more than one class."""
        usual = self.entries.items[item].item_class
        return len({weapon.item_class or usual for weapon in self.weapons_of.get(item, ())}) > 1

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


def _place_on_offer(army: ArmyList) -> tuple[object, ...]:
    """Return a sort key: by game, with its own lists in its order, then those of its other books by group and name."""
    book = army.book
    place = (army.entry.group, army.name) if book.parent else ()
    return book.order, book.game_key, place


def _grouped(entries: Iterable[E], by: str) -> dict[str, list[E]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[getattr(entry, by)].append(entry)
    return dict(groups)
