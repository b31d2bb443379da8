"""Working out a member's statistics, and saying why each differs from its model type's."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from rules.engine.sheet import Statistic

if TYPE_CHECKING:
    from rules.engine.datasheet import Datasheet
    from rules.engine.entries import BookEntry, Effects, ItemEntry, ModelEntry, Stat
    from rules.engine.roster import WriteIn

BEST_SAVE = 2
NO_SAVE = 7


def starting(book: BookEntry, model: ModelEntry, becomes: ModelEntry | None = None) -> dict[str, int]:
    """Return the figures that raises build on. A save is the roll that it needs, and a vehicle has no figures."""
    if not model.profile:
        return {}
    profile = {stat.name: _number(stat, model.profile.get(stat.name)) for stat in book.stats}
    if becomes:
        for stat in book.stats:
            profile[stat.name] = _better(stat, profile[stat.name], _number(stat, becomes.profile.get(stat.name)))
    return profile


def plain_figures(datasheet: Datasheet) -> tuple[Statistic, ...]:
    """Return the statistics of a member that has made no choices."""
    if not datasheet.profile:
        return ()
    profile = _Profile(datasheet)
    return tuple(profile.figure(stat, 0) for stat in datasheet.book.stats)


def figures(
    datasheet: Datasheet, raises: Mapping[str, int], items: Iterable[ItemEntry], write_ins: Iterable[WriteIn]
) -> tuple[Statistic, ...]:
    """Return a member's statistics after its raises, items and write-ins."""
    if not datasheet.profile:
        return ()
    profile = _Profile(datasheet)
    for name, raised in raises.items():
        if name in profile.stats and not profile.stats[name].save and profile.values[name]:
            profile.add(name, raised, "raised")
    effects = [(item.name, item.effects) for item in items if item.effects]
    for cause, effect in effects:
        profile.apply(effect, cause)
    for write_in in write_ins:
        for name, change in write_in.profile.items():
            profile.add(name, change, write_in.name)
    for cause, effect in effects:  # last, so that it matches the finished figure
        for name, other in effect.match.items():
            profile.improve(name, profile.values[other], cause)
    statistics = []
    for plain in datasheet.figures:
        if plain.stat in profile.causes:
            statistics.append(profile.figure(profile.stats[plain.stat], raises.get(plain.stat, 0)))
        else:
            statistics.append(plain)
    return tuple(statistics)


class _Profile:
    """A member's figures while they are worked out, with the cause of each change."""

    def __init__(self, datasheet: Datasheet) -> None:
        self.ceiling = datasheet.book.ceiling
        self.stats = datasheet.stats
        self.start = datasheet.own_profile
        self.values = dict(self.start)
        self.doubts = datasheet.model.doubts
        self.causes: dict[str, list[str]] = {}
        if datasheet.becomes:
            for name, value in datasheet.profile.items():
                self.set(name, value, datasheet.becomes.name)

    def set(self, name: str, value: int, cause: str) -> None:
        if value != self.values[name]:
            self.values[name] = value
            self.causes.setdefault(name, []).append(f"{_shown(self.stats[name], value)} ({cause})")

    def improve(self, name: str, value: int, cause: str) -> None:
        self.set(name, _better(self.stats[name], self.values[name], value), cause)

    def add(self, name: str, change: int, cause: str) -> None:
        if name in self.stats and self.stats[name].save:
            self.set(name, min(max(self.values[name] - change, BEST_SAVE), NO_SAVE), cause)
        elif name in self.stats and change:
            self.values[name] += change
            self.causes.setdefault(name, []).append(f"{change:+} ({cause})")

    def apply(self, effect: Effects, cause: str) -> None:
        for name, change in effect.add.items():
            self.add(name, change, cause)
        for name, figure in effect.best.items():
            self.improve(name, _number(self.stats[name], figure), cause)

    def figure(self, stat: Stat, raised: int) -> Statistic:
        value = max(self.values[stat.name], 0)
        steps = self.causes.get(stat.name, [])
        if self.ceiling is not None and not stat.save and value > self.ceiling:
            value = self.ceiling
            steps = [*steps, f"never above {self.ceiling}"]
        shown = _shown(stat, value)
        why = f"{stat.title} starts at {_shown(stat, self.start[stat.name])}; {'; '.join(steps)}." if steps else ""
        if stat.name in self.doubts:
            why = f"{why} In doubt: {self.doubts[stat.name]}".strip()
        if stat.save:
            return Statistic(stat.name, None if value == NO_SAVE else shown, shown, why)
        return Statistic(stat.name, value, f"{shown} (+{raised})" if stat.lends and raised else shown, why)


def _number(stat: Stat, figure: int | str | None) -> int:
    if figure is None:
        return NO_SAVE if stat.save else 0
    return int(str(figure).rstrip("+"))


def _better(stat: Stat, one: int, other: int) -> int:
    return min(one, other) if stat.save else max(one, other)


def _shown(stat: Stat, value: int) -> str:
    if stat.save:
        return "\u2013" if value == NO_SAVE else f"{value}+"
    return f"{value}{stat.unit}"
