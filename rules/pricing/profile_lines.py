"""Model and weapon profiles as price lines, so that one filter, one table and one export serve all three."""

from collections import defaultdict
from functools import lru_cache

from rules.engine.catalogue import Catalogue
from rules.engine.entries import current
from rules.engine.prices import PROFILE, WEAPON, PriceLine
from rules.versioning.describing import name_and_place
from rules.versioning.reaching import lists_reached


def profile_lines(catalogue: Catalogue) -> dict[str, PriceLine]:
    """Return a line for each model type's profile, by the key of its figure."""
    fielded_by = defaultdict(list)
    for entry in current(catalogue.entries.lists):
        for key in catalogue.army(entry.key).models:
            fielded_by[key].append(entry.key)
    lines = {}
    for book in catalogue.books:
        for model in current(catalogue.entries.models, book.key):
            if not (model.profile and model.profile_origin):
                continue
            key = PROFILE + model.key
            lists = tuple(fielded_by[model.key])
            lines[key] = PriceLine(key, "models", model.book, model.name, "", "", 0, model.profile_origin, "", lists)
    return lines


@lru_cache(maxsize=2)
def weapon_lines(catalogue: Catalogue) -> dict[str, PriceLine]:
    """Return a line for each weapon profile, by the key of its figure."""
    entries = catalogue.entries
    reached = lists_reached(catalogue)
    lines = []
    for weapon in current(entries.weapons):
        if entries.items[weapon.item].retired:
            continue
        name, place = name_and_place(catalogue, "weapons", weapon)
        parts = [place.removeprefix("Weapon profile").removeprefix(", "), weapon.item_class]
        where = ", ".join(part for part in parts if part)
        lists = tuple(reached.get(("weapons", weapon.key), ()))
        lines.append(
            PriceLine(WEAPON + weapon.key, "weapons", weapon.book, name, where, "", 0, weapon.origin, "", lists)
        )
    order = [book.key for book in catalogue.books]
    lines.sort(key=lambda line: (order.index(line.book), line.name.casefold()))
    return {line.key: line for line in lines}
