"""The one function that gives a verdict."""

from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass, replace

from rules.engine.army import ArmyList
from rules.engine.catalogue import Catalogue
from rules.engine.diff import Change, changes
from rules.engine.fielded import ResolvedMember
from rules.engine.fields import Origin
from rules.engine.kinds.base import RosterTally
from rules.engine.kinds.counts import PointsRule
from rules.engine.kinds.ranks import CommandRule
from rules.engine.members import resolve
from rules.engine.pool import Pool
from rules.engine.roster import TEAM, Member, Roster
from rules.engine.sheet import Card, Companion, Problem, Sheet, Term
from rules.engine.terms import NO_TERMS, Terms

ROLE_TITLES = {"leader": "Leader", "upgraded": "Upgraded"}


def judge(catalogue: Catalogue, roster: Roster, terms: Terms = NO_TERMS) -> Sheet:
    return JudgedRoster.of(catalogue, roster, terms).sheet()


@dataclass(slots=True)
class JudgedRoster:
    """A roster with every member resolved, so that a change to one can be tried cheaply."""

    army: ArmyList
    roster: Roster
    terms: Terms
    team: ResolvedMember
    members: list[ResolvedMember]
    muster: RosterTally
    veterans: "tuple[JudgedRoster, Sheet] | None" = None
    changes: Sequence[Change] = ()  # from the veterans, where there is a pool

    @classmethod
    def of(cls, catalogue: Catalogue, roster: Roster, terms: Terms = NO_TERMS) -> "JudgedRoster":
        return cls._hold(terms.catalogue(catalogue).army(roster.army_list), roster, terms)

    def after_edit(self, roster: Roster) -> "JudgedRoster":
        """The hearing of an edited roster. Only the members that changed are resolved again."""
        return self._hold(self.army, roster, self.terms, self if roster.equipment == self.roster.equipment else None)

    again = after_edit  # its released name

    @classmethod
    def _hold(
        cls, army: ArmyList, roster: Roster, terms: Terms, earlier: "JudgedRoster | None" = None
    ) -> "JudgedRoster":
        def resolved(member: Member, equipment: Set[str] = frozenset()) -> ResolvedMember:
            fielded = resolve(army, member, equipment)
            terms.check_member(fielded)
            return fielded

        team = earlier.team if earlier else resolved(Member(id=TEAM, model=TEAM, items=roster.equipment))
        known = {id(fielded.member): fielded for fielded in earlier.members} if earlier else {}
        members = [known.get(id(member)) or resolved(member, team.labels) for member in roster.members]
        points = team.points + sum(member.points for member in members)
        tally = RosterTally(army, team, members, roster.limit if terms.limit is None else terms.limit, points)
        terms.check_roster(tally)
        for limit in army.roster_limits:
            if not (terms.pool and isinstance(limit.rule, PointsRule)):
                limit.rule.check_roster(limit, tally)
        judged = cls(army, roster, terms, team, members, tally, earlier.veterans if earlier else None)
        if terms.pool:
            judged._draw_on(terms.pool)
        return judged

    def _draw_on(self, pool: Pool) -> None:
        if self.veterans is None:
            veterans = self._hold(self.army.catalogue.army(pool.veterans.army_list), pool.veterans, NO_TERMS)
            self.veterans = veterans, replace(veterans.sheet(), limit=None)
        self.changes = changes(self.veterans[1], self.sheet())
        pool.check(self.muster, self.veterans[0].members, self.changes)

    def fielded(self, member_id: str) -> ResolvedMember | None:
        return next((resolved for resolved in (*self.members, self.team) if resolved.member.id == member_id), None)

    @property
    def problems(self) -> list[Problem]:
        found = self._breaches()
        return [problem for problem in found if not self.terms.waives(problem)] if self.terms.waived else found

    def _breaches(self) -> list[Problem]:
        return [*self.muster.problems, *(p for resolved in (self.team, *self.members) for p in resolved.problems)]

    def worse_than(self, other: "JudgedRoster") -> list[Problem]:
        """The problems that are new here, or have grown."""
        before = {problem.id: problem.excess for problem in other.problems}
        return [problem for problem in self.problems if problem.excess > before.get(problem.id, 0)]

    def sheet(self) -> Sheet:
        army, tally, problems = self.army, self.muster, self.problems
        return Sheet(
            name=army.name_for(self.roster),
            army_list=army.key,
            list_name=army.name,
            game=army.game,
            points=tally.points,
            limit=tally.limit,
            limit_origin=tally.limit_origin,
            models=sum(member.size for member in self.members),
            gauges=tuple(tally.gauges),
            cards=tuple(_card(army, member, problems) for member in self.members),
            takes_equipment=bool(self.team.datasheet.offers),
            equipment=(*(held.line for held in self.team.holdings), *self.team.refused),
            problems=tuple(problems),
            waived=tuple(problem for problem in self._breaches() if self.terms.waives(problem)),
            terms=self.terms.label,
            pool=self.terms.pool.balance if self.terms.pool else None,
            benched=self.terms.benched,
        )


def _card(army: ArmyList, resolved: ResolvedMember, problems: Sequence[Problem]) -> Card:
    member, datasheet = resolved.member, resolved.datasheet
    model = datasheet.model
    return Card(
        id=member.id,
        name=resolved.name,
        own_name=member.name,
        model=model.key,
        model_name=model.name,
        role=datasheet.role,
        title=datasheet.becomes.name if datasheet.becomes else ROLE_TITLES.get(datasheet.role, ""),
        count=member.count,
        resizable=datasheet.stacks or member.count > 1,
        has_loadouts=bool(model.loadouts),
        each=resolved.each,
        points=resolved.points,
        model_points=datasheet.price.points,
        price_origin=datasheet.price.origin,
        profile_origin=_profile_origin(resolved),
        figures=resolved.figures,
        lines=(*[held.line for held in resolved.holdings], *resolved.refused),
        companions=_companions(army, resolved),
        write_ins=member.write_ins,
        level=member.level,
        raises=member.raises,
        parent=member.parent,
        command=_command(army, member.command) if member.command else None,
        keywords=model.keywords,
        base=model.base,
        notes=member.notes,
        problems=tuple(problem for problem in problems if problem.member == member.id) if problems else (),
    )


def _profile_origin(resolved: ResolvedMember) -> Origin | None:
    """A profile made from two is only as sure as the less sure."""
    own, becomes = resolved.datasheet.model.profile_origin, resolved.datasheet.becomes
    return becomes.profile_origin if becomes and (own == "book" or becomes.profile_origin == "house") else own


def _companions(army: ArmyList, resolved: ResolvedMember) -> tuple[Companion, ...]:
    keys = [held.item.companion for held in resolved.holdings if held.item and held.item.companion]
    if not keys:
        return ()
    sheets = [(army.datasheet(key), count) for key, count in Counter(keys).items()]
    return tuple(Companion(s.model.name, count, s.figures, s.model.profile_origin) for s, count in sheets)


def _command(army: ArmyList, command: str) -> Term:
    posts = (Term(rule.name, rule.text) for _, rule in army.of_kind(CommandRule) if rule.command == command)
    return next(posts, Term(command.capitalize(), ""))


# Released names, kept for programs that use them.
Hearing = JudgedRoster
