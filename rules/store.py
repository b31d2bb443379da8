"""The catalogue's rows as entries and back, and the compiled catalogue that each process keeps."""

import secrets
import threading
from collections import defaultdict
from collections.abc import Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from django.db import connection, transaction
from pydantic import BaseModel

from rules.engine.catalogue import Catalogue
from rules.engine.entries import ENTRY_TYPES, Entries
from rules.models import TABLES, CatalogueRow, CatalogueState, PriceVersion

Values = dict[str, Any]


@dataclass
class Rehearsal:
    """The catalogue as one request sees it, inside a transaction that will be undone."""

    catalogue: Catalogue


rehearsing: ContextVar[Rehearsal | None] = ContextVar("rehearsing", default=None)
_compiled: Catalogue | None = None
_compiling = threading.Lock()


def current_catalogue() -> Catalogue:
    """Return the compiled catalogue. This takes one query unless the catalogue has changed."""
    rehearsal = rehearsing.get()
    if rehearsal:
        return rehearsal.catalogue
    found = _compiled
    return found if found and found.version == _stamp() else _compile()


def _compile() -> Catalogue:
    """Read the catalogue from its rows. Requests that need it at the same moment wait for the first to do so."""
    global _compiled  # noqa: PLW0603
    with _compiling:
        found = _compiled
        stamp = _stamp()
        while found is None or found.version != stamp:
            found = Catalogue(read_entries(), stamp, _price_version())
            # A change that lands between the tables' reads moves the stamp, and sends us round again.
            stamp = _stamp()
        _compiled = found
        return found


def keep_compiled(entries: Entries) -> None:
    """Spare this process reading back the entries that it has just written. If they are undone, so is the stamp."""
    global _compiled  # noqa: PLW0603
    _compiled = Catalogue(entries, _stamp(), _price_version())


def _stamp() -> str:
    with connection.cursor() as cursor:  # Every page asks this, and the ORM is slow to word it.
        cursor.execute("SELECT stamp FROM rules_cataloguestate")
        row = cursor.fetchone()
    return str(row[0]) if row else ""


def _price_version() -> int:
    return PriceVersion.objects.values_list("number", flat=True).first() or 0


def lock_catalogue() -> None:
    """Make any change to the catalogue or its draft wait for the end of this transaction."""
    CatalogueState.objects.select_for_update().first()


def mark_changed(**state: str) -> None:
    """Move the stamp and lock out other writers. Call it first in any transaction that changes the catalogue."""
    if not transaction.get_connection().in_atomic_block:
        raise RuntimeError("The catalogue may only change inside a transaction.")
    CatalogueState.objects.update_or_create(pk=1, defaults={"stamp": secrets.token_hex(16), **state})


def read_entries() -> Entries:
    entries = Entries()
    for table in ENTRY_TYPES:
        rows = read_rows(table, with_shipped=False)
        entries.table(table).update(entries_from({table: rows}).table(table))
    return entries


def entries_from(tables: Mapping[str, Mapping[str, Values]]) -> Entries:
    """Return plain values as entries. They are put in their books' order, since a database keeps none.

    One that the compiled catalogue already has is shared with it, so that each version costs little memory.
    """
    entries = Entries()
    compiled = _compiled.entries if _compiled else Entries()
    for table, rows in tables.items():
        for values in sorted(rows.values(), key=lambda values: (values.get("position", 0), values["key"])):
            entry = ENTRY_TYPES[table].model_validate(values)
            known = compiled.table(table).get(values["key"])
            entries.table(table)[values["key"]] = known if known == entry else entry
    return entries


def read_rows(table: str, with_shipped: bool = True) -> dict[str, Values]:
    """Return a table's rows by key, in the shape of `values_of`, each with what was `shipped`."""
    model = TABLES[table]
    columns = [field.name for field in model._meta.concrete_fields if with_shipped or field.name != "shipped"]
    rows = {row["key"]: row for row in model.objects.values(*columns)}
    for field in model._meta.many_to_many:
        links = defaultdict(list)
        through = getattr(model, field.name).through
        for key, other in through.objects.values_list(field.m2m_field_name(), field.m2m_reverse_field_name()):
            links[key].append(other)
        for key, row in rows.items():
            row[field.name] = sorted(links[key])
    for row in rows.values():
        for name in ("origin", "profile_origin"):
            if row.get(name) == "":
                row[name] = None
    return rows


def values_of(table: str, entry: BaseModel) -> Values:
    """Return every field of an entry as plain values. Defaults are left out inside a nested value."""
    values = entry.model_dump(mode="json") | entry.model_dump(mode="json", exclude_defaults=True)
    for field in TABLES[table]._meta.many_to_many:
        values[field.name] = sorted(set(values[field.name]))
    return values


def changed_entries(old: Entries, new: Entries) -> Entries:
    """Return those of the `new` entries that the `old` lack, or would store differently."""
    changed = Entries()
    for table in ENTRY_TYPES:
        for key, entry in new.table(table).items():
            known = old.table(table).get(key)
            if known is entry or known == entry:
                continue
            if known is None or values_of(table, known) != values_of(table, entry):
                changed.table(table)[key] = entry
    return changed


def write_entries(entries: Entries) -> None:
    """Add or overwrite these entries' rows, as an admin's edit: each keeps what was shipped for it."""
    for table, model in TABLES.items():
        written = entries.table(table)
        if written:
            shipped = dict(model.objects.filter(key__in=written).values_list("key", "shipped"))
            rows = [values_of(table, entry) | {"shipped": shipped.get(key, {})} for key, entry in written.items()]
            write_rows(table, rows)


def write_rows(table: str, rows: list[Values]) -> None:
    """Add or overwrite whole rows."""
    model = TABLES[table]
    fields = model._meta.concrete_fields

    def built(row: Values) -> CatalogueRow:
        columns = {}
        for field in fields:
            value = row[field.name]
            columns[field.attname] = "" if value is None and not field.null else value
        return model(**columns)

    changing = [field.name for field in fields if not field.primary_key]
    model.objects.bulk_create(map(built, rows), update_conflicts=True, unique_fields=["key"], update_fields=changing)
    for field in model._meta.many_to_many:
        through = getattr(model, field.name).through
        own = f"{field.m2m_field_name()}_id"
        other = f"{field.m2m_reverse_field_name()}_id"
        through.objects.filter(**{f"{own}__in": [row["key"] for row in rows]}).delete()
        links = []
        for row in rows:
            links += [through(**{own: row["key"], other: key}) for key in row[field.name]]
        through.objects.bulk_create(links)


# Released names, kept for programs that use them.
hold_still = lock_catalogue
