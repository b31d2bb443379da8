"""The one way in which the catalogue changes."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from pydantic import ValidationError

from rules import store
from rules.columns import column_flaws
from rules.engine.catalogue import Catalogue
from rules.engine.consistency import Flaw, flaws
from rules.engine.entries import Entries
from rules.engine.errors import explain
from rules.engine.prices import figures_of
from rules.models import PriceVersion
from rules.versioning import snapshots


class InconsistentError(Exception):
    """The change would leave the catalogue making no sense, and has been undone."""

    def __init__(self, reasons: list[str]) -> None:
        super().__init__("\n".join(reasons))
        self.reasons = reasons


@contextmanager
def changing_the_catalogue(note: str, author: str = "", **state: str) -> Iterator[None]:
    """Keep all of the block's changes or none, and record a version if any entry differs. A rehearsal records none."""
    with transaction.atomic():
        before = None if "fixtures" in state else store.current_catalogue().entries  # The shipped books fit.
        store.mark_changed(**state)
        yield
        try:
            entries = store.read_entries()
        except ValidationError as error:
            raise InconsistentError([explain(error)]) from None
        rehearsal = store.rehearsing.get()
        if rehearsal:
            must_be_consistent(entries, store.changed_entries(rehearsal.catalogue.entries, entries))
            rehearsal.catalogue = Catalogue(entries, rehearsal.catalogue.version, rehearsal.catalogue.price_version)
        else:
            if before is not None:
                must_fit_the_columns(store.changed_entries(before, entries))
            _record_version(entries, note, author)


def must_be_consistent(entries: Entries, changes: Entries) -> None:
    """Refuse entries that make no sense together, looking only at the books that `changes` can affect."""
    must_fit_the_columns(changes)
    _refuse_flaws(entries, changes.books_touched())


def must_fit_the_columns(changes: Entries) -> None:
    found = column_flaws(changes)
    if found:
        raise InconsistentError([_describe(flaw, changes) for flaw in found])


def _refuse_flaws(entries: Entries, books: set[str]) -> None:
    found = flaws(entries, books)
    if found:
        raise InconsistentError([_describe(flaw, entries) for flaw in found])


def _record_version(entries: Entries, note: str, author: str) -> None:
    """Check the books that have changed, and keep them as a new version."""
    latest = PriceVersion.objects.defer("figures").first()
    previous = latest.books if latest else {}
    books = snapshots.take(entries, previous)
    changed = {key for key, digest in books.items() if previous.get(key) != digest}
    if changed or not latest:
        _refuse_flaws(entries, changed)
        number = latest.number + 1 if latest else 1
        PriceVersion.objects.create(number=number, note=note, author=author, books=books, figures=figures_of(entries))
    store.keep_compiled(entries)


def _describe(flaw: Flaw, entries: Entries) -> str:
    entry = entries.table(flaw.table)[flaw.key]
    return f"{getattr(entry, 'name', flaw.key)}: {flaw.reason}"
