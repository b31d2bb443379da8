"""Saving one row: its key if it is new, and the checks that are made under the catalogue's lock."""

from collections.abc import Iterable
from typing import Any

from django.forms import model_to_dict

from rules.changing import InconsistentError
from rules.engine.fingerprints import fingerprint
from rules.engine.names import LOCAL as LOCAL  # It was released here.
from rules.engine.names import LONGEST_SLUG, fold, local_key, slug
from rules.models import TABLES, CatalogueRow, DraftEntry, Limit, ListPrice, Offer, SkillRow, WeaponProfile
from rules.web.stale import StaleFormError, changed_since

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
            row.key = local_key(_prefix(row, parent), _label(row, fields), _is_taken)
    row.save()


def _prefix(row: Any, parent: str) -> str:
    """Return the start of a new row's key. A supplement's keys are its own, so that it can go to any other site."""
    key: str = getattr(row, f"{parent}_id")
    if row.book.supplement and not key.startswith(f"{row.book_id}.") and key != row.book_id:
        return f"{row.book_id}.{slug(key)[:LONGEST_SLUG]}"
    return key


def _label(row: CatalogueRow, fields: tuple[str, ...]) -> str:
    return " ".join(str(getattr(row, field) or "") for field in fields)


def _is_taken(key: str) -> bool:
    """Tell whether any table has the key, or the draft will add it."""
    is_published = any(table.objects.filter(key=key).exists() for table in TABLES.values())
    return is_published or DraftEntry.objects.filter(key=key).exists()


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
