"""Reading and publishing versions of the books."""

from collections.abc import Mapping
from functools import lru_cache

from rules import store
from rules.changing import changing_the_catalogue
from rules.engine.catalogue import Catalogue
from rules.engine.entries import Entries
from rules.engine.prices import SourcedValue, fields_of_figure
from rules.models import TABLES, PriceVersion
from rules.versioning import history
from rules.versioning.differences import Difference, differences


def figures_in(version: PriceVersion) -> dict[str, SourcedValue]:
    return {key: SourcedValue(*figure) for key, figure in version.figures.items()}


@lru_cache(maxsize=8)
def catalogue_at(catalogue: Catalogue, number: int) -> Catalogue:
    """Return the books as an earlier version had them, whole. `catalogue` is today's."""
    if number >= catalogue.price_version:
        return catalogue
    return Catalogue(history.pinned_entries(catalogue.entries, number), catalogue.version, number)


def differences_between(catalogue: Catalogue, old: PriceVersion, new: PriceVersion) -> list[Difference]:
    """Return all that differs between two published versions."""
    return differences(catalogue, history.published_entries(old), history.published_entries(new))


def differences_on_moving(catalogue: Catalogue, old: int, new: int) -> list[Difference]:
    """Return all that differs for a roster or campaign that goes from one version to another."""
    return differences(catalogue, history.entries_at(old), history.entries_at(new))


def publish_entries(entries: Entries, note: str, author: str = "") -> PriceVersion:
    """Add or overwrite each row that differs from these entries, all or none. Return the latest version."""
    with changing_the_catalogue(note, author):
        store.write_entries(store.changed_entries(store.read_entries(), entries))
    return PriceVersion.objects.all()[0]


def publish(figures: Mapping[str, SourcedValue], note: str, author: str = "") -> PriceVersion:
    """Put all of the figures into force, or none. Return the latest version, which is new if any differed."""
    with changing_the_catalogue(note, author):
        for key, figure in figures.items():
            tables, entry_key, fields = fields_of_figure(key, figure)
            for table in tables:  # a key is in only one of them
                TABLES[table].objects.filter(key=entry_key).update(**fields)
    return PriceVersion.objects.all()[0]
