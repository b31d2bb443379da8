"""From a book's files, nested and by name, to flat entries by key."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from rules.engine.consistency import flaws
from rules.engine.entries import ENTRY_TYPES, BookEntry, Entries, LimitEntry
from rules.engine.errors import explain
from rules.engine.fields import Ref
from rules.engine.lookup import NameIndex
from rules.engine.names import did_you_mean, slug
from rules.engine.references import map_references
from rules.loading.files import BookError, book_files, parse

SECTIONS = ("items", "models", "armouries", "skill_tables", "skills", "powers", "rules", "lists", "limits")

# What may be written inside an entry: its field, then the table that it fills and the field that points back.
NESTED = {
    "items": {"weapons": ("weapons", "item")},
    "armouries": {"offers": ("offers", "armoury")},
    "skill_tables": {"rows": ("skill_rows", "table")},
    "lists": {"prices": ("list_prices", "army_list"), "limits": ("limits", "army_list")},
}
# The fields whose slugs make a key, where that is not the name.
KEYED_BY = {"weapons": ("bearer", "mode"), "offers": ("item",), "list_prices": ("model",)}
MOST_FAULTS = 20


def read_book(folder: Path) -> Entries:
    files = {path: parse(path) for path in book_files(folder)}
    heads = [path for path, data in files.items() if "book" in data]
    if len(heads) != 1:
        raise BookError(f"{folder}: exactly one YAML file must have a `book:` section; {len(heads)} do.")
    try:
        reader = _Reader(BookEntry.model_validate(files[heads[0]].pop("book")))
    except ValidationError as error:
        raise BookError(f"{heads[0]}: book: {explain(error)}") from None
    reader.places["books", reader.book] = f"{heads[0]}: book"
    for path, data in files.items():
        reader.read_file(path, data)
    return reader.finish()


def _label(raw: dict[Any, Any], number: int) -> object:
    """Return what to call an entry in an error."""
    for field in ("name", "item", "model", "key"):
        if field in raw:
            return raw[field]
    return f"no. {number}"


def _take(raw: dict[str, Any], fields: Iterable[str]) -> dict[str, Any]:
    """Remove these fields from the entry, and return those that it had."""
    return {field: raw.pop(field) for field in fields if field in raw}


def _default_key(table: str, raw: dict[str, Any]) -> str:
    fields = KEYED_BY.get(table, ("name",))
    return " ".join(str(raw.get(field) or "") for field in fields)


class _Reader:
    def __init__(self, book: BookEntry) -> None:
        self.book = book.key
        self.entries = Entries(books={book.key: book})
        self.places: dict[tuple[str, str], str] = {}
        self.faults: list[str] = []
        # An index is built on first use, which is after every file has been read.
        self.indexes = {table: NameIndex(self.entries.table(table)) for table in ENTRY_TYPES}

    def read_file(self, path: Path, data: dict[Any, Any]) -> None:
        for section, raws in data.items():
            if section in SECTIONS:
                self._read_all(section, raws, f"{path}: {section}", self.book, {})
            else:
                self.faults.append(f'{path}: "{section}" is not a section.{did_you_mean(str(section), SECTIONS)}')

    def _read_all(self, table: str, raws: object, place: str, prefix: str, given: dict[str, Any]) -> None:
        if not isinstance(raws, list):
            self.faults.append(f"{place} must be a list of entries.")
            return
        for number, raw in enumerate(raws, 1):
            if isinstance(raw, dict):
                fields = {str(field): value for field, value in raw.items()}
                self._read(table, given | fields, f'{place}, "{_label(raw, number)}"', prefix)
            else:
                self.faults.append(f"{place}, no. {number}: an entry has fields, such as `name:`.")

    def _read(self, table: str, raw: dict[str, Any], place: str, prefix: str) -> None:
        nested = _take(raw, NESTED.get(table, ()))
        shared = _take(raw, ("origin", "source")) if table == "armouries" else {}  # an armoury's offers inherit these
        own = slug(str(raw.pop("key", "") or _default_key(table, raw)))
        key = f"{prefix}.{own or 'standard'}"
        if "class" in raw:
            raw["item_class"] = raw.pop("class")
        if table == "limits":
            figures = _take(raw, LimitEntry.model_fields)
            raw = {**figures, "slug": own, "rule": raw or None}
        if (table, key) in self.places:
            self.faults.append(f'{place}: its key "{key}" is taken by {self.places[table, key]}. Give one a `key:`.')
            return
        self.places[table, key] = place
        try:
            values = {"position": len(self.entries.table(table)), **raw, "key": key, "book": self.book}
            self.entries.table(table)[key] = ENTRY_TYPES[table].model_validate(values)
        except ValidationError as error:
            self.faults.append(f"{place}: {explain(error).replace('item_class', 'class')}")
        for field, raws in nested.items():
            inner, parent = NESTED[table][field]
            self._read_all(inner, raws, f"{place}, {field}", key, {parent: key, **shared})

    def finish(self) -> Entries:
        if not self.faults:
            for table in map(self.entries.table, ENTRY_TYPES):
                table.update({key: map_references(entry, self._key_of) for key, entry in table.items()})
            self.faults = [f"{self.places[flaw.table, flaw.key]}: {flaw.reason}" for flaw in flaws(self.entries)]
        if self.faults:
            lines = self.faults[:MOST_FAULTS]
            if len(self.faults) > MOST_FAULTS:
                lines.append(f"And {len(self.faults) - MOST_FAULTS} more.")
            raise BookError("\n".join(lines))
        return self.entries

    def _key_of(self, name: str, ref: Ref) -> str:
        """Return the key that a reference means. An unknown name is kept, for the consistency check to report."""
        if ref.tags and re.fullmatch(r"[a-z][a-z0-9-]*", name):
            return name
        tables = [self.entries.table(table) for table in ref.tables]
        for key in (name, f"{self.book}.{slug(name)}"):
            if any(key in table for table in tables):
                return key
        for table in ref.tables:
            found = self.indexes[table].ignoring_aliases(name)
            if found:
                return str(found[0].key)
        return name
