"""The catalogue as it is for a campaign that allows only some supplements."""

from collections.abc import Collection
from functools import lru_cache

from rules.engine.catalogue import Catalogue
from rules.engine.entries import ENTRY_TYPES, Entries


def allowing(catalogue: Catalogue, supplements: Collection[str]) -> Catalogue:
    """Return the catalogue with every other supplement closed. A roster that uses one still opens, with a problem."""
    closed = frozenset(book.key for book in catalogue.supplements if book.key not in supplements)
    return catalogue if closed <= catalogue.closed else _with_closed(catalogue, closed | catalogue.closed)


@lru_cache(maxsize=16)
def _with_closed(catalogue: Catalogue, closed: frozenset[str]) -> Catalogue:
    entries = Entries(books=catalogue.entries.books)
    for table in ENTRY_TYPES.keys() - {"books"}:
        for key, entry in catalogue.entries.table(table).items():
            if entry.book not in closed:
                entries.table(table)[key] = entry
            elif table != "skills":  # A retired skill would still decide the category of one recorded by its name.
                entries.table(table)[key] = entry.model_copy(update={"retired": True})
    return Catalogue(entries, catalogue.version, catalogue.price_version, closed)


def why_closed(catalogue: Catalogue, name: str, book: str) -> str:
    """Return a sentence about a thing that comes from a closed supplement, or "" if its book is open."""
    if book not in catalogue.closed:
        return ""
    return f"{name} is from {catalogue.entries.books[book].name}, a supplement that this campaign does not allow."
