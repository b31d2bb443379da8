"""The dice of a roll table, and what each of its results does."""

import secrets
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, Self

from pydantic import Field, StrictInt, model_validator

from rules.engine.fields import MOST_POINTS, Frozen, Name, Whole
from rules.engine.wording import counted, listed

Dice = Literal["D6", "2D6", "D66"]
Purpose = Literal["advance", "injury", "earnings"]
Effect = Literal["raise", "skill", "power", "mould", "injury", "missed-battle", "death", "points", "text"]

LONGEST_RESULT = 500
TOTALS: dict[Dice, tuple[int, ...]] = {
    "D6": tuple(range(1, 7)),
    "2D6": tuple(range(2, 13)),
    "D66": tuple(total for total in range(11, 67) if 1 <= total % 10 <= 6),
}
EFFECTS_OF: dict[Purpose, tuple[Effect, ...]] = {
    "advance": ("raise", "skill", "power", "mould", "points", "text"),
    "injury": ("injury", "missed-battle", "death", "points", "text"),
    "earnings": ("points", "text"),
}
EFFECT_NAMES: dict[Effect, str] = {
    "raise": "a raise",
    "skill": "a skill",
    "power": "a psychic power",
    "mould": "Breaking the Mould",
    "injury": "an injury",
    "missed-battle": "a missed battle",
    "death": "death",
    "points": "points",
    "text": "just text",
}


def throw(dice: Dice) -> tuple[int, ...]:
    """Return what each die shows, at random."""
    count = 1 if dice == "D6" else 2
    return tuple(secrets.randbelow(6) + 1 for _ in range(count))


def total_of(dice: Dice, shown: Sequence[int]) -> int:
    """Return the number to look up. In a D66 the first die is the tens."""
    return shown[0] * 10 + shown[1] if dice == "D66" else sum(shown)


def range_text(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


class RollResult(Frozen):
    """One line of a table: the totals from `low` to `high`, and what they do."""

    low: Whole
    high: Whole
    effect: Effect
    name: Annotated[str, Field(max_length=100)] = ""
    text: Annotated[str, Field(max_length=LONGEST_RESULT)] = ""
    # The statistics or skill categories to choose from, where none means any; or the statistic that an injury lowers.
    of: Annotated[tuple[Name, ...], Field(max_length=20)] = ()
    points: Annotated[StrictInt, Field(ge=-MOST_POINTS, le=MOST_POINTS)] = 0
    misses_battle: bool = False  # as well as an injury

    @model_validator(mode="after")
    def _has_what_its_effect_needs(self) -> Self:
        if self.low > self.high:
            raise ValueError("its range runs backwards")
        if self.effect == "injury" and not self.name:
            raise ValueError("an injury needs a name")
        if self.effect == "text" and not (self.name or self.text):
            raise ValueError("a result that is just text needs a name or some text")
        if self.effect == "injury" and len(self.of) > 1:
            raise ValueError("an injury lowers one statistic at most")
        if self.of and self.effect not in ("raise", "skill", "injury"):
            raise ValueError("only a raise, a skill or an injury names statistics or categories")
        if self.points and self.effect != "points":
            raise ValueError("only a result of points has points")
        if self.misses_battle and self.effect != "injury":
            raise ValueError("only an injury comes with a missed battle")
        return self

    @property
    def rolls(self) -> str:
        return range_text(self.low, self.high)

    @property
    def does(self) -> str:
        """Its effect in words, or "" if it is just text."""
        match self.effect:
            case "raise":
                return f"+1 {listed(self.of, 'or') or 'to any statistic'}"
            case "skill":
                return f"A skill from {listed(self.of, 'or')}" if self.of else "Any skill"
            case "injury":
                parts = [f"−1 {stat}" for stat in self.of]
                if self.misses_battle:
                    parts.append("misses the next battle")
                return f"An injury: {listed(parts)}" if parts else "An injury"
            case "points":
                return f"{'Gain' if self.points >= 0 else 'Lose'} {counted(abs(self.points), 'point')}"
            case "missed-battle":
                return "Misses the next battle"
            case "text":
                return ""
        words = EFFECT_NAMES[self.effect]
        return words[0].upper() + words[1:]

    @property
    def title(self) -> str:
        """A few words for a log: its name and its effect."""
        if self.name and self.does:
            return f"{self.name} ({self.does})"
        return self.name or self.does or self.text


def result_faults(dice: Dice, purpose: Purpose, results: Sequence[RollResult]) -> Iterator[str]:
    """Yield a sentence for each result that cannot be rolled or used, and for any gaps and overlaps."""
    totals = TOTALS[dice]
    for result in results:
        for end in dict.fromkeys((result.low, result.high)):
            if end not in totals:
                yield f"A {dice} cannot roll {end}."
        if result.effect not in EFFECTS_OF[purpose]:
            usable = listed((EFFECT_NAMES[effect] for effect in EFFECTS_OF[purpose]), "or")
            yield f"{result.rolls}: an {purpose} table gives {usable}, but not {EFFECT_NAMES[result.effect]}."
    uses = {total: sum(result.low <= total <= result.high for result in results) for total in totals}
    gaps = [total for total in totals if uses[total] == 0]
    overlaps = [total for total in totals if uses[total] > 1]
    if gaps:
        yield f"No result covers {_ranges(totals, gaps)}."
    if overlaps:
        yield f"More than one result covers {_ranges(totals, overlaps)}."


def _ranges(totals: Sequence[int], chosen: Sequence[int]) -> str:
    """Return some of a dice's totals in words, with neighbours joined: "2–4 and 9"."""
    runs: list[list[int]] = []
    for total in chosen:
        if runs and totals.index(total) == totals.index(runs[-1][-1]) + 1:
            runs[-1].append(total)
        else:
            runs.append([total])
    return listed(range_text(run[0], run[-1]) for run in runs)
