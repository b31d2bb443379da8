"""Which lists each entry has a part in."""

from collections import defaultdict
from functools import lru_cache

from rules.engine.army import ArmyList
from rules.engine.catalogue import Catalogue
from rules.engine.entries import ArmouryEntry


@lru_cache(maxsize=2)
def lists_reached(catalogue: Catalogue) -> dict[tuple[str, str], list[str]]:
    """Return the keys of the lists that use each entry, by its table and key. Retired entries still count."""
    reached = defaultdict(list)
    for key in catalogue.entries.lists:
        for table, keys in _entries_of(catalogue.army(key)).items():
            for used in keys:
                reached[table, used].append(key)
    return dict(reached)


def sells_to(army: ArmyList, armoury: ArmouryEntry) -> bool:
    """Tell whether the armoury is open to the list, and has a buyer in it."""
    if armoury.book not in army.sources:
        return False
    if armoury.lists and not any(entry.key in armoury.lists for entry in army.lineage):
        return False
    if armoury.access == "team" or any(set(entry.models).intersection(armoury.buyers) for entry in army.lineage):
        return True
    return any(model.key in armoury.buyers or armoury.key in model.buys_from for model in army.models.values())


def _entries_of(army: ArmyList) -> dict[str, set[str]]:
    """Return the keys of the entries that a list uses, by table."""
    entries = army.catalogue.entries
    used: dict[str, set[str]] = defaultdict(set)
    if army.book.parent:
        used["books"].add(army.book.key)
    disciplines: set[str] = set()
    for entry in army.lineage:
        used["lists"].add(entry.key)
        used["models"].update(entry.models)
        used["rules"].update(entry.rules)
        disciplines.update(entry.disciplines)
    for table in ("models", "rules"):
        used[table].update(
            key for key, entry in entries.table(table).items() if used["lists"].intersection(entry.joins)
        )
    for key in used["models"]:
        model = entries.models[key]
        used["items"].update(model.kit, *model.loadouts)
    _add_stock(army, used)

    used["weapons"] = {weapon.key for weapon in entries.weapons.values() if weapon.item in used["items"]}
    used["list_prices"] = {price.key for price in entries.list_prices.values() if price.army_list in used["lists"]}
    used["skill_rows"] = {row.key for row in entries.skill_rows.values() if used["models"].intersection(row.models)}
    for limit in entries.limits.values():
        if limit.army_list in used["lists"] or (limit.army_list is None and limit.book in army.book.lineage):
            used["limits"].add(limit.key)
    for power in entries.powers.values():
        if power.book in army.sources and power.discipline in disciplines:
            used["powers"].add(power.key)
    return used


def _add_stock(army: ArmyList, used: dict[str, set[str]]) -> None:
    """Add the armouries that sell to the list's models, with their offers and items."""
    entries = army.catalogue.entries
    for armoury in entries.armouries.values():
        if sells_to(army, armoury):
            used["armouries"].add(armoury.key)
    for offer in entries.offers.values():
        if offer.armoury in used["armouries"] and offer.book in army.sources:
            used["offers"].add(offer.key)
            used["items"].add(offer.item)
