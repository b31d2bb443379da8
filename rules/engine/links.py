"""The first stages of the consistency check: that whatever a book or an entry names is there."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine.catalogue import Catalogue
from rules.engine.datasheet import POWER_TAG, SKILL_TAG
from rules.engine.entries import (
    ENTRY_TYPES,
    Entries,
    current,
)
from rules.engine.fields import Ref
from rules.engine.names import did_you_mean, slug
from rules.engine.references import references
from rules.engine.wording import listed


@dataclass(frozen=True)
class Flaw:
    table: str
    key: str
    reason: str


def parent_flaws(catalogue: Catalogue, checked: Entries) -> Iterator[Flaw]:
    books = catalogue.entries.books
    for book in checked.books.values():
        if book.parent and (book.parent not in books or books[book.parent].parent):
            yield Flaw("books", book.key, f'Its parent "{book.parent}" is not the key of a game.')
            continue
        for name, uses in Counter(item_class.name for item_class in catalogue.book(book.key).classes).items():
            if uses > 1:
                yield Flaw("books", book.key, f'It has the class "{name}" twice.')


def _tags_by_book(catalogue: Catalogue) -> dict[str, set[str]]:
    """Return every tag that each book's limits may select by: a game or a supplement may use all its books'."""
    entries = catalogue.entries
    own = {key: {SKILL_TAG, POWER_TAG} for key in entries.books}
    for book in entries.books.values():
        for item_class in book.classes:
            own[book.key].update((item_class.name, *item_class.tags))
    for table in ("models", "items", "offers", "powers"):
        for entry in entries.table(table).values():
            own[entry.book].update(entry.tags)
    for power in entries.powers.values():
        own[power.book].add(f"{slug(power.discipline)}-power")
    tags = {key: set(found) for key, found in own.items()}
    for book in entries.books.values():
        if book.parent:
            tags[book.key] |= own[book.parent]
            tags[book.parent] |= own[book.key]
    for book in catalogue.supplements:
        tags[book.key] |= tags[book.game_key]
    return tags


def reference_flaws(catalogue: Catalogue, checked: Entries) -> Iterator[Flaw]:
    tags = _tags_by_book(catalogue)
    found = []
    for table in ENTRY_TYPES.keys() - {"books"}:
        for entry in checked.table(table).values():
            if table == "limits" and entry.retired:  # It may select by a tag that has gone too.
                continue
            for value, ref in references(entry):
                reason = _reference_fault(catalogue, entry.book, tags[entry.book], value, ref)
                if reason:
                    found.append(Flaw(table, entry.key, reason))
    yield from sorted(found, key=lambda flaw: (flaw.table, flaw.key))
    for item in current(checked.items):
        if item.names and item.names not in tags[item.book]:
            yield Flaw("items", item.key, f'It names "{item.names}", a tag that nothing has.')


def _reference_fault(catalogue: Catalogue, book: str, tags: set[str], value: str, ref: Ref) -> str:
    """Return what is wrong with one reference, or "" if nothing is."""
    entries = catalogue.entries
    for table in ref.tables:
        target = entries.table(table).get(value)
        if target:
            is_same_game = entries.books[target.book].game_key == entries.books[book].game_key
            return "" if is_same_game else f"{target.name} belongs to another book."
    if ref.tags and value in tags:
        return ""
    kinds = [table.replace("_", " ") for table in ref.tables]
    known = []
    for table in ref.tables:
        known += catalogue.index(entries.table(table)).names_in(book)
    if ref.tags:
        kinds.append("tags")
        known += tags
    return f'"{value}" is not among the book\'s {listed(kinds, "or")}.{did_you_mean(value, known)}'


def inheritance_flaws(catalogue: Catalogue, checked: Entries) -> Iterator[Flaw]:
    lists = catalogue.entries.lists
    for entry in checked.lists.values():
        seen = {entry.key}
        parent = entry.extends
        while parent and parent not in seen:
            seen.add(parent)
            parent = lists[parent].extends
        if parent:
            yield Flaw("lists", entry.key, "The lists that it extends go round in a circle.")
        elif entry.extends and lists[entry.extends].book not in catalogue.book(entry.book).lineage:
            yield Flaw("lists", entry.key, "It can extend only a list of its own book, or of its game's.")
