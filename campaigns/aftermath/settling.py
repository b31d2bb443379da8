"""What the fates of its members do to a warband."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from pydantic import ValidationError

from campaigns.aftermath import changes
from campaigns.aftermath.telling import Fate, FateError, Injury, must_make_sense
from campaigns.aftermath.warband import Warband
from campaigns.models.battles import Outcome
from rosters.edits import EditError
from rosters.edits.base import refusal
from rosters.edits.members import Upgrade
from rosters.edits.records import LearnPower, LearnSkill, Raise
from rosters.edits.wargear import Drop
from rules.engine import packs
from rules.engine.army import ArmyList
from rules.engine.errors import RefusedError
from rules.engine.fielded import ResolvedMember
from rules.engine.judge import JudgedRoster
from rules.engine.kinds.counts import CountRule
from rules.engine.names import fold
from rules.engine.roster import Member, Roster
from rules.engine.wording import counted

Kind = Outcome.Kind


class Aftermath:
    """Changes a warband one step at a time. Each gain is judged on top of all that came before it."""

    def __init__(self, hearing: JudgedRoster, draft: Roster | None = None) -> None:
        self.hearing = hearing
        self.army = hearing.army
        self.warband = Warband(hearing.roster, draft or Roster(army_list=hearing.roster.army_list))
        self.outcomes: list[Outcome] = []
        self.advanced: list[str] = []  # the ids of those in line who took an advance

    def settle(self, fates: Mapping[str, Fate], line: Sequence[ResolvedMember], advances: int, promotion: str) -> None:
        """Apply the deaths, then the advances, the promotion and the injuries.

        The first `advances` survivors of `line` advance. `promotion` is "MEMBER:MODEL", or blank.
        """
        living = [
            resolved for resolved in self.hearing.members if fates[resolved.member.id].dead < resolved.member.count
        ]
        survivors = {}
        for resolved in line:
            parts = [part.member.id for part in whole_pack(self.hearing, resolved) if part in living]
            if parts:
                survivors[resolved.member.id] = parts
        advancing = self.advanced = list(survivors)[:advances]
        for resolved in self.hearing.members:
            id_ = resolved.member.id
            must_make_sense(resolved, fates[id_], due=id_ in advancing, survives=id_ in survivors or resolved in living)
        split_off: dict[str, list[str]] = {id_: [] for id_ in fates}
        try:
            self.warband.draft, rejoined = packs.before_rejoining(self.warband.veterans, self.warband.draft)
            for resolved in self.hearing.members:
                self.bury(resolved, fates[resolved.member.id])
            for id_ in advancing:
                split_off[survivors[id_][0]].append(self._advance_pack(id_, survivors[id_], fates[id_]))
            if promotion:
                heir, _, leader = promotion.rpartition(":")
                if not any(heir in parts for parts in survivors.values()):
                    raise RefusedError("The model that you would promote has died. Choose a survivor.")
                split_off[heir].append(self.promote(heir, leader))
            for id_, fate in fates.items():
                self.injure(id_, fate.injuries, [other for other in split_off[id_] if other != id_])
            self._spare_packs()
            self.warband.draft = packs.rejoining(self.warband.draft, rejoined)
        except ValidationError as error:
            raise RefusedError(str(refusal(error))) from None

    def _advance_pack(self, in_line: str, parts: Sequence[str], fate: Fate) -> str:
        """Give one advance to all the living parts of a Pack, and return the id of the first to take it."""
        first, *rest = parts
        try:
            taker = self.advance(first, fate.advance, fate.detail)
        except FateError as error:
            raise FateError(in_line, str(error)) from None
        if fate.advance == "mould":
            return taker
        shared = False
        for part in rest:
            trial = Aftermath(self.hearing)
            trial.warband = replace(self.warband)
            with suppress(FateError):  # This part is at its maximum already.
                trial.advance(part, fate.advance, fate.detail)
                self.warband = trial.warband
                shared = True
        if shared:
            self.outcomes[-1].text += ", shared with the injured of that Pack"
        return taker

    def _spare_packs(self) -> None:
        """Let the Packs stay that the battle has put over a cap. Any that were over it before still are."""
        after = self.hearing.after_edit(self.warband.veterans)
        for limit, rule in self.army.of_kind(CountRule):
            was_over = _excess(self.hearing, limit.key)
            if not rule.moves_with_losses or _excess(after, limit.key) <= was_over:
                continue
            capped = rule.among(after.members)
            in_packs = packs.by_pack([resolved for resolved in capped if resolved.datasheet.role == "pack"])
            staying = in_packs or [capped]
            for pack in staying[: len(staying) - was_over]:
                for resolved in pack:
                    self.warband.alter(resolved.member.id, changes.spared)

    def bury(self, fielded: ResolvedMember, fate: Fate) -> None:
        """Remove the member's dead models and companions."""
        id_, count = fielded.member.id, fielded.member.count
        for item, dead in fate.dead_companions.items():
            for _ in range(dead):
                self.warband.alter(id_, partial(Drop(member=id_, item=item).change, army=self.army))
            if dead:
                companion = self.army.catalogue.entries.items[item].name
                self._tell(Kind.DEATH, id_, f"{fielded.name} lost {counted(dead, companion)}")
        if fate.dead:
            self.warband.bury(id_, fate.dead)
            who = fielded.name if count == 1 else f"{fate.dead} of {count} × {fielded.name}"
            self._tell(Kind.DEATH, id_, f"{who} {'died' if fielded.figures else 'was destroyed'}")

    def advance(self, id_: str, advance: str, detail: str) -> str:
        """Give a member an advance. Return the id of whoever took it, which is new if a model has left its Pack."""
        army = self.army
        name = self._name(id_)
        before = self.warband.veterans
        kind, _, key = advance.partition(":")
        count = self.warband.veteran(id_).count
        who = name if count == 1 else f"{count} × {name}"
        taker = self.warband.single_out(id_) if kind == "mould" else id_

        def change(member: Member) -> Member:
            """Apply the advance to the veteran, or to its draft, which may have the skill or power already."""
            drafted = self.warband.veteran(taker) is not veteran
            match kind:
                case "raise":
                    return Raise(member=taker, stat=key, by=1).change(member, army)
                case "skill" if not (drafted and any(fold(skill.name) == fold(detail) for skill in member.skills)):
                    return LearnSkill(member=taker, category=key, name=detail).change(member, army)
                case "power" if not (drafted and key in member.powers):
                    return LearnPower(member=taker, power=key).change(member, army)
                case "mould":
                    return Upgrade(member=taker).change(member.but(count=1), army)[0].but(count=member.count)
                case "other":
                    return changes.noted(member, f"Advance: {detail}")
            return member

        veteran = self.warband.veteran(taker)
        try:
            self.warband.alter(taker, change)
        except EditError as error:
            raise FateError(id_, str(error)) from None
        if objection := self._objection(before):
            raise FateError(id_, f"{name} cannot take that advance, so roll again. If it did: {objection}")
        if kind == "mould" and taker != id_:
            who = f"One model of {name}"
        self._tell(Kind.ADVANCE, taker, f"{who} {_advance_in_words(army, advance, detail)}")
        return taker

    def promote(self, id_: str, leader: str) -> str:
        """Make one model of the member the Leader, and return its id."""
        name = self._name(id_)
        before = self.warband.veterans
        if any(self.army.datasheet(member.model).role == "leader" for member in before.members):
            raise RefusedError("Your Leader lives, so nobody can be promoted. Mark the death, or promote nobody.")
        heir = self.warband.single_out(id_)
        had = self.warband.veteran(heir).items
        self.warband.alter(heir, partial(changes.promoted, army=self.army, leader=leader))
        if objection := self._objection(before):
            raise RefusedError(f"{name} cannot be promoted. If it were: {objection}")
        self.warband.put_first(heir)
        items = self.army.catalogue.entries.items
        kept = self.warband.veteran(heir).items
        lost = ", ".join(items[choice.item].name for choice in had if choice not in kept)
        who = name if heir == id_ else f"One model of {name}"
        text = f"{who} was promoted to {self.army.models[leader].name}"
        if lost:
            text += f", giving up {lost}"
        self._tell(Kind.PROMOTION, heir, text)
        return heir

    def injure(self, id_: str, injuries: Sequence[Injury], apart: Sequence[str]) -> None:
        """Give each injury to a model of its own. Those `apart` have just left the Pack, and are hurt last."""
        if not injuries:
            return
        member = self.warband.veteran(id_)
        still_in = member.count
        pack = packs.pack_of(member) if self.army.datasheet(member.model, member.upgraded).role == "pack" else ""
        for index, injury in enumerate(injuries):
            victim = self.warband.single_out(id_) if index < still_in else apart[index - still_in]
            name = f"One model of {self._name(id_)}" if still_in > 1 and index < still_in else self._name(victim)
            if injury.lasts or (still_in > 1 and index < still_in):
                hurt = partial(changes.injured, injury=injury.name, lowers=injury.lowers)
                self.warband.alter(victim, partial(hurt, pack=pack if index < still_in else ""))
                loss = f" (−1 {injury.lowers})" if injury.lowers else ""
                self._tell(Kind.INJURY, victim, f"{name} suffered {injury.name}{loss}")
            if injury.benches:
                self._tell(Kind.BENCHED, victim, f"{name} misses the next battle")

    def _objection(self, before: Roster) -> str:
        """Return a problem that the veterans have gained since `before`, or "".

        Points never count, as gains are free. Nor does a cap on Packs that the change has lowered.
        """
        lowered = [limit.key for limit, rule in self.army.of_kind(CountRule) if rule.moves_with_losses]
        worse = self.hearing.after_edit(self.warband.veterans).worse_than(self.hearing.after_edit(before))
        for problem in worse:
            if problem.code != "points" and problem.rule not in lowered:
                return problem.message
        return ""

    def _name(self, id_: str) -> str:
        member = self.warband.veteran(id_)
        return member.name or self.army.datasheet(member.model).model.name

    def _tell(self, kind: Outcome.Kind, member: str, text: str) -> None:
        self.outcomes.append(Outcome(kind=kind, member=member, text=text))


def _advance_in_words(army: ArmyList, advance: str, detail: str) -> str:
    kind, _, key = advance.partition(":")
    match kind:
        case "raise":
            return f"gained +1 {key}"
        case "skill":
            return f"learned {detail}"
        case "power":
            return f"learned {army.powers[key].name}"
        case "mould":
            return "Broke the Mould"
    return f"advanced: {detail}"


def whole_pack(judged: JudgedRoster, resolved: ResolvedMember) -> list[ResolvedMember]:
    """Return a member in line for an advance, and then those that injuries have split from it."""
    for pack in packs.by_pack(judged.members):
        if pack[0].member.id == resolved.member.id:
            return pack
    return [resolved]


def _excess(judged: JudgedRoster, limit_key: str) -> int:
    """Return how far the roster is over a limit, whatever exceptions it has."""
    return sum(problem.excess for problem in judged.muster.problems if problem.rule == limit_key)
