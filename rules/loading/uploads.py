"""What one uploaded book would change on this site."""

from pathlib import Path

from rules import store
from rules.changing import InconsistentError, must_be_consistent
from rules.engine.entries import ENTRY_TYPES, LAST_POSITION, BookEntry, Entries
from rules.loading.files import BookError, parse_text
from rules.loading.reader import MOST_FAULTS, read_files

LARGEST_BOOK = 1_000_000  # bytes; the largest shipped book is a fifth of this
MOST_BOOKS = 300


def changes_in_book(today: Entries, name: str, text: str) -> tuple[BookEntry, Entries]:
    """Return the file's book, and the entries that it adds or changes. Any that it leaves out are retired."""
    path = Path(name)
    data = parse_text(path, text, is_upload=True)
    if "book" not in data:
        raise BookError(f"{path}: it has no `book:` section. Start from a downloaded book.")
    arriving = read_files(path, {path: data}, today)
    (book,) = arriving.books.values()
    faults = _book_faults(today, book) + _taken_keys(today, arriving)
    if faults:
        raise BookError("\n".join(f"{path}: {fault}" for fault in faults[:MOST_FAULTS]))
    if book.key in today.books:
        _fit_to_the_book(today, arriving, book.key)
    changes = store.changed_entries(today, arriving)
    try:
        must_be_consistent(today.overlaid(changes), changes)
    except InconsistentError as error:
        raise BookError("\n".join(f"{path}: {reason}" for reason in error.reasons[:MOST_FAULTS])) from None
    return book, changes


def _book_faults(today: Entries, book: BookEntry) -> list[str]:
    known = today.books.get(book.key)
    if known is None and len(today.books) >= MOST_BOOKS:
        return [f"book: a site may have {MOST_BOOKS} books."]
    if book.key_prefix != (known.key_prefix if known else ""):
        return ["book: key_prefix must be as this site has it. Only a shipped book has one."]
    if known and (book.parent, book.supplement) != (known.parent, known.supplement):
        return [f'book: the key "{book.key}" is that of {known.name}, which is another kind of book. Choose another.']
    return []


def _taken_keys(today: Entries, arriving: Entries) -> list[str]:
    faults = []
    for table in sorted(ENTRY_TYPES.keys() - {"books"}):
        for key, entry in arriving.table(table).items():
            known = today.table(table).get(key)
            if known and known.book != entry.book:
                name = getattr(entry, "name", key)
                faults.append(f'{table}, "{name}": its key "{key}" belongs to {today.books[known.book].name}.')
    return faults


def _fit_to_the_book(today: Entries, arriving: Entries, book: str) -> None:
    """Keep each entry in its place, put new ones last, and retire those that the file leaves out."""
    for table in ENTRY_TYPES.keys() - {"books"}:
        known = {key: entry for key, entry in today.table(table).items() if entry.book == book}
        entries = arriving.table(table)
        for key, entry in entries.items():
            entries[key] = entry.model_copy(update={"position": known[key].position if key in known else LAST_POSITION})
        for key in known.keys() - entries.keys():
            entries[key] = known[key].model_copy(update={"retired": True})
