"""The chance of an unsaved wound in Skirmish Battles.

Its source book prints no dice tables, so these are the third edition's, assumed and unconfirmed.
"""

from dataclasses import dataclass
from fractions import Fraction
from math import comb

COVER_SAVE = 4


@dataclass(frozen=True)
class Blow:
    """One shot, or one attack in close combat."""

    hits_on: int | None  # None never hits
    strength: int
    armour_piercing: int | None = None
    power_weapon: bool = False
    twin_linked: bool = False


@dataclass(frozen=True)
class Defence:
    toughness: int
    armour: int | None = None
    invulnerable: int | None = None
    cover: int | None = None


def shot_hits_on(ballistic_skill: int) -> int | None:
    """Return the roll that a shot needs, or None for a model that cannot shoot."""
    return max(2, 7 - ballistic_skill) if ballistic_skill > 0 else None


def melee_hits_on(weapon_skill: int, enemy_skill: int) -> int:
    if weapon_skill > enemy_skill:
        return 3
    return 5 if enemy_skill > 2 * weapon_skill else 4


def wounds_on(strength: int, toughness: int) -> int | None:
    """Return the roll that wounds, or None if the target is too tough."""
    lead = strength - toughness
    return None if lead < -3 else min(6, max(2, 4 - lead))


def saves_on(blow: Blow, defence: Defence) -> int | None:
    """Return the best save that the blow leaves, or None if it leaves none."""
    saves = [defence.invulnerable, defence.cover]
    pierced = blow.armour_piercing and defence.armour and blow.armour_piercing <= defence.armour
    if not (blow.power_weapon or pierced):
        saves.append(defence.armour)
    return min((save for save in saves if save), default=None)


def unsaved_wound(blow: Blow, defence: Defence) -> Fraction:
    """Return the chance that one blow hits, wounds and is not saved."""
    hit = _chance_of(blow.hits_on)
    if blow.twin_linked:
        hit += (1 - hit) * hit
    wound = _chance_of(wounds_on(blow.strength, defence.toughness))
    return hit * wound * (1 - _chance_of(saves_on(blow, defence)))


def unsaved_wounds(chance: Fraction, blows: int) -> dict[int, Fraction]:
    """Return the chance of each number of unsaved wounds from so many like blows."""
    return {count: comb(blows, count) * chance**count * (1 - chance) ** (blows - count) for count in range(blows + 1)}


def _chance_of(roll: int | None) -> Fraction:
    """Return the chance of this roll or more on one die. A 1 always fails."""
    return Fraction(0) if roll is None else Fraction(max(0, 7 - max(roll, 2)), 6)
