"""A weapon as a card shows it, read into the figures that its odds need."""

import re
from collections.abc import Mapping, Sequence
from typing import Literal

from pydantic import ValidationError

from rules.engine.odds.attacks import Shooting
from rules.engine.odds.wounding import Blow, melee_hits_on, shot_hits_on
from rules.engine.sheet import Weapon

Method = Literal["shooting", "wounding"]
Profile = Mapping[str, int]  # a model's figures, by statistic

_METHODS: dict[tuple[str, ...], Method] = {("ATK", "HIT", "DMG"): "shooting", ("Range", "S", "AP", "Type"): "wounding"}
_SHOOTING = re.compile(r"(\d{1,3}) (\d)\+ (\d{1,3})/(\d{1,3})")
_RATE_OF_FIRE = re.compile(r"(?:(?:Assault|Heavy) \d+(?: or )?|Rapid Fire|Pistol|Two-handed|^-$)")
_WORST_ROLL = 6
_MOST_STRENGTH = 10


class NoOddsError(Exception):
    """This weapon has no odds. The message tells the player why."""


def method_for(weapon_stats: Sequence[str]) -> Method | None:
    """Return how a game's odds are worked out, going by the figures that its weapons have."""
    return _METHODS.get(tuple(weapon_stats))


def shooting_of(weapon: Weapon, injured: bool = False) -> Shooting:
    """Read a Kill Team weapon, or raise NoOddsError."""
    if weapon.is_melee:
        raise NoOddsError("Fight odds are not given, because they depend on how both players strike and block.")
    unusual = NoOddsError("No odds are given, because this weapon's damage follows rules of its own.")
    figures = _SHOOTING.fullmatch(" ".join(weapon.stats))
    if not figures:
        raise unusual
    attacks, hit, damage, critical = map(int, figures.groups())
    if injured:
        hit = min(hit + 1, _WORST_ROLL)
    rules = [rule.name for rule in weapon.rules]
    try:
        return Shooting(attacks=attacks, hit=hit, damage=damage, critical=critical, rules=rules)
    except ValidationError:
        raise unusual from None


def blow_of(weapon: Weapon, bearer: Profile, target: Profile) -> tuple[Blow, list[str]]:
    """Read a Skirmish Battles weapon, or raise NoOddsError. Return it with the rules that are not counted."""
    reach, strength, piercing, kind = weapon.stats
    if reach == "Template":
        raise NoOddsError("No odds are given for a template weapon.")
    if weapon.is_melee:
        hits_on: int | None = melee_hits_on(_figure(bearer, "WS"), _figure(target, "WS"))
    else:
        hits_on = shot_hits_on(_figure(bearer, "BS"))
    phrases = [_RATE_OF_FIRE.sub("", part).strip() for part in kind.split(",")]
    phrases += [rule.name for rule in weapon.rules]
    blow = Blow(
        hits_on=hits_on,
        strength=_strength(strength, bearer),
        armour_piercing=int(piercing) if re.fullmatch("[1-6]", piercing) else None,
        power_weapon=piercing == "No save",
        twin_linked="Twin-linked" in phrases,
    )
    return blow, [phrase for phrase in dict.fromkeys(phrases) if phrase not in ("", "Twin-linked")]


def _strength(shown: str, bearer: Profile) -> int:
    """Return the Strength that a figure such as "4", "User", "+2" or "×2" stands for."""
    if shown == "User":
        return _figure(bearer, "S")
    found = re.fullmatch(r"([+×]?)(\d{1,2})", shown)
    if not found:
        raise NoOddsError("No odds are given, because this weapon has no fixed Strength.")
    sign, number = found[1], int(found[2])
    if not sign:
        return number
    own = _figure(bearer, "S")
    return min(own + number if sign == "+" else own * number, _MOST_STRENGTH)


def _figure(profile: Profile, stat: str) -> int:
    if stat not in profile:
        raise NoOddsError(f"No odds are given, because a model's {stat} is not known.")
    return profile[stat]
