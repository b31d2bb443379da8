"""Bringing the database up to date with books' files, without undoing what an admin has done."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from django.conf import settings

from rules import store
from rules.changing import InconsistentError, changing_the_catalogue, must_fit_the_columns
from rules.engine.entries import Entries
from rules.engine.names import fold
from rules.loading.files import BookError, book_files
from rules.loading.reader import book_keys, read_book
from rules.models import TABLES, CatalogueState
from rules.store import Values

# A figure and its origin are one fact: editing either makes both the admin's.
TOGETHER: tuple[tuple[str, ...], ...] = (
    ("points", "origin"),
    ("profile", "profile_origin"),
    ("min", "max", "lifted", "origin"),
    ("stats", "origin"),
)


@dataclass
class LoadReport:
    added: int = 0
    updated: int = 0
    clashes: list[str] = field(default_factory=list)  # where both changed, and the admin's value was kept


def _shipped_folders() -> list[Path]:
    return sorted(path for path in Path(settings.FIXTURES_DIR).iterdir() if path.is_dir())


def load_own_book(folder: Path) -> LoadReport:
    """Load a site's own book. Refuse a shipped book's key, since that would retire the shipped book's entries."""
    if folder.resolve() in _shipped_folders():
        return load_books([folder])
    own = read_book(folder, store.read_entries())
    shipped = set[str]().union(*map(book_keys, _shipped_folders()))
    for book in own.books.values():
        if book.key in shipped:
            raise BookError(f'{folder}: book: the key "{book.key}" belongs to a shipped book. Choose another.')
        if book.key_prefix:
            raise BookError(f"{folder}: book: only a shipped book may have a key_prefix.")
    try:
        must_fit_the_columns(own)
    except InconsistentError as error:
        raise BookError(f"{folder}: {error}") from None
    return _install([own])


def load_shipped_books() -> LoadReport:
    """Load the shipped books, unless their files are the ones that were loaded last."""
    folders = _shipped_folders()
    digest = hashlib.sha256()
    for folder in folders:
        for path in book_files(folder):
            digest.update(path.name.encode() + path.read_bytes())
    if CatalogueState.objects.filter(fixtures=digest.hexdigest()).exists():
        return LoadReport()
    return load_books(folders, fixtures=digest.hexdigest())


def load_books(folders: Iterable[Path], **state: str) -> LoadReport:
    """Load all of these books or, if any is at fault, none."""
    return _install([read_book(folder) for folder in folders], **state)


def _install(books: list[Entries], **state: str) -> LoadReport:
    report = LoadReport()
    try:
        with changing_the_catalogue("Loaded from the books.", **state):
            for table in TABLES:
                rows = _merged_table(table, books, report)
                if table == "lists" and "fixtures" in state:
                    _yield_taken_names(rows, report)
                store.write_rows(table, rows)
    except InconsistentError as error:
        raise BookError(f"The books do not fit what is already in the catalogue.\n{error}") from None
    return report


def _yield_taken_names(lists: list[Values], report: LoadReport) -> None:
    """Rename each newly shipped list whose name one of the site's own has, since its roster files go by that name."""
    stored = store.read_rows("lists")
    arriving = {row["key"] for row in lists}
    taken = {fold(row["name"]) for key, row in stored.items() if not row["retired"] and key not in arriving}
    for row in lists:
        if row["key"] not in stored and fold(row["name"]) in taken:
            name = f"{row['name']} (as published)"
            report.clashes.append(
                f"{row['key']} (name): this site has a list called {row['name']}; the book's is {name}."
            )
            row["name"] = name


def _merged_table(table: str, books: list[Entries], report: LoadReport) -> list[Values]:
    """Return the table's rows that need writing. An entry that has left its book is retired."""
    rows = store.read_rows(table)
    arriving = {}
    loaded: set[str] = set()
    for book in books:
        loaded.update(book.books)
        for key, entry in book.table(table).items():
            arriving[key] = store.values_of(table, entry)
    for key, row in rows.items():
        if key not in arriving and row["shipped"] and row.get("book") in loaded:
            arriving[key] = row["shipped"] | {"retired": True}
    merged = []
    for key, new in arriving.items():
        if key not in rows:
            merged.append(new | {"shipped": new})
            report.added += 1
        elif new != rows[key]["shipped"]:
            merged.append(_merged_row(rows[key], new, report))
            only_moved = {**new, "position": 0} == {**rows[key]["shipped"], "position": 0}
            if not only_moved:
                report.updated += 1
    return merged


def _merged_row(row: Values, new: Values, report: LoadReport) -> Values:
    """Return the row with the book's new values, except where an admin has changed it."""
    # A field that is new in this release holds only what its migration put there, which nobody chose.
    old = row | row["shipped"] if row["shipped"] else {}
    merged = row | {"shipped": new}
    for group in _field_groups(new):
        last_shipped = _pick(old, group)
        on_site = _pick(row, group)
        in_book = _pick(new, group)
        if on_site == last_shipped or group == ("position",):
            merged.update(zip(group, in_book, strict=True))
        elif in_book not in (last_shipped, on_site):
            kept = ", ".join(map(str, on_site))
            shipped = ", ".join(map(str, in_book))
            report.clashes.append(
                f"{row['key']} ({', '.join(group)}): kept this site's {kept}; the book has {shipped}."
            )
    return merged


def _field_groups(values: Values) -> list[tuple[str, ...]]:
    """Return the row's fields, in the groups that are kept or replaced as one."""
    groups = [group for group in TOGETHER if set(group) <= values.keys()]
    grouped = set().union(*groups)
    return groups + [(name,) for name in values if name not in grouped]


def _pick(values: Values, names: tuple[str, ...]) -> list[object]:
    return [values.get(name) for name in names]
