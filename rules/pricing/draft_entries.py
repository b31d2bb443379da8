"""The part of the draft that is not figures: new entries, and changes to entries' other fields."""

from collections.abc import Collection, Iterable

from rules import store
from rules.engine.entries import ENTRY_TYPES, Entries
from rules.engine.prices import PRICED_TABLES, PROFILE, WEAPON
from rules.models import DraftEntry


def drafted_entries(base: Entries, rows: Iterable[DraftEntry]) -> Entries:
    """Return the entries that the rows add or change. A field that no row names stays as it is in `base`."""
    entries = Entries()
    for row in rows:
        known = base.table(row.table).get(row.key)
        values = store.values_of(row.table, known) if known else {}
        entries.table(row.table)[row.key] = ENTRY_TYPES[row.table].model_validate(values | row.fields)
    return entries


def save_fields(base: Entries, before: Entries, changes: Entries, figure_keys: Collection[str], author: str) -> None:
    """Record the fields that differ between `before` and `changes`, but for those that the draft holds as figures.

    A field that is back to its value in `base` leaves the draft.
    """
    rows = {(row.table, row.key): row for row in DraftEntry.objects.all()}
    for table in ENTRY_TYPES:
        for key, entry in changes.table(table).items():
            row = rows.get((table, key)) or DraftEntry(table=table, key=key, fields={})
            old = _values(before, table, key)
            figures = _figure_fields(table, key, figure_keys)
            for name, value in store.values_of(table, entry).items():
                if name not in figures and (name not in old or old[name] != value):
                    row.fields[name] = value
            _save(row, _values(base, table, key), author)


def _save(row: DraftEntry, published: store.Values, author: str) -> None:
    if published:
        row.fields = {name: value for name, value in row.fields.items() if published[name] != value}
    row.was = {name: value for name, value in published.items() if name in row.fields}
    row.author = author
    if row.fields:
        row.save()
    elif row.pk:
        row.delete()


def overtaken_entries(base: Entries, rows: Iterable[DraftEntry]) -> set[tuple[str, str]]:
    """Return the table and key of each row that would replace something published since it was drafted."""
    found = set()
    for row in rows:
        published = _values(base, row.table, row.key)
        if published and any(published[name] != row.was.get(name) for name in row.fields):
            found.add((row.table, row.key))
    return found


def _values(entries: Entries, table: str, key: str) -> store.Values:
    entry = entries.table(table).get(key)
    return store.values_of(table, entry) if entry else {}


def _figure_fields(table: str, key: str, figure_keys: Collection[str]) -> list[str]:
    """Return the names of an entry's fields that belong to one of these figures."""
    names = []
    if table in PRICED_TABLES and key in figure_keys:
        names += ["points", "origin"]
    if table == "models" and PROFILE + key in figure_keys:
        names += ["profile", "profile_origin"]
    if table == "weapons" and WEAPON + key in figure_keys:
        names += ["stats", "rules", "origin"]
    return names
