"""Writing one row: its key if it is new, and the checks that need the catalogue held still."""

import hashlib
import json
from collections.abc import Iterable
from itertools import count
from typing import Any

from django.forms import model_to_dict

from rules.changing import InconsistentError
from rules.engine.names import fold, slug
from rules.models import TABLES, CatalogueRow, Limit, ListPrice, Offer, SkillRow, WeaponProfile

# No book's key starts so, which leaves a later release free to ship the same name.
LOCAL = "local-"
LONGEST_SLUG = 60

# As in the loader: the parent whose key comes first, and the fields whose slugs follow. By default, book and name.
KEYED_BY: dict[type[CatalogueRow], tuple[str, tuple[str, ...]]] = {
    WeaponProfile: ("item", ("bearer", "mode")),
    Offer: ("armoury", ("item",)),
    ListPrice: ("army_list", ("model",)),
    SkillRow: ("table", ("name",)),
    Limit: ("army_list", ("slug",)),
}


def save_row(row: Any) -> None:
    if hasattr(row, "book_id"):
        parent, fields = KEYED_BY.get(type(row), ("book", ("name",)))
        _refuse_a_twin(row, parent, fields)
        if row._state.adding:
            row.key = _new_key(getattr(row, f"{parent}_id"), _label(row, fields))
    row.save()


def _label(row: CatalogueRow, fields: tuple[str, ...]) -> str:
    return " ".join(str(getattr(row, field) or "") for field in fields)


def _new_key(prefix: str, label: str) -> str:
    stem = f"{prefix}.{LOCAL}{slug(label)[:LONGEST_SLUG] or 'standard'}"
    keys = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(key for key in keys if not any(table.objects.filter(pk=key).exists() for table in TABLES.values()))


def _refuse_a_twin(row: Any, parent: str, fields: tuple[str, ...]) -> None:
    """Twins that a book ships may stay. An armoury may sell an item at two prices, to different buyers."""
    if row.retired or isinstance(row, Offer | Limit):
        return
    kin = type(row).objects.filter(book=row.book_id, retired=False).filter(**{parent: getattr(row, f"{parent}_id")})
    twins = {other.pk for other in kin if fold(_label(other, fields)) == fold(_label(row, fields))}
    if twins and row.pk not in twins:
        raise InconsistentError([f'The {row._meta.verbose_name} "{row}" already exists. Change that one instead.'])


def _fingerprint(row: CatalogueRow) -> str:
    values = model_to_dict(row) | {
        field.name: sorted(getattr(row, field.name).values_list("pk", flat=True)) for field in row._meta.many_to_many
    }
    return hashlib.sha256(json.dumps([row.pk, values], sort_keys=True).encode()).hexdigest()[:12]


def fingerprints(rows: Iterable[CatalogueRow]) -> str:
    """What a form carries, to show which state of its rows it was filled from."""
    return " ".join(map(_fingerprint, rows))


def refuse_if_stale(rows: Iterable[CatalogueRow], seen: str) -> None:
    known = set(seen.split())
    if moved := [str(row) for row in rows if _fingerprint(row) not in known]:
        raise InconsistentError(
            [
                f"Changed since you opened this form, by another editor or at the price desk: {'; '.join(moved[:5])}. "
                "What you typed is still below. Open this page again in a new tab, and make your change there."
            ]
        )
