"""What comes of one weapon against one target, ready to draw."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from rules.engine.odds import wounding
from rules.engine.odds.attacks import Attack, Target
from rules.engine.odds.shooting import odds_of
from rules.engine.odds.weapons import Method, NoOddsError, Profile, blow_of, shooting_of
from rules.engine.sheet import Weapon


@dataclass
class Bar:
    """One row of the chart."""

    total: int
    chance: str
    length: str  # as a share of the longest
    decisive: bool  # it incapacitates, or wounds


@dataclass
class Outcome:
    weapon: Weapon
    why_none: str = ""
    chance: str = ""  # of incapacitating, or of at least one unsaved wound
    length: str = ""  # of that chance's bar
    mean: str = ""
    rolls: str = ""
    bars: list[Bar] = field(default_factory=list)
    not_counted: list[str] = field(default_factory=list)


def outcome_of(method: Method, weapon: Weapon, bearer: Profile, target: Profile, asked: Mapping[str, Any]) -> Outcome:
    """Return a weapon's odds with the switches that were `asked`, or the reason that it has none."""
    try:
        if method == "shooting":
            return _shooting(weapon, target, asked)
        return _wounding(weapon, bearer, target, asked)
    except NoOddsError as error:
        return Outcome(weapon, why_none=str(error))


def percentage(chance: float) -> str:
    """Return a chance to a tenth of a per cent, never rounding it to impossible or to certain."""
    if 0 < chance < 0.001:
        return "<0.1%"
    if 0.999 < chance < 1 - 1e-12:
        return ">99.9%"
    return f"{chance:.1%}"


def _shooting(weapon: Weapon, profile: Profile, asked: Mapping[str, Any]) -> Outcome:
    shot = shooting_of(weapon, asked["injured"])
    try:
        target = Target(
            save=profile["Save"], wounds=profile["Wounds"], cover=asked["cover"], obscured=asked["obscured"]
        )
    except (KeyError, ValidationError):
        raise NoOddsError("Enter the target's Save and the wounds that it has left.") from None
    odds = odds_of(Attack(weapon=shot, target=target))
    # One bar stands for every total that incapacitates, which keeps the chart small.
    totals = {total: chance for total, chance in odds.damage.items() if total < target.wounds}
    if odds.kill:
        totals[target.wounds] = odds.kill
    return Outcome(
        weapon,
        chance=percentage(odds.kill),
        length=f"{odds.kill:.1%}",
        mean=f"{odds.mean:.2f}",
        rolls=f"Hits on {shot.hit}+, saved on {target.save}+. Wounds left: {target.wounds}.",
        bars=_bars(totals, target.wounds),
        not_counted=odds.not_counted,
    )


def _wounding(weapon: Weapon, bearer: Profile, target: Profile, asked: Mapping[str, Any]) -> Outcome:
    blow, not_counted = blow_of(weapon, bearer, target)
    if "T" not in target:
        raise NoOddsError("Enter the target's Toughness.")
    cover = wounding.COVER_SAVE if asked["cover"] and not weapon.is_melee else None
    defence = wounding.Defence(target["T"], target.get("Sv"), target.get("Inv"), cover)
    each = wounding.unsaved_wound(blow, defence)
    blows = asked["shots"] or 1
    counts = {count: float(chance) for count, chance in wounding.unsaved_wounds(each, blows).items() if chance}
    wounds_on = wounding.wounds_on(blow.strength, defence.toughness)
    saves_on = wounding.saves_on(blow, defence)
    rolls = [
        f"Hits on {blow.hits_on}+" if blow.hits_on else "Cannot hit",
        f"wounds on {wounds_on}+" if wounds_on else "cannot wound",
        f"saved on {saves_on}+" if saves_on else "no save",
    ]
    if blow.twin_linked:
        rolls.insert(1, "re-rolls a miss")
    any_wound = 1 - counts.get(0, 0)
    return Outcome(
        weapon,
        chance=percentage(any_wound),
        length=f"{any_wound:.1%}",
        mean=f"{float(each * blows):.2f}",
        rolls=f"{', '.join(rolls)}: {each} for each attack.",
        bars=_bars(counts, 1),
        not_counted=not_counted,
    )


def _bars(chances: Mapping[int, float], decisive_from: int) -> list[Bar]:
    longest = max(chances.values())
    bars = []
    for total, chance in chances.items():
        bars.append(Bar(total, percentage(chance), f"{chance / longest:.1%}", total >= decisive_from))
    return bars
