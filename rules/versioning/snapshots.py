"""Storing each book's entries once, under a digest of their content, and reading them back."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache

from rules.engine.entries import ENTRY_TYPES, Entries
from rules.models import BookSnapshot
from rules.store import Values, entries_from

Digests = dict[str, str]  # by the book's key
Tables = dict[str, dict[str, Values]]


def take(entries: Entries, previous: Digests) -> Digests:
    """Store each book that differs from its `previous` snapshot, and return the digests of them all."""
    digests = {}
    for key, book in _by_book(entries).items():
        # Entries are compared, not digests: an earlier release may have written the same ones in another way.
        if key in previous and _book(previous[key]) == book:
            digests[key] = previous[key]
        else:
            tables = _as_values(book)
            digests[key] = hashlib.sha256(json.dumps(tables, sort_keys=True).encode()).hexdigest()
            BookSnapshot.objects.get_or_create(digest=digests[key], defaults={"entries": tables})
    return digests


def entries_in(digests: Iterable[str]) -> Entries:
    """Return the entries of these snapshots together."""
    entries = Entries()
    for digest in digests:
        book = _book(digest)
        for table in ENTRY_TYPES:
            entries.table(table).update(book.table(table))
    return entries


def first_published(wanted: Mapping[str, set[str]], digests: Iterable[str]) -> Entries:
    """Return the entries whose keys are `wanted`, by table, each from the first of the snapshots that has it."""
    found: Tables = {table: {} for table in wanted}
    for digest in digests:
        if all(found[table].keys() == keys for table, keys in wanted.items()):
            break
        tables = BookSnapshot.objects.get(digest=digest).entries
        for table, keys in wanted.items():
            for key in keys.intersection(tables.get(table, ())):
                found[table].setdefault(key, tables[table][key])
    return entries_from(found)


@lru_cache(maxsize=256)
def _book(digest: str) -> Entries:
    return entries_from(BookSnapshot.objects.get(digest=digest).entries)


def _by_book(entries: Entries) -> dict[str, Entries]:
    books: dict[str, Entries] = defaultdict(Entries)
    for table in ENTRY_TYPES:
        for key, entry in entries.table(table).items():
            book = key if table == "books" else entry.book
            books[book].table(table)[key] = entry
    return books


def _as_values(book: Entries) -> Tables:
    tables = {}
    for table in ENTRY_TYPES:
        entries = book.table(table)
        tables[table] = {key: entry.model_dump(mode="json", exclude_defaults=True) for key, entry in entries.items()}
    return tables
