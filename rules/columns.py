"""Whether entries fit the database's columns. SQLite takes what PostgreSQL would refuse, from a backup too."""

from collections.abc import Iterator
from functools import cache

from django.db import models
from pydantic import BaseModel
from pydantic_core import PydanticSerializationError

from rules.engine.entries import Entries
from rules.engine.links import Flaw
from rules.models import TABLES

LONGEST_TEXT = 20_000


def column_flaws(changes: Entries) -> list[Flaw]:
    """Return a flaw for each value that is too long for its column, or that holds a character which none takes."""
    found = []
    for table in TABLES:
        for key, entry in changes.table(table).items():
            found += [Flaw(table, key, reason) for reason in _faults(table, entry)]
    return found


def _faults(table: str, entry: BaseModel) -> Iterator[str]:
    for name, longest in _lengths(table).items():
        if len(getattr(entry, name) or "") > longest:
            yield f"{name} may have {longest:,} characters at most."
    try:
        text = entry.model_dump_json()
    except PydanticSerializationError:  # half of a surrogate pair
        yield "it has text that is not valid Unicode."
        return
    if "\\u0000" in text.replace("\\\\", ""):
        yield "text cannot hold a NUL character."


@cache
def _lengths(table: str) -> dict[str, int]:
    """Return how many characters each of a table's text columns takes."""
    lengths = {}
    for field in TABLES[table]._meta.concrete_fields:
        if isinstance(field, models.CharField | models.TextField):
            lengths[field.name] = field.max_length or LONGEST_TEXT
    return lengths
