"""The model that attacks: the weapons that it carries, and those that it could carry instead."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.engine.datasheet import Datasheet
from rules.engine.odds.weapons import Profile
from rules.engine.sheet import Card, CardLine, Statistic, Weapon


@dataclass
class Attacker:
    name: str
    profile: Profile
    armaments: dict[str, list[Weapon]]  # by heading, with what it carries first

    def weapon(self, name: str) -> Weapon | None:
        """Return the weapon of this name or, for no name, the first that shoots."""
        weapons: list[Weapon] = []
        for group in self.armaments.values():
            weapons += group
        for weapon in sorted(weapons, key=lambda weapon: weapon.is_melee):
            if name in ("", weapon.name):
                return weapon
        return None


def profile_of(figures: Iterable[Statistic]) -> dict[str, int]:
    """Return the figures that are numbers, with a save of "4+" as 4."""
    profile = {}
    for figure in figures:
        digits = str(figure.value).removesuffix("+")
        if digits.isdecimal():
            profile[figure.stat] = int(digits)
    return profile


def attacker_of(datasheet: Datasheet | None, card: Card | None = None) -> Attacker:
    """Return a roster's member or, with no card, its model type as the reference has it."""
    if card:
        attacker = Attacker(card.name, profile_of(card.figures), {"Carried": card.weapons})
    else:
        assert datasheet
        kit = _weapons(datasheet.kit_lines)
        attacker = Attacker(datasheet.model.name, profile_of(datasheet.figures), {"Carried": kit})
    if datasheet:
        attacker.armaments |= _alternatives(datasheet, attacker.armaments["Carried"])
    return attacker


def _alternatives(datasheet: Datasheet, carried: list[Weapon]) -> dict[str, list[Weapon]]:
    """Return the ranged weapons of each loadout that shoots differently, then all else that is on offer."""
    groups = {}
    listed = list(carried)
    for loadout in datasheet.model.loadouts:
        weapons = _weapons(datasheet.offers[key].line for key in loadout)
        ranged = [weapon for weapon in weapons if not weapon.is_melee]
        if any(weapon not in carried for weapon in ranged):
            items = dict.fromkeys(weapon.item for weapon in ranged)
            groups[f"Loadout with {' and '.join(items)}"] = ranged
            listed += ranged
    offered = _weapons(held.line for held in datasheet.offers.values())
    groups["Also on offer"] = [weapon for weapon in offered if weapon not in listed]
    return groups


def _weapons(lines: Iterable[CardLine]) -> list[Weapon]:
    weapons: list[Weapon] = []
    for line in lines:
        weapons += line.weapons
    return weapons
