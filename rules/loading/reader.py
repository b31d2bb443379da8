"""From a book's files, nested and by name, to flat entries by key."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice, product
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from rules.engine.consistency import flaws
from rules.engine.entries import ENTRY_TYPES, MOST_LOADOUTS, BookEntry, Entries, LimitEntry, PricedEntry, current
from rules.engine.errors import explain
from rules.engine.names import did_you_mean, slug
from rules.loading.files import BookError, book_files, parse
from rules.loading.linking import link_names

SECTIONS = (
    "items", "models", "armouries", "skill_tables", "skills", "powers", "rules", "lists", "limits", "roll_tables",
    "weapons", "offers", "skill_rows", "list_prices",  # These usually stand inside another entry.
)  # fmt: skip

# What may be written inside an entry: its field, then the table that it fills and the field that points back.
NESTED = {
    "items": {"weapons": ("weapons", "item")},
    "armouries": {"offers": ("offers", "armoury")},
    "skill_tables": {"rows": ("skill_rows", "table")},
    "lists": {"prices": ("list_prices", "army_list"), "limits": ("limits", "army_list")},
}
# The fields whose slugs make a key, where that is not the name.
KEYED_BY = {"weapons": ("bearer", "mode", "class"), "offers": ("item",), "list_prices": ("model",)}
LIST_SECTIONS = ("special", "faction", "strategy-ploy", "firefight-ploy")
MOST_FAULTS = 20


def read_book(folder: Path, catalogue: Entries | None = None) -> Entries:
    """Return the entries of a folder's book, and of each file in it that is a whole book with a `parent`.

    A parent that is not in the folder is looked for in `catalogue`.
    """
    return read_files(folder, {path: parse(path) for path in book_files(folder)}, catalogue)


def read_files(folder: Path, files: dict[Path, dict[Any, Any]], catalogue: Entries | None = None) -> Entries:
    """Return the entries of files that have been parsed, as `read_book` does."""
    heads = {path: _head(path, data.pop("book")) for path, data in files.items() if "book" in data}
    games = [book for book in heads.values() if not book.parent]
    main = games or list(heads.values())  # that owns the files without a `book:` section
    if len(games) > 1 or (len(main) != 1 and len(files) > len(heads)) or not heads:
        raise BookError(f"{folder}: exactly one YAML file must have a `book:` section; {len(main)} do.")
    reader = _Reader()
    for path, book in heads.items():
        reader.add_book(path, book)
    for path, data in files.items():
        reader.read_file(path, heads.get(path, main[0]), data)
    return reader.finish(catalogue or Entries())


def book_keys(folder: Path) -> set[str]:
    """Return the keys of the books in a sound folder."""
    files = map(parse, book_files(folder))
    return {data["book"]["key"] for data in files if "book" in data}


def _head(path: Path, raw: object) -> BookEntry:
    try:
        return BookEntry.model_validate(raw)
    except ValidationError as error:
        raise BookError(f"{path}: book: {explain(error)}") from None


def _label(raw: dict[Any, Any], number: int) -> object:
    """Return what to call an entry in an error."""
    for field in ("name", "item", "model", "key"):
        if field in raw:
            return raw[field]
    return f"no. {number}"


def _take(raw: dict[str, Any], fields: Iterable[str]) -> dict[str, Any]:
    """Remove these fields from the entry, and return those that it had."""
    return {field: raw.pop(field) for field in fields if field in raw}


def default_key(table: str, raw: dict[str, Any]) -> str:
    """Return the words whose slug ends the key of an entry that gives none."""
    fields = KEYED_BY.get(table, ("name",))
    return " ".join(str(raw.get(field) or "") for field in fields)


def _spelt_out(loadouts: object) -> object:
    """Return loadouts in full. A list inside a loadout means one of its items."""
    if not isinstance(loadouts, list) or not all(isinstance(loadout, list) for loadout in loadouts):
        return loadouts
    full: list[tuple[Any, ...]] = []
    for loadout in loadouts:
        parts = [part if isinstance(part, list) else [part] for part in loadout]
        full += islice(product(*parts), MOST_LOADOUTS + 1)
    return full


def _default_origin(table: str, raw: dict[str, Any], origin: object) -> dict[str, Any]:
    """Return the fields that a file's `origin` fills for an entry."""
    entry_type = ENTRY_TYPES[table]
    fields = [name for name in ("origin", "profile_origin") if name in entry_type.model_fields]
    if issubclass(entry_type, PricedEntry) and "points" not in raw:
        fields.remove("origin")
    return dict.fromkeys(fields, origin) if origin else {}


class _Reader:
    def __init__(self) -> None:
        self.entries = Entries()
        self.places: dict[tuple[str, str], str] = {}
        self.faults: list[str] = []
        self.counts = Counter[tuple[str, str]]()  # of each book's entries in each table
        # Of the file being read:
        self.book = ""
        self.origin: object = None

    def add_book(self, path: Path, book: BookEntry) -> None:
        if book.key in self.entries.books:
            self.faults.append(f'{path}: book: its key "{book.key}" is taken by {self.places["books", book.key]}.')
        self.entries.books[book.key] = book
        self.places["books", book.key] = f"{path}: book"

    def read_file(self, path: Path, book: BookEntry, data: dict[Any, Any]) -> None:
        self.book = book.key
        self.origin = data.pop("origin", None)
        for section, raws in data.items():
            if section in SECTIONS:
                self._read_all(section, raws, f"{path}: {section}", book.key_prefix or book.key, {})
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
        own = slug(str(raw.pop("key", "") or default_key(table, raw)))
        key = str(raw.pop("full_key", "") or f"{prefix}.{own or 'standard'}")
        if "list" in raw and table in ("limits", "list_prices"):
            raw["army_list"] = raw.pop("list")
        raw = _default_origin(table, raw, self.origin) | raw
        if "class" in raw:
            raw["item_class"] = raw.pop("class")
        if "loadouts" in raw:
            raw["loadouts"] = _spelt_out(raw["loadouts"])
        if table == "limits":
            figures = _take(raw, LimitEntry.model_fields)
            raw = {**figures, "slug": own, "rule": raw or None}
        if (table, key) in self.places:
            self.faults.append(f'{place}: its key "{key}" is taken by {self.places[table, key]}. Give one a `key:`.')
            return
        self.places[table, key] = place
        try:
            values = {"position": self.counts[self.book, table], **raw, "key": key, "book": self.book}
            self.entries.table(table)[key] = ENTRY_TYPES[table].model_validate(values)
            self.counts[self.book, table] += 1
        except ValidationError as error:
            self.faults.append(f"{place}: {explain(error).replace('item_class', 'class')}")
        for field, raws in nested.items():
            inner, parent = NESTED[table][field]
            self._read_all(inner, raws, f"{place}, {field}", key, {parent: key, **shared})

    def finish(self, catalogue: Entries) -> Entries:
        if not self.faults:
            self._fill_lists()
            link_names(self.entries, _with_games(self.entries, catalogue))
            found = flaws(_with_games(self.entries, catalogue), self.entries.books)
            self.faults = [f"{self.places.get((flaw.table, flaw.key), flaw.key)}: {flaw.reason}" for flaw in found]
        if self.faults:
            lines = self.faults[:MOST_FAULTS]
            if len(self.faults) > MOST_FAULTS:
                lines.append(f"And {len(self.faults) - MOST_FAULTS} more.")
            raise BookError("\n".join(lines))
        return self.entries

    def _fill_lists(self) -> None:
        """Give a team's list, where it names none, all the model types and rules of its book."""
        entries = self.entries
        for key, entry in entries.lists.items():
            if entry.extends or not entries.books[entry.book].parent:
                continue
            rules = [rule for rule in current(entries.rules, entry.book) if rule.section in LIST_SECTIONS]
            everything = {
                "models": tuple(model.key for model in current(entries.models, entry.book) if not model.joins),
                "rules": tuple(rule.key for rule in rules if not rule.joins),
            }
            unsaid = {field: keys for field, keys in everything.items() if field not in entry.model_fields_set}
            entries.lists[key] = entry.model_copy(update=unsaid)


def _with_games(entries: Entries, catalogue: Entries) -> Entries:
    """Return the entries together with those of the games that they join, with those games' other books."""
    games = {book.parent for book in entries.books.values()} - entries.books.keys()
    others = {key for key, book in catalogue.books.items() if book.game_key in games} - entries.books.keys()
    whole = Entries()
    for table in ENTRY_TYPES:
        for key, entry in catalogue.table(table).items():
            if getattr(entry, "book", key) in others:
                whole.table(table)[key] = entry
        whole.table(table).update(entries.table(table))
    return whole
