"""A model's loadouts as a few short lists: a pistol, say, and then a melee weapon."""

from dataclasses import dataclass

from rosters.edits.parts import ChoosePart, nearest_loadout
from rosters.picker import Alternative, attempt
from rules.engine.entries import ModelEntry
from rules.engine.fielded import ResolvedMember
from rules.engine.judge import JudgedRoster
from rules.engine.wording import listed


@dataclass(slots=True)
class Slot:
    """One place in a loadout, with the items that can fill it."""

    title: str
    alternatives: list[Alternative]


def slots(judged: JudgedRoster, resolved: ResolvedMember) -> list[Slot]:
    """Return the member's loadouts by their parts, or nothing if they are simpler to choose whole."""
    member = resolved.member
    model = resolved.datasheet.model
    places = _items_by_place(model)
    items = [key for keys in places for key in keys]
    if len(places) < 2 or len(items) > len(model.loadouts) or not _reaches_every_loadout(model, items):
        return []
    carried = {choice.item for choice in member.items}
    found = []
    for keys in places:
        lines = [resolved.datasheet.offers[key].line for key in keys]
        alternatives = []
        for line in lines:
            choose = attempt(judged, ChoosePart(member=member.id, item=line.key), line.name)
            alternatives.append(Alternative(choose, chosen=line.key in carried, weapons=line.weapons))
        groups = dict.fromkeys(line.group.lower() for line in lines)
        found.append(Slot(listed(groups).capitalize(), alternatives))
    return found


def _items_by_place(model: ModelEntry) -> list[list[str]]:
    """Group the items that only some loadouts have, by where each first comes in one."""
    place_of: dict[str, int] = {}
    for keys in model.loadouts:
        for place, key in enumerate(keys):
            if not all(key in other for other in model.loadouts):
                place_of.setdefault(key, place)
    places: dict[int, list[str]] = {}
    for key, place in place_of.items():
        places.setdefault(place, []).append(key)
    return [places[place] for place in sorted(places)]


def _reaches_every_loadout(model: ModelEntry, items: list[str]) -> bool:
    """Tell whether choosing a loadout's parts in turn leads to it, from whichever loadout the model has."""
    for wanted in model.loadouts:
        for keys in model.loadouts:
            reached = keys
            for item in wanted:
                if item in items:
                    reached = nearest_loadout(model, set(reached), item)
            if reached != wanted:
                return False
    return True
