"""A book as one YAML file, which `read_files` turns back into the same entries."""

from collections import defaultdict
from functools import partial
from typing import Any

import yaml

from rules.engine.entries import ENTRY_TYPES, BookEntry, Entries
from rules.engine.fields import Ref
from rules.engine.names import slug
from rules.engine.references import map_references
from rules.loading.linking import Linker
from rules.loading.reader import NESTED, SECTIONS, default_key

Raw = dict[str, Any]

_RENAMED = {"item_class": "class", "army_list": "list"}
_FIRST = ("name", "item", "model")
# For each table that may stand inside another: that one, the field that points to it, and the name to stand under.
_PARENTS: dict[str, tuple[str, str, str]] = {}
for _outer, _nested in NESTED.items():
    _PARENTS |= {inner: (_outer, link, name) for name, (inner, link) in _nested.items()}


def book_as_yaml(entries: Entries, key: str) -> bytes:
    """Return every entry of one book, retired or not, with names in place of keys wherever those are clear."""
    book = entries.books[key]
    document = {"book": book.model_dump(mode="json", exclude_defaults=True)} | _Writer(entries, book).sections()
    text = yaml.dump(document, Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=None, width=120)
    return text.encode()


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


class _Writer:
    def __init__(self, entries: Entries, book: BookEntry) -> None:
        self.entries = entries
        self.book = book
        self.linker = Linker(entries)

    def sections(self) -> dict[str, list[Raw]]:
        sections: dict[str, list[Raw]] = defaultdict(list)
        written: dict[tuple[str, str], Raw] = {}
        for table in sorted(ENTRY_TYPES.keys() - {"books"}, key=lambda table: table in _PARENTS):
            own = [entry for entry in self.entries.table(table).values() if entry.book == self.book.key]
            for entry in sorted(own, key=lambda entry: (entry.position, entry.key)):
                outer, link, name = _PARENTS.get(table, ("", "", ""))
                parent = written.get((outer, getattr(entry, link, "")))
                if parent is None:
                    written[table, entry.key] = self._raw(table, entry, self.book.key_prefix or self.book.key)
                    sections[table].append(written[table, entry.key])
                else:
                    parent.setdefault(name, []).append(self._raw(table, entry, getattr(entry, link), inside=link))
        return {section: sections[section] for section in SECTIONS if section in sections}

    def _raw(self, table: str, entry: Any, prefix: str, inside: str = "") -> Raw:
        """Return an entry's fields as a file has them. `inside` is the field that its place in the file makes plain."""
        named = map_references(entry, partial(self._name_of, self.book))
        values = named.model_dump(mode="json", exclude_defaults=True, exclude={"key", "book", "position", inside})
        if table == "limits":
            values = (values.pop("rule", None) or {}) | values
        if table == "lists" and self.book.parent and not entry.extends:  # Left out, these would mean all of the book's.
            values = values | {"models": values.get("models", []), "rules": values.get("rules", [])}
        raw = {name: values[name] for name in _FIRST if name in values}
        raw |= {_RENAMED.get(name, name): value for name, value in values.items()}
        keys = _key_fields(table, entry, prefix, raw)
        raw.pop("slug", None)
        return raw | keys

    def _name_of(self, book: BookEntry, key: str, ref: Ref) -> str:
        """Return the name of what a reference means, if that name would be read as the same thing, or else its key."""
        for table in ref.tables:
            target = self.entries.table(table).get(key)
            # The site that reads the file may have other teams, with the same names.
            if target and target.book in book.lineage and self.linker.key_of(book, target.name, ref) == key:
                return str(target.name)
        return key


def _key_fields(table: str, entry: Any, prefix: str, raw: Raw) -> Raw:
    """Return whichever of `key` and `full_key` an entry needs, to be read back with the key that it has."""
    own = slug(default_key(table, raw))
    fields = {}
    if table == "limits":
        own = entry.slug
        fields["key"] = own
    if entry.key == f"{prefix}.{own or 'standard'}":
        return fields
    ending = entry.key.removeprefix(f"{prefix}.")
    if table != "limits" and ending != entry.key and ending == slug(ending):
        return {"key": ending}
    return fields | {"full_key": entry.key}
