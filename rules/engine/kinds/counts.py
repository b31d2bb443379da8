"""Rules that count something, and hold the count against a limit."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Literal, Self

from pydantic import model_validator

from rules.engine.fielded import ResolvedMember
from rules.engine.fields import Code, Message, Whole
from rules.engine.kinds.base import BaseRule, Limit, RosterTally
from rules.engine.kinds.tallies import Condition
from rules.engine.kinds.tallies import Shift as Shift
from rules.engine.kinds.tallies import Tally as Tally
from rules.engine.packs import by_pack, pack_of
from rules.engine.sheet import Gauge, Problem
from rules.engine.wording import counted, fill, listed

_PLAIN_OVER = "{list} may have {max} at most; you have {count}. Drop {excess}."
_PLAIN_UNDER = "{list} need at least {min}; you have {count}. Add {excess}."


class CountRule(BaseRule, Tally):
    kind: Literal["count"]
    code: Code
    per: Literal["roster", "member", "model-type", "loadout", "item"] = "roster"
    when: Condition | None = None
    times: str = ""  # another limit, whose maximum multiplies this one's
    shift: Shift | None = None
    ceiling: Whole | None = None  # that no shift can pass
    gauge: Literal["always", "when-used", "never"] = "never"
    over: Message = _PLAIN_OVER
    under: Message = _PLAIN_UNDER

    @model_validator(mode="after")
    def _a_condition_sees_the_roster(self) -> Self:
        if self.when and self.acts_at("check_member"):
            raise ValueError("`when` cannot go with `per: member`")
        return self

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
        if limit.max != 1 or self.when:
            return False
        names_models = self.per == "roster" and self.of == "models" and self.who and not (self.having or self.shift)
        return self.per in ("model-type", "loadout") or bool(names_models)

    def check_member(self, limit: Limit, member: ResolvedMember) -> None:
        count = self.total([member])
        breach = self._breach(count, limit.min, limit.max)
        if not breach:
            return
        held = self.held(member) if self.having or self.of == "items" else []
        if self.having and not held and not limit.min:
            return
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
        message = self._message(template, values)
        member.fault(limit.key, self.code, message, excess=excess, short=template is self.under)

    def gear_in_view(self) -> frozenset[str] | None:
        messages = self.over + self.under + (self.shift.message if self.shift else "")
        if self.per in ("loadout", "item") or "{item" in messages:
            return None
        labels: set[str] = set()
        for tally in (self, self.when, self.shift):
            if tally is None:
                continue
            if not tally.having and tally.of in ("items", "copies", "different-items"):
                return None
            labels.update(tally.having)
        return frozenset(labels)

    def check_roster(self, limit: Limit, muster: RosterTally) -> None:
        if self.when and not self.when.holds(muster):
            return
        members = self.among(muster.candidates(self))
        if not members and not limit.min and self.gauge != "always":
            return
        most, other = self._maximum(limit, muster)
        least = most if self.shift and limit.min == limit.max else limit.min  # An exact count stays exact.
        if most is not None and self.moves_with_losses:
            most = max(most, self.total([resolved for resolved in members if resolved.member.spared]))
        for subject, group in self._groups(members).items():
            count = sum(resolved.member.count for resolved in group) if self.per == "item" else self.total(group)
            weights = _weights(group) if self.of == "selections" else ""
            if self.gauge != "never" and self.per != "member" and (count or muster.army.in_play(limit)):
                is_total = self.of == muster.army.book.total and not (self.who or self.role or self.having)
                gauge = Gauge(limit.key, self.name, count, least, most, limit.origin, weights, is_total)
                muster.gauges.append(gauge)
            breach = self._breach(count, least, most)
            if breach:
                template, excess = breach
                if template is self.over and self.shift and other > self.shift.beyond:
                    template = self.shift.message or template
                values = {
                    "list": muster.army.name,
                    "member": self._name_of(group),
                    "item": self._item_of(subject, group),
                    "weights": f"; {weights}" if weights else "",
                    "count": count,
                    "min": least,
                    "max": most,
                    "excess": excess,
                    "other": other,
                }
                culprit = group[0].member.id if self._sizes_packs else self._culprit(group, most)
                message = self._message(template, values)
                short = template is self.under
                muster.problems.append(Problem(limit.key, self.code, message, culprit, subject, excess, short))

    def _message(self, template: str, values: Mapping[str, object]) -> str:
        """Fill the template. The plain ones do not say what is counted, so they follow the limit's name."""
        message = fill(template, values)
        return f"{self.name}: {message}" if template in (_PLAIN_OVER, _PLAIN_UNDER) else message

    def _name_of(self, group: list[ResolvedMember]) -> str:
        if not group:
            return ""
        return group[0].name if self._sizes_packs else group[-1].datasheet.model.name

    def _item_of(self, subject: str, group: list[ResolvedMember]) -> str:
        """Return the name of what a group holds: the item that it is counted by, or else its last member's."""
        if self.per == "item":
            return subject
        return listed(_loadout(group[-1])) if group else ""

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
        other = self.shift.count_in(tally)
        most = max(0, most + self.shift.distance(other))
        if self.ceiling is not None:
            most = min(most, self.ceiling)
        return most, other

    def _groups(self, members: list[ResolvedMember]) -> dict[str, list[ResolvedMember]]:
        if self.per == "roster":
            return {"": members}
        if self._sizes_packs:
            return {_pack_subject(pack): pack for pack in by_pack(members)}
        groups = defaultdict(list)
        if self.per == "item":
            for member in members:
                for name in dict.fromkeys(held.line.name for held in self.held(member)):
                    groups[name].append(member)
            return groups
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
    """Return the names of what the member bought. Where it has loadouts, its other choices are no part of one."""
    bought = [held.line for held in member.holdings if held.line.source == "bought"]
    loadouts = member.datasheet.model.loadouts
    if loadouts:
        bought = [line for line in bought if any(line.key in loadout for loadout in loadouts)]
    return list(dict.fromkeys(line.name for line in bought))


def _weights(members: list[ResolvedMember]) -> str:
    """Return a note on the model types that take half a selection, or more than one."""
    unusual = {}
    for member in members:
        model = member.datasheet.model
        if model.half or model.weight > 1:
            unusual[model.name] = "half" if model.half else str(model.weight)
    weights = set(unusual.values())
    if len(unusual) > 1 and len(weights) == 1:
        names = listed(f"the {name}" for name in unusual)
        return f"{names} take {weights.pop()} each"
    return listed(f"the {name} takes {weight}" for name, weight in unusual.items())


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
