"""Reading and publishing price versions."""

from collections.abc import Mapping
from functools import lru_cache

from rules.changing import changing_the_catalogue
from rules.engine.catalogue import Catalogue
from rules.engine.prices import PRICED_TABLES, PROFILE, SourcedValue, with_figures
from rules.models import TABLES, ModelType, PriceVersion


def figures_in(version: PriceVersion) -> dict[str, SourcedValue]:
    return {key: SourcedValue(*figure) for key, figure in version.figures.items()}


@lru_cache(maxsize=8)
def catalogue_at(catalogue: Catalogue, number: int) -> Catalogue:
    """Return today's catalogue at an earlier version's prices. An entry added since takes its first price."""
    if number >= catalogue.price_version:
        return catalogue
    prices: dict[str, SourcedValue] = {}
    for version in PriceVersion.objects.filter(number__gte=number).iterator(chunk_size=20):  # the newest first
        prices |= {key: figure for key, figure in figures_in(version).items() if not key.startswith(PROFILE)}
    return with_figures(catalogue, prices, price_version=number)


def publish(figures: Mapping[str, SourcedValue], note: str, author: str = "") -> PriceVersion:
    """Put all of the figures into force, or none. Return the latest version, which is new if any differed."""
    with changing_the_catalogue(note, author):
        for key, (value, origin) in figures.items():
            if key.startswith(PROFILE):
                ModelType.objects.filter(key=key.removeprefix(PROFILE)).update(profile=value, profile_origin=origin)
            else:
                price = {"points": value, "origin": origin}
                for table in PRICED_TABLES:  # a key is in only one of them
                    TABLES[table].objects.filter(key=key).update(**price)
    return PriceVersion.objects.all()[0]
