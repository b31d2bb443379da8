"""The chance of each number of critical and normal successes from a handful of dice."""

from collections import Counter, defaultdict
from functools import cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod

Successes = tuple[int, int]  # critical, normal
Chances = dict[Successes, float]


@cache
def roll(dice: int, needed: int, critical_from: int = 6) -> Chances:
    """Return the chances of a roll with no re-rolls. A 1 always fails, and a 6 is always critical."""
    needed = max(needed, 2)
    critical = (7 - max(needed, critical_from)) / 6
    normal = (7 - needed) / 6 - critical
    failure = (needed - 1) / 6
    chances = {}
    for criticals in range(dice + 1):
        for normals in range(dice - criticals + 1):
            ways = comb(dice, criticals) * comb(dice - criticals, normals)
            chance = ways * critical**criticals * normal**normals * failure ** (dice - criticals - normals)
            if chance > 0:
                chances[criticals, normals] = chance
    return chances


def roll_with_rerolls(dice: int, needed: int, critical_from: int, rules: set[str]) -> Chances:
    """Return the chances of a roll whose failures are re-rolled as far as the weapon's rules allow."""
    chances: Chances = defaultdict(float)
    for (criticals, normals), first in roll(dice, needed, critical_from).items():
        for rerolled, share in _rerolls(dice - criticals - normals, max(needed, 2) - 1, rules).items():
            for (more_criticals, more_normals), second in roll(rerolled, needed, critical_from).items():
                chances[criticals + more_criticals, normals + more_normals] += first * share * second
    return chances


def _rerolls(failures: int, failing_faces: int, rules: set[str]) -> dict[int, float]:
    """Return the chance of each number of these failures being re-rolled."""
    if "relentless" in rules:
        return {failures: 1.0}
    ceaseless = _commonest_face(failures, failing_faces) if "ceaseless" in rules else {0: 1.0}
    chances: dict[int, float] = defaultdict(float)
    for count, chance in ceaseless.items():
        chances[min(failures, count + 1) if "balanced" in rules else count] += chance
    return chances


@cache
def _commonest_face(dice: int, faces: int) -> dict[int, float]:
    """Return the chance that the commonest face is on each number of the dice, when each shows one of so many."""
    chances: dict[int, float] = defaultdict(float)
    for shown in combinations_with_replacement(range(faces), dice):
        counts = Counter(shown).values()
        orders = factorial(dice) // prod(map(factorial, counts))
        chances[max(counts, default=0)] += orders / faces**dice
    return chances
