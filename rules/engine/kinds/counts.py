"""Rules that count something, and hold the count against a limit."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from rules.engine.fielded import Holding, ResolvedMember
from rules.engine.fields import Code, Message, Whole
from rules.engine.kinds.base import BaseRule, Limit, RosterTally, Selector
from rules.engine.packs import by_pack, pack_of
from rules.engine.sheet import Gauge, Problem
from rules.engine.wording import counted, fill, listed


class Tally(Selector):
    of: Literal["models", "packs", "size", "selections", "items", "different-items", "different-tags"] = "models"

    def among(self, members: Sequence[ResolvedMember]) -> list[ResolvedMember]:
        """Return the members that this selects."""
        who, having, role, unless = self.who, self.having, self.role, self.unless  # read once, for speed
        selected = []
        for member in members:
            datasheet = member.datasheet
            if role and datasheet.role not in role:
                continue
            if who and datasheet.labels.isdisjoint(who):
                continue
            if having and (member.labels.isdisjoint(having) or not self.held(member)):
                continue
            if unless and not datasheet.labels.isdisjoint(unless):
                continue
            # A model that the list does not offer is one problem: it has a size and a role, but is under no other cap.
            if datasheet.offered or role or not (who or having):
                selected.append(member)
        return selected

    def total(self, members: Sequence[ResolvedMember]) -> int:
        """Return the count over members that `among` has picked."""
        match self.of:
            case "models":
                return sum(resolved.member.count for resolved in members)
            case "size":
                return sum(resolved.size for resolved in members)
            case "selections":
                return sum(resolved.member.count * resolved.datasheet.model.weight for resolved in members)
            case "packs":
                packs = by_pack([resolved for resolved in members if resolved.datasheet.role == "pack"])
                # Upgraded models stand for one Pack, but only where there is no other.
                return len(packs) or min(len(members), 1)
            case "items":
                return sum(held.item.weight if held.item else 1 for held in self._held_by_all(members))
            case "different-items":
                return len({held.line.key for held in self._held_by_all(members)})
            case "different-tags":
                tags: set[str] = set()
                for resolved in members:
                    tags |= resolved.datasheet.labels.intersection(self.who)
                return len(tags)

    def _held_by_all(self, members: Sequence[ResolvedMember]) -> list[Holding]:
        holdings = []
        for member in members:
            holdings += self.held(member)
        return holdings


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
        return moment == ("check_member" if self.per == "member" and not self._sizes_packs else "check_roster")

    @property
    def _sizes_packs(self) -> bool:
        """Whether it limits the models in one Pack, which injuries may have split into several members."""
        return self.per == "member" and self.of == "models" and not self.having

    @property
    def moves_with_losses(self) -> bool:
        """Whether it is a cap on Packs that the loss of another member can lower."""
        return self.of == "packs" and self.shift is not None

    def allows_only_one(self, limit: Limit) -> bool:
        return self.per in ("model-type", "loadout") and limit.max == 1

    def check_member(self, limit: Limit, member: ResolvedMember) -> None:
        held = self.held(member) if self.having or self.of == "items" else []
        if self.having and not held and not limit.min:
            return
        count = self.total([member])
        breach = self._breach(count, limit.min, limit.max)
        if breach:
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
        if most is not None and self.moves_with_losses:
            most = max(most, self.total([resolved for resolved in members if resolved.member.spared]))
        for subject, group in self._groups(members).items():
            count = self.total(group)
            weights = _weights(group) if self.of == "selections" else ""
            if self.gauge != "never" and self.per != "member" and (count or muster.army.in_play(limit)):
                is_total = self.of == muster.army.book.total and not (self.who or self.role or self.having)
                gauge = Gauge(limit.key, self.name, count, limit.min, most, limit.origin, weights, is_total)
                muster.gauges.append(gauge)
            breach = self._breach(count, limit.min, most)
            if breach:
                template, excess = breach
                if template is self.over and self.shift and other > self.shift.beyond:
                    template = self.shift.message or template
                values = {
                    "list": muster.army.name,
                    "member": self._name_of(group),
                    "item": listed(_loadout(group[-1])) if group else "",
                    "weights": f"; {weights}" if weights else "",
                    "count": count,
                    "min": limit.min,
                    "max": most,
                    "excess": excess,
                    "other": other,
                }
                culprit = group[0].member.id if self._sizes_packs else self._culprit(group, most)
                muster.problems.append(Problem(limit.key, self.code, fill(template, values), culprit, subject, excess))

    def _name_of(self, group: list[ResolvedMember]) -> str:
        if not group:
            return ""
        return group[0].name if self._sizes_packs else group[-1].datasheet.model.name

    def _breach(self, count: int, least: int | None, most: int | None) -> tuple[str, int] | None:
        """Return the message template and the excess, if the count is out of bounds."""
        if most is not None and count > most:
            return self.over, count - most
        if least is not None and count < least:
            return self.under, least - count
        return None

    def _maximum(self, limit: Limit, tally: RosterTally) -> tuple[int | None, int]:
        """Return the limit's maximum for this roster, and the other count that shifted it."""
        most = tally.army.maximum(limit)
        if most is None or not self.shift:
            return most, 0
        other = self.shift.total(self.shift.among(tally.members))
        most = max(0, most + self.shift.by * max(0, other - self.shift.beyond))
        if self.ceiling is not None:
            most = min(most, self.ceiling)
        return most, other

    def _groups(self, members: list[ResolvedMember]) -> dict[str, list[ResolvedMember]]:
        if self.per == "roster":
            return {"": members}
        if self._sizes_packs:
            return {_pack_subject(pack): pack for pack in by_pack(members)}
        groups = defaultdict(list)
        for member in members:
            loadout = sorted(_loadout(member)) if self.per == "loadout" else []
            if loadout or self.per == "model-type":
                groups["+".join([member.datasheet.model.key, *loadout])].append(member)
        return groups

    def _culprit(self, members: list[ResolvedMember], most: int | None) -> str | None:
        """Return the id of the member who takes the count past its limit. A limit on everyone blames nobody."""
        if most is None or "team" in self.role or not (self.who or self.role or self.having):
            return None
        for number, resolved in enumerate(members, 1):
            if self.total(members[:number]) > most:
                return resolved.member.id
        return None


def _pack_subject(pack: list[ResolvedMember]) -> str:
    """Return what a Pack's problem is about. It outlasts a split, so that an exception for the Pack still holds."""
    first = pack[0]
    return f"{pack_of(first.member) if first.datasheet.role == 'pack' else first.member.id}:"


def _loadout(member: ResolvedMember) -> list[str]:
    return list(dict.fromkeys(held.line.name for held in member.holdings if held.line.source == "bought"))


def _weights(members: list[ResolvedMember]) -> str:
    """Return a note on the model types that take more than one selection."""
    heavy = {}
    for member in members:
        model = member.datasheet.model
        if model.weight > 1:
            heavy[model.name] = model.weight
    weights = set(heavy.values())
    if len(heavy) > 1 and len(weights) == 1:
        names = listed(f"the {name}" for name in heavy)
        return f"{names} take {weights.pop()} each"
    return listed(f"the {name} takes {weight}" for name, weight in heavy.items())


class PointsRule(BaseRule):
    """The roster's points limit. The limit's maximum is the default, which the player may change."""

    kind: Literal["points"]

    def check_roster(self, limit: Limit, muster: RosterTally) -> None:
        if muster.chosen_limit is None:
            muster.limit = limit.max
            muster.limit_origin = limit.origin
        else:
            muster.limit = muster.chosen_limit
            muster.limit_origin = None
        if muster.limit is not None and muster.points > muster.limit:
            excess = muster.points - muster.limit
            message = (
                f"This {muster.army.game.roster} costs {counted(muster.points, 'point')}, {excess} over its limit of "
                f"{muster.limit}. Drop {counted(excess, 'point')} of models or wargear."
            )
            muster.problems.append(Problem(limit.key, "points", message, excess=excess))
