"""The one way to find a table's entries by a name that someone typed."""

from collections.abc import Mapping
from functools import cached_property
from typing import Generic, TypeVar

from rules.engine.entries import BookEntry, NamedEntry
from rules.engine.names import fold, stem

N = TypeVar("N", bound=NamedEntry)

_OWN, _INHERITED, _SUPPLEMENT, _SAME_GAME, _OTHER_GAME = range(5)


def spellings(entry: NamedEntry) -> set[str]:
    """Return the entry's name and aliases, each with "and" and with "&"."""
    found: set[str] = set()
    for name in (entry.name, *entry.aliases):
        found.update((name, name.replace(" & ", " and "), name.replace(" and ", " & ")))
    return found


class NameIndex(Generic[N]):
    """One table's entries by name and alias, ignoring case, accents, spacing and punctuation."""

    def __init__(self, table: Mapping[str, N], books: Mapping[str, BookEntry] | None = None) -> None:
        self._table = table
        self._books = books or {}

    def _precedence(self, entry: N, book: str) -> int:
        """Return the entry's rank as seen from a book, lowest first. This alone decides which book's entry wins."""
        if entry.book == book:
            return _OWN
        if book not in self._books:
            return _OTHER_GAME
        game = self._books[book].game_key
        if entry.book == game:
            return _INHERITED
        other = self._books[entry.book]
        if other.game_key != game:
            return _OTHER_GAME
        return _SUPPLEMENT if other.supplement else _SAME_GAME

    @cached_property
    def _by_name(self) -> dict[str, list[N]]:
        index: dict[str, list[N]] = {}
        for entry in self._table.values():
            for name in {fold(name) for name in spellings(entry)}:
                index.setdefault(name, []).append(entry)
        return index

    @cached_property
    def _by_stem(self) -> dict[str, list[N]]:
        index: dict[str, list[N]] = {}
        for entry in self._table.values():
            for form in {stem(name) for name in spellings(entry)}:
                index.setdefault(form, []).append(entry)
        return index

    def matches(self, name: str, book: str = "") -> list[N]:
        """Return every book's entries of this name: the given book's first, then current before retired."""
        folded = fold(name)

        def order(entry: N) -> tuple[object, ...]:
            by_alias = fold(entry.name) != folded
            return self._precedence(entry, book), entry.retired, by_alias, entry.position, entry.key

        return sorted(self._by_name.get(folded, ()), key=order)

    def in_book(self, name: str, book: str) -> list[N]:
        """Return the matches that the book has, or takes from its game or a supplement, best first."""
        return [entry for entry in self.matches(name, book) if self._precedence(entry, book) <= _SUPPLEMENT]

    def ignoring_aliases(self, name: str) -> list[N]:
        """Return the entries whose own name this is, in the table's order."""
        folded = fold(name)
        return [entry for entry in self._by_name.get(folded, ()) if fold(entry.name) == folded]

    def singular_or_plural(self, name: str) -> list[N]:
        """Return the entries of this name, its singular or its plural, in the table's order."""
        return list(self._by_stem.get(stem(name), ()))

    def loose_matches(self, name: str, book: str = "") -> list[N]:
        """Return the matches with the singulars and plurals: the given book's first, then exact before loose."""
        found = self.matches(name, book)
        found += [entry for entry in self.singular_or_plural(name) if entry not in found]
        return sorted(found, key=lambda entry: self._precedence(entry, book))

    def names_in(self, book: str) -> list[str]:
        """Return the names of the book's entries, from which to suggest one."""
        return [entry.name for entry in self._table.values() if self._precedence(entry, book) <= _SUPPLEMENT]
