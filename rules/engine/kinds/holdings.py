"""Rules about what one member may hold together, and what comes or goes with it."""

from typing import Annotated, Literal

from rules.engine.fielded import ResolvedMember
from rules.engine.fields import Code, HoldingLabels, Message, Ref, Source
from rules.engine.kinds.base import BaseRule, Limit
from rules.engine.wording import fill, listed


class NeedsRule(BaseRule):
    """Whatever is selected needs one of `needs`, which the model type's own tags can supply."""

    kind: Literal["needs"]
    code: Code = "needs"
    needs: HoldingLabels
    message: Message

    def check_member(self, limit: Limit, member: ResolvedMember) -> None:
        if member.labels.isdisjoint(self.needs):
            for held in self.held(member):
                message = fill(self.message, {"member": member.name, "item": held.line.name})
                member.fault(limit.key, self.code, message, held.line.key)


class ExcludesRule(BaseRule):
    """A selected member may hold none of `excludes`, save those in `but`."""

    kind: Literal["excludes"]
    code: Code = "conflict"
    excludes: HoldingLabels
    but: HoldingLabels = ()
    excluded_source: tuple[Source, ...] = ()
    message: Message

    def check_member(self, limit: Limit, member: ResolvedMember) -> None:
        if member.labels.isdisjoint(self.excludes):
            return
        causes = self.held(member) if self.having else []
        if self.having and not causes:
            return
        for held in member.holdings:
            line = held.line
            if held.labels.isdisjoint(self.excludes) or not held.labels.isdisjoint(self.but):
                continue
            if not self.excluded_source or line.source in self.excluded_source:
                other = listed(dict.fromkeys(cause.line.name for cause in causes))
                message = fill(self.message, {"member": member.name, "item": line.name, "other": other})
                member.fault(limit.key, self.code, message, line.key)


class GrantRule(BaseRule):
    """A selected member gains `grants`. Here `having` also looks at the team's equipment."""

    kind: Literal["grant"]
    grants: Annotated[tuple[str, ...], Ref(("items", "skills"))]

    def equip(self, limit: Limit, member: ResolvedMember) -> None:
        if self.having and member.labels.isdisjoint(self.having):
            return
        from_team = self._needs_the_team(member)
        already_held = len(member.holdings)
        member.datasheet.grant(member, self.grants)
        if from_team:
            member.holdings[already_held:] = [held.but(from_team=True) for held in member.holdings[already_held:]]

    def _needs_the_team(self, member: ResolvedMember) -> bool:
        """Tell whether the member meets `having` only through the team's equipment."""
        if not self.having or not member.datasheet.labels.isdisjoint(self.having):
            return False
        return all(held.labels.isdisjoint(self.having) for held in member.holdings)


class KitRule(BaseRule):
    """Holding what is selected takes away, or makes unusable, part of the standard kit."""

    kind: Literal["kit"]
    effect: Literal["replaces", "disables"]
    kit: HoldingLabels
    but: HoldingLabels = ()

    def equip(self, limit: Limit, member: ResolvedMember) -> None:
        if not self.held(member):
            return
        kept = []
        for held in member.holdings:
            if held.line.source != "kit" or held.labels.isdisjoint(self.kit) or not held.labels.isdisjoint(self.but):
                kept.append(held)
            elif self.effect == "disables":
                kept.append(held.but(state="unusable"))
        member.holdings = kept
