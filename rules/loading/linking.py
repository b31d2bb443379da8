"""Turning the names by which a book's files refer to entries into keys."""

import re
from functools import partial

from rules.engine.entries import ENTRY_TYPES, BookEntry, Entries
from rules.engine.fields import Ref
from rules.engine.lookup import NameIndex
from rules.engine.names import slug
from rules.engine.references import map_references


def link_names(entries: Entries, known: Entries) -> None:
    """Replace each name in `entries` with the key of one of the `known` entries."""
    linker = Linker(known)
    for name in ENTRY_TYPES.keys() - {"books"}:
        table = entries.table(name)
        for key, entry in table.items():
            table[key] = map_references(entry, partial(linker.key_of, known.books[entry.book]))


class Linker:
    def __init__(self, known: Entries) -> None:
        self.known = known
        self.indexes = {table: NameIndex(known.table(table)) for table in ENTRY_TYPES}

    def key_of(self, book: BookEntry, name: str, ref: Ref) -> str:
        """Return the key that a reference means: in its book, or else in its game, or for a supplement in a team.

        An unknown name is kept, for the consistency check to report.
        """
        if ref.tags and re.fullmatch(r"[a-z][a-z0-9-]*", name):
            return name
        if any(name in self.known.table(table) for table in ref.tables):
            return name
        for owner in reversed(book.lineage):
            prefix = book.key_prefix or owner
            found = self._key_in(owner, f"{prefix}.{slug(name)}", name, ref)
            if found:
                return found
        return (self._only_in_teams(book, name, ref) if book.supplement else None) or name

    def _only_in_teams(self, book: BookEntry, name: str, ref: Ref) -> str | None:
        """Return the key of the one entry of this name in all of the game's teams, if there is just one."""
        keys = []
        for table in ref.tables:
            for entry in self.indexes[table].ignoring_aliases(name):
                other = self.known.books[entry.book]
                if other.is_team and other.parent == book.parent:
                    keys.append(str(entry.key))
        return keys[0] if len(keys) == 1 else None

    def _key_in(self, book: str, usual_key: str, name: str, ref: Ref) -> str | None:
        for table in ref.tables:
            entry = self.known.table(table).get(usual_key)
            if entry and entry.book == book:
                return usual_key
        for table in ref.tables:
            for entry in self.indexes[table].ignoring_aliases(name):
                if entry.book == book:
                    return str(entry.key)
        return None
