"""Rules that count something, and hold the count against a limit."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from rules.engine.fielded import ResolvedMember
from rules.engine.fields import Code, Message, Whole
from rules.engine.kinds.base import BaseRule, Limit, RosterTally, Selector
from rules.engine.sheet import Gauge, Problem
from rules.engine.wording import counted, fill, listed


class Tally(Selector):
    of: Literal["models", "packs", "size", "selections", "items", "different-items", "different-tags"] = "models"

    def among(self, members: Sequence[ResolvedMember]) -> list[ResolvedMember]:
        who, having, role = self.who, self.having, self.role
        if having:
            members = [m for m in members if not m.labels.isdisjoint(having) and self.held(m)]
        if who:
            members = [m for m in members if not m.datasheet.labels.isdisjoint(who)]
        if role:
            members = [m for m in members if m.datasheet.role in role]
        elif who or having:
            # A model that the list does not offer is one problem: it has a size and a role, but is under no other cap.
            members = [m for m in members if m.datasheet.offered]
        return [m for m in members if m.datasheet.labels.isdisjoint(self.unless)] if self.unless else list(members)

    def total(self, members: Sequence[ResolvedMember]) -> int:
        """The count over members that `among` has picked."""
        match self.of:
            case "models":
                return sum(m.member.count for m in members)
            case "size":
                return sum(m.size for m in members)
            case "selections":
                return sum(m.member.count * m.datasheet.model.weight for m in members)
            case "packs":
                # Upgraded models stand for one Pack, but only where there is no other.
                return sum(m.datasheet.role == "pack" for m in members) or min(len(members), 1)
            case "items":
                return sum(held.item.weight if held.item else 1 for m in members for held in self.held(m))
            case "different-items":
                return len({held.line.key for m in members for held in self.held(m)})
            case "different-tags":
                return len({tag for m in members for tag in m.datasheet.labels.intersection(self.who)})


class Shift(Tally):
    """Moves a limit `by` so much for each thing counted `beyond` the first few."""

    by: int
    beyond: Whole = 0
    message: Message = ""


class CountRule(BaseRule, Tally):
    kind: Literal["count"]
    code: Code
    per: Literal["roster", "member", "model-type", "loadout"] = "roster"
    times: str = ""  # another limit, whose maximum multiplies this one's
    shift: Shift | None = None
    ceiling: Whole | None = None  # that no shift can pass
    gauge: Literal["always", "when-used", "never"] = "never"
    over: Message = "{list} may have {max} at most; you have {count}. Drop {excess}."
    under: Message = "{list} need at least {min}; you have {count}. Add {excess}."

    def acts_at(self, moment: str) -> bool:
        return moment == ("check_member" if self.per == "member" else "check_roster")

    def allows_only_one(self, limit: Limit) -> bool:
        return self.per in ("model-type", "loadout") and limit.max == 1

    def check_member(self, limit: Limit, member: ResolvedMember) -> None:
        held = self.held(member) if self.having or self.of == "items" else []
        if self.having and not held and not limit.min:
            return
        count = self.total([member])
        if breach := self._breach(count, limit.min, limit.max):
            template, excess = breach
            values = {
                "list": member.datasheet.list_name,
                "member": member.name,
                "item": listed(dict.fromkeys(holding.line.name for holding in held)),
                "count": count,
                "min": limit.min,
                "max": limit.max,
                "excess": excess,
            }
            member.fault(limit.key, self.code, fill(template, values), excess=excess)

    def check_roster(self, limit: Limit, muster: RosterTally) -> None:
        members = self.among([*muster.members, muster.team] if "team" in self.role else muster.members)
        if not members and not limit.min and self.gauge != "always":
            return
        most, other = self._maximum(limit, muster)
        for subject, group in self._groups(members).items():
            count = self.total(group)
            weights = _weights(group) if self.of == "selections" else ""
            if self.gauge != "never" and (count or muster.army.in_play(limit)):
                is_total = self.of == muster.army.book.total and not (self.who or self.role or self.having)
                gauge = Gauge(limit.key, self.name, count, limit.min, most, limit.origin, weights, is_total)
                muster.gauges.append(gauge)
            if breach := self._breach(count, limit.min, most):
                template, excess = breach
                if template is self.over and self.shift and other > self.shift.beyond:
                    template = self.shift.message or template
                values = {
                    "list": muster.army.name,
                    "member": group[-1].datasheet.model.name if group else "",
                    "item": listed(_loadout(group[-1])) if group else "",
                    "weights": weights and f"; {weights}",
                    "count": count,
                    "min": limit.min,
                    "max": most,
                    "excess": excess,
                    "other": other,
                }
                culprit = self._culprit(group, most)
                muster.problems.append(Problem(limit.key, self.code, fill(template, values), culprit, subject, excess))

    def _breach(self, count: int, least: int | None, most: int | None) -> tuple[str, int] | None:
        if most is not None and count > most:
            return self.over, count - most
        if least is not None and count < least:
            return self.under, least - count
        return None

    def _maximum(self, limit: Limit, tally: RosterTally) -> tuple[int | None, int]:
        """The limit's maximum for this roster, and the other count that moved it."""
        most = tally.army.maximum(limit)
        if most is None or not self.shift:
            return most, 0
        other = self.shift.total(self.shift.among(tally.members))
        most = max(0, most + self.shift.by * max(0, other - self.shift.beyond))
        return most if self.ceiling is None else min(most, self.ceiling), other

    def _groups(self, members: list[ResolvedMember]) -> dict[str, list[ResolvedMember]]:
        if self.per == "roster":
            return {"": members}
        groups = defaultdict(list)
        for member in members:
            loadout = sorted(_loadout(member)) if self.per == "loadout" else []
            if loadout or self.per == "model-type":
                groups["+".join([member.datasheet.model.key, *loadout])].append(member)
        return groups

    def _culprit(self, members: list[ResolvedMember], most: int | None) -> str | None:
        """The member who takes the count past its limit. A limit on everyone is nobody's fault."""
        if most is None or "team" in self.role or not (self.who or self.role or self.having):
            return None
        return next((m.member.id for n, m in enumerate(members, 1) if self.total(members[:n]) > most), None)


def _loadout(member: ResolvedMember) -> list[str]:
    return list(dict.fromkeys(held.line.name for held in member.holdings if held.line.source == "bought"))


def _weights(members: list[ResolvedMember]) -> str:
    heavy = {m.datasheet.model.name: m.datasheet.model.weight for m in members if m.datasheet.model.weight > 1}
    if len(heavy) > 1 and len(weights := set(heavy.values())) == 1:
        return f"{listed(f'the {name}' for name in heavy)} take {weights.pop()} each"
    return listed(f"the {name} takes {weight}" for name, weight in heavy.items())


class PointsRule(BaseRule):
    """The roster's points limit. The limit's maximum is the default, which the player may change."""

    kind: Literal["points"]

    def check_roster(self, limit: Limit, muster: RosterTally) -> None:
        chosen = muster.chosen_limit
        muster.limit, muster.limit_origin = (limit.max, limit.origin) if chosen is None else (chosen, None)
        if muster.limit is not None and (excess := muster.points - muster.limit) > 0:
            message = (
                f"This {muster.army.game.roster} costs {counted(muster.points, 'point')}, {excess} over its limit of "
                f"{muster.limit}. Drop {counted(excess, 'point')} of models or wargear."
            )
            muster.problems.append(Problem(limit.key, "points", message, excess=excess))
