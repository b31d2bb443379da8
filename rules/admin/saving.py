"""Saving one row: its key if it is new, and the checks that are made under the catalogue's lock."""

from collections.abc import Iterable
from typing import Any

from django.forms import model_to_dict

from rules.changing import InconsistentError
from rules.engine.fingerprints import fingerprint
from rules.engine.names import fold, slug
from rules.models import TABLES, CatalogueRow, Limit, ListPrice, Offer, SkillRow, WeaponProfile
from rules.web.stale import StaleFormError, changed_since

# No book's key starts so, which leaves a later release free to ship the same name.
LOCAL = "local-"
LONGEST_SLUG = 60

# As in the loader: the parent whose key comes first, and the fields whose slugs follow. By default, book and name.
KEYED_BY: dict[type[CatalogueRow], tuple[str, tuple[str, ...]]] = {
    WeaponProfile: ("item", ("bearer", "mode", "item_class")),
    Offer: ("armoury", ("item",)),
    ListPrice: ("army_list", ("model",)),
    SkillRow: ("table", ("name",)),
    Limit: ("army_list", ("slug",)),
}


def save_row(row: Any) -> None:
    """Save the row, giving it a key if it is new. Refuse one that duplicates another."""
    if hasattr(row, "book_id"):
        parent, fields = KEYED_BY.get(type(row), ("book", ("name",)))
        _refuse_duplicate(row, parent, fields)
        if row._state.adding:
            row.key = _new_key(getattr(row, f"{parent}_id"), _label(row, fields))
    row.save()


def _label(row: CatalogueRow, fields: tuple[str, ...]) -> str:
    return " ".join(str(getattr(row, field) or "") for field in fields)


def _new_key(prefix: str, label: str) -> str:
    """Return a key that no table has, made from the label and, if need be, a number."""
    stem = f"{prefix}.{LOCAL}{slug(label)[:LONGEST_SLUG] or 'standard'}"
    key = stem
    number = 1
    while any(table.objects.filter(pk=key).exists() for table in TABLES.values()):
        number += 1
        key = f"{stem}-{number}"
    return key


def _refuse_duplicate(row: Any, parent: str, fields: tuple[str, ...]) -> None:
    """Refuse a row that takes the name of another with the same parent. Duplicates that a book ships may stay."""
    if row.retired or isinstance(row, Offer | Limit):  # An armoury may sell an item at two prices.
        return
    in_use = type(row).objects.filter(book=row.book_id, retired=False)
    siblings = in_use.filter(**{parent: getattr(row, f"{parent}_id")})
    namesakes = {other.pk for other in siblings if fold(_label(other, fields)) == fold(_label(row, fields))}
    if namesakes and row.pk not in namesakes:
        raise InconsistentError([f'The {row._meta.verbose_name} "{row}" already exists. Change that one instead.'])


def _fingerprint_of(row: CatalogueRow) -> str:
    values = model_to_dict(row)
    for field in row._meta.many_to_many:
        values[field.name] = sorted(getattr(row, field.name).values_list("pk", flat=True))
    return fingerprint(values)


def seen_words(rows: Iterable[CatalogueRow]) -> list[str]:
    """Return what a form carries to show the state of the rows that filled it: KEY:FINGERPRINT for each."""
    return [f"{row.pk}:{_fingerprint_of(row)}" for row in rows]


def refuse_if_rows_changed(rows: Iterable[CatalogueRow], words: list[str]) -> None:
    """Refuse the form if any of the rows has changed, or been added, since `seen_words` gave these words."""
    seen = {}
    for word in words:
        key, _, mark = word.rpartition(":")
        seen[key] = mark
    rows_by_key = {row.pk: row for row in rows}
    changed = changed_since(seen, {key: _fingerprint_of(row) for key, row in rows_by_key.items()})
    if changed:
        names = "; ".join(str(rows_by_key[key]) for key in changed[:5])
        raise StaleFormError(
            f"Changed since you opened this form, by another editor or at the price desk: {names}. "
            "What you typed is still below. Open this page again in a new tab, and make your change there."
        )
