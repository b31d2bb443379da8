"""Every price in a catalogue as one kind of line, whether it is a model's, a list's own or an offer's."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from rules.engine.catalogue import Catalogue
from rules.engine.entries import E, Entries, PricedEntry, current
from rules.engine.fields import Origin
from rules.engine.wording import listed

PRICED_TABLES = ("models", "list_prices", "offers")
PROFILE = "profile:"  # before a model type's key, makes the key of its profile
WEAPON = "weapon:"  # before a weapon profile's key, makes the key of its statistics and rules


class SourcedValue(NamedTuple):
    """A price or a profile, with its origin."""

    value: Any
    origin: Origin


@dataclass(frozen=True)
class PriceLine:
    key: str
    table: str
    book: str
    name: str
    where: str  # tells apart several prices of one thing
    armoury: str
    points: int
    origin: Origin
    source: str
    lists: tuple[str, ...]  # the keys of the lists that it reaches


@lru_cache(maxsize=4)
def price_lines(catalogue: Catalogue, retired: bool = False) -> dict[str, PriceLine]:
    """Return every price, by key. `retired` adds those no longer on offer, which earlier versions still name."""
    entries = catalogue.entries
    reached = reach(catalogue)
    lines = {}

    def rows(table: Mapping[str, E]) -> list[E]:
        return sorted(table.values(), key=lambda entry: (entry.position, entry.key)) if retired else current(table)

    def add(table: str, entry: PricedEntry, name: str, where: str, armoury: str = "") -> None:
        if entry.points is not None and entry.origin:
            figure = (entry.points, entry.origin, entry.source)
            lists = tuple(key for key in reached.get(entry.key, ()) if not entries.lists[key].retired)
            lines[entry.key] = PriceLine(entry.key, table, entry.book, name, where, armoury, *figure, lists)

    for model in rows(entries.models):
        add("models", model, model.name, "Model")
    for price in rows(entries.list_prices):
        add("list_prices", price, entries.models[price.model].name, f"Model in {entries.lists[price.army_list].name}")
    for offer in rows(entries.offers):
        armoury = entries.armouries[offer.armoury]
        item = entries.items[offer.item]
        if retired or not (armoury.retired or item.retired):
            buyers = listed(sorted(entries.models[key].name for key in offer.buyers))
            where = f"{armoury.title}, for {buyers}" if buyers else armoury.title
            add("offers", offer, item.name, where, armoury.key)
    return lines


@lru_cache(maxsize=4)
def reach(catalogue: Catalogue) -> dict[str, list[str]]:
    """Return the lists that each price applies in, with hidden and retired ones, since saved rosters may use them."""
    found: dict[str, list[str]] = defaultdict(list)
    for entry in sorted(catalogue.entries.lists.values(), key=lambda entry: (entry.position, entry.key)):
        price_keys = set()
        for datasheet in catalogue.army(entry.key).datasheets:
            price_keys.add(datasheet.price.key)
            for offers in datasheet.offers_by_item.values():
                price_keys.update(offer.key for offer in offers)
        for key in price_keys:
            found[key].append(entry.key)
    return dict(found)


def figures_of(entries: Entries) -> dict[str, SourcedValue]:
    """Return every price and model profile, by key."""
    figures = {}
    for table in PRICED_TABLES:
        for entry in entries.table(table).values():
            if entry.points is not None:
                figures[entry.key] = SourcedValue(entry.points, entry.origin)
    for model in entries.models.values():
        if model.profile and model.profile_origin:
            figures[PROFILE + model.key] = SourcedValue(model.profile, model.profile_origin)
    return figures


def weapon_figures(entries: Entries) -> dict[str, SourcedValue]:
    """Return every weapon profile's statistics and rules, by key."""
    figures = {}
    for weapon in entries.weapons.values():
        value = {"stats": weapon.stats, "rules": list(weapon.rules)}
        figures[WEAPON + weapon.key] = SourcedValue(value, weapon.origin)
    return figures


def desk_figures(entries: Entries) -> dict[str, SourcedValue]:
    """Return all that the desk edits: prices, model profiles and weapon profiles."""
    return figures_of(entries) | weapon_figures(entries)


def with_figures(
    catalogue: Catalogue, figures: Mapping[str, SourcedValue], price_version: int | None = None
) -> Catalogue:
    """Return a copy of the catalogue with these prices and profiles in place of its own."""
    tables = {table: dict(catalogue.entries.table(table)) for table in (*PRICED_TABLES, "weapons")}
    for key, figure in figures.items():
        names, entry_key, fields = fields_of_figure(key, figure)
        for name in names:
            if entry_key in tables[name]:
                tables[name][entry_key] = tables[name][entry_key].model_copy(update=fields)
    number = price_version or catalogue.price_version
    return Catalogue(replace(catalogue.entries, **tables), catalogue.version, number, catalogue.closed)


def fields_of_figure(key: str, figure: SourcedValue) -> tuple[tuple[str, ...], str, dict[str, Any]]:
    """Return the tables that a figure's entry may be in, that entry's key, and the fields that the figure sets."""
    value, origin = figure
    if key.startswith(PROFILE):
        return ("models",), key.removeprefix(PROFILE), {"profile": value, "profile_origin": origin}
    if key.startswith(WEAPON):
        fields = {"stats": value["stats"], "rules": tuple(value["rules"]), "origin": origin}
        return ("weapons",), key.removeprefix(WEAPON), fields
    return PRICED_TABLES, key, {"points": value, "origin": origin}


# Released names, kept for programs that use them.
Figure = SourcedValue
