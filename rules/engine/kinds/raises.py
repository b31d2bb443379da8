"""Rules about raising a model's statistics."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.fielded import ResolvedMember
from rules.engine.fields import Whole
from rules.engine.kinds.base import BaseRule, Limit
from rules.engine.wording import counted, listed


class RaisesRule(BaseRule):
    """No raise passes the limit's maximum, or its statistic's own in `most`, or the book's ceiling."""

    kind: Literal["raises"]
    most: dict[str, Whole] = {}

    def maximum(self, limit: Limit, stat: str) -> int | None:
        return self.most.get(stat, limit.max)

    def check_member(self, limit: Limit, member: ResolvedMember) -> None:
        for stat, raised in member.member.raises.items():
            breach = self._breach(limit, member, stat, raised) if raised else None
            if breach:
                message, excess = breach
                member.fault(limit.key, "raises", message, stat, excess)

    def _breach(self, limit: Limit, member: ResolvedMember, stat: str, raised: int) -> tuple[str, int] | None:
        """Return a message and the excess, if the raise is not allowed."""
        book = member.datasheet.book
        whose = f"{member.name}'s {stat}"
        kind = member.datasheet.stats.get(stat)
        start = member.datasheet.profile.get(stat)
        most = self.maximum(limit, stat)
        if kind and kind.save:
            return f"{whose} is a save, which cannot be raised. Remove the +{raised}.", raised
        if not kind or start is None:
            return f"{member.name} has no {stat} to raise. Remove the +{raised}.", raised
        if start == 0:
            return f"{whose} starts at 0, so it can never be raised. Remove the +{raised}.", raised
        if most == 0:
            return f"{whose} cannot be raised. Remove the +{raised}.", raised
        room = book.ceiling - start if book.ceiling is not None and not kind.lends else None
        if room is not None and raised > room and (most is None or room < most):
            excess = raised - max(room, 0)
            return f"{whose} of {start} +{raised} would pass {book.ceiling}. Lower the raise by {excess}.", excess
        if most is not None and raised > most:
            excess = raised - most
            return f"{whose} may be raised by {most} at most; it has +{raised}. Lower it by {excess}.", excess
        return None


class LevelRule(BaseRule):
    """A member has one of `levels`, and that many points to spend on raises."""

    kind: Literal["level"]
    levels: tuple[Whole, ...]

    def check_member(self, limit: Limit, member: ResolvedMember) -> None:
        level = member.member.level
        spent = sum(member.member.raises.values())
        if level not in self.levels:
            message = f"{member.name} has level {level}. Choose {listed(map(str, self.levels), 'or')}."
            member.fault(limit.key, "raises", message, "level")
        excess = spent - max(level, 0)
        if excess > 0:
            message = (
                f"{member.name} has spent {counted(spent, 'point')}, but level {level} grants {level}. "
                f"Take back {excess}, or choose a higher level."
            )
            member.fault(limit.key, "raises", message, "spent", excess)


class SpreadRule(BaseRule):
    """The raises must split into steps of `step` points, each of which touches `across` statistics."""

    kind: Literal["spread"]
    step: Annotated[int, Field(ge=1)]
    across: Whole

    def tally(self, raises: dict[str, int]) -> tuple[int, int]:
        """Return how many points count as spread, and how many must. A statistic counts once a step."""
        steps = sum(raises.values()) // self.step
        spread = sum(min(raised, steps) for raised in raises.values())
        return spread, steps * self.across

    def check_member(self, limit: Limit, member: ResolvedMember) -> None:
        spread, needed = self.tally(member.member.raises)
        if spread < needed:
            message = (
                f"Every {self.step} points must raise {self.across} different statistics. {member.name} has spent "
                f"{sum(member.member.raises.values())}, which needs {needed} such raises, and has {spread}. "
                f"Move {counted(needed - spread, 'point')} from the highest raises to other statistics."
            )
            member.fault(limit.key, "raises", message, excess=needed - spread)
