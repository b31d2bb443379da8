"""The damage that one Kill Team Shoot action deals. Where a player could choose, a fixed policy does."""

from collections import defaultdict
from dataclasses import dataclass

from rules.engine.odds.attacks import Attack, Shooting, Target, WeaponRules, weapon_rules
from rules.engine.odds.dice import Chances, Successes, roll, roll_with_rerolls

DEFENCE_DICE = 3


@dataclass(frozen=True)
class Odds:
    damage: dict[int, float]  # the chance of each total, which the target's wounds do not cap
    mean: float
    kill: float
    not_counted: list[str]


def odds_of(attack: Attack) -> Odds:
    weapon, target = attack.weapon, attack.target
    rules = weapon_rules(weapon.rules)
    damage: dict[int, float] = defaultdict(float)
    for hits, hit_chance in _hits(weapon, rules, target.obscured).items():
        criticals, _ = hits
        for saves, save_chance in _saves(target, rules, has_critical=criticals > 0).items():
            total = criticals * rules.devastating + _least_damage(weapon, hits, saves)
            damage[total] += hit_chance * save_chance
    return Odds(
        damage=dict(sorted(damage.items())),
        mean=sum(total * chance for total, chance in damage.items()),
        kill=min(1.0, sum(chance for total, chance in damage.items() if total >= target.wounds)),
        not_counted=rules.not_counted,
    )


def _hits(weapon: Shooting, rules: WeaponRules, obscured: bool) -> Chances:
    """Return the chances of the successes that the attacker ends with."""
    set_aside = min(rules.accurate, weapon.attacks)
    dice = weapon.attacks - set_aside
    chances: Chances = defaultdict(float)
    for (criticals, normals), chance in roll_with_rerolls(dice, weapon.hit, rules.lethal, rules.switches).items():
        if obscured:
            chances[0, max(0, criticals + normals + set_aside - 1)] += chance
        else:
            failures = dice - criticals - normals
            chances[_upgraded(rules, (criticals, normals), set_aside, failures)] += chance
    return chances


def _upgraded(rules: WeaponRules, rolled: Successes, set_aside: int, failures: int) -> Successes:
    """Apply Rending and Punishing if a critical was rolled, or else Severe. Rending takes only a rolled success."""
    criticals, normals = rolled
    if criticals:
        if "rending" in rules.switches and normals:
            criticals, normals = criticals + 1, normals - 1
        if "punishing" in rules.switches and failures:
            normals += 1
    elif "severe" in rules.switches and normals + set_aside:
        criticals, normals = 1, normals - 1
    return criticals, normals + set_aside


def _saves(target: Target, rules: WeaponRules, has_critical: bool) -> Chances:
    pierced = max(rules.piercing, rules.piercing_crits if has_critical else 0)
    dice = max(0, DEFENCE_DICE - pierced)
    if not (dice and target.cover and "saturate" not in rules.switches):
        return roll(dice, target.save)
    return {(criticals, normals + 1): chance for (criticals, normals), chance in roll(dice - 1, target.save).items()}


def _least_damage(weapon: Shooting, hits: Successes, saves: Successes) -> int:
    """Return the damage left by the best use of the saves. Two normal saves together stop a critical."""
    criticals, normals = hits
    critical_saves, normal_saves = saves
    totals = []
    for on_criticals in range(critical_saves + 1):
        for pairs in range(normal_saves // 2 + 1):
            on_normals = critical_saves - on_criticals + normal_saves - 2 * pairs
            criticals_left = max(0, criticals - on_criticals - pairs)
            totals.append(criticals_left * weapon.critical + max(0, normals - on_normals) * weapon.damage)
    return min(totals)
