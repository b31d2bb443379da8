"""The one function that gives a verdict."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, field, replace

from rules.engine.army import ArmyList
from rules.engine.catalogue import Catalogue
from rules.engine.diff import Change, changes
from rules.engine.fielded import ResolvedMember, selections
from rules.engine.fields import Origin
from rules.engine.injuries import own_write_ins
from rules.engine.kinds.base import RosterTally
from rules.engine.kinds.ranks import CommandRule
from rules.engine.members import resolve
from rules.engine.pool import Pool
from rules.engine.roster import TEAM, Member, Roster
from rules.engine.roster_limits import check_limits
from rules.engine.sheet import Card, CardLine, Companion, Problem, Reminder, Sheet, Term
from rules.engine.supplements import why_closed
from rules.engine.terms import NO_TERMS, Terms

ROLE_TITLES = {"leader": "Leader", "upgraded": "Upgraded"}


def judge(catalogue: Catalogue, roster: Roster, terms: Terms = NO_TERMS) -> Sheet:
    """Return the roster's sheet: its cards, totals and problems under these terms."""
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
    reserves: Sequence[ResolvedMember] = ()  # which no limit sees
    _reusable: dict[int, ResolvedMember] | None = field(default=None, init=False, repr=False, compare=False)

    @classmethod
    def of(cls, catalogue: Catalogue, roster: Roster, terms: Terms = NO_TERMS) -> "JudgedRoster":
        army = terms.catalogue(catalogue).army(roster.army_list)
        return cls._build(army, roster, terms)

    def after_edit(self, roster: Roster) -> "JudgedRoster":
        """Judge an edited roster, resolving again only the members that changed."""
        if roster is self.roster:
            return self
        # The team's equipment can grant things to any member, so a change to it leaves nothing to reuse.
        earlier = self if roster.equipment == self.roster.equipment else None
        return self._build(self.army, roster, self.terms, earlier)

    again = after_edit  # its released name

    @classmethod
    def _build(
        cls, army: ArmyList, roster: Roster, terms: Terms, earlier: "JudgedRoster | None" = None
    ) -> "JudgedRoster":
        def resolve_under_terms(member: Member, equipment: Set[str] = frozenset()) -> ResolvedMember:
            resolved = resolve(army, member, equipment)
            terms.check_member(resolved)
            return resolved

        if earlier:
            team = earlier.team
            reusable = earlier._resolved_by_identity()
        else:
            team = resolve_under_terms(Member(id=TEAM, model=TEAM, items=roster.equipment))
            reusable = {}
        members = [reusable.get(id(member)) or resolve_under_terms(member, team.labels) for member in roster.members]
        if army.book.total == "selections":
            points = selections(members)
        else:
            points = team.points + sum(member.points for member in members)
        chosen_limit = roster.limit if terms.limit is None else terms.limit
        tally = RosterTally(army, team, members, chosen_limit, points)
        if army.entry.retired:
            tally.problems.append(_retired_list(army))
        terms.check_roster(tally)
        check_limits(tally, earlier.muster if earlier else None, has_pool=bool(terms.pool))
        judged = cls(army, roster, terms, team, members, tally, earlier.veterans if earlier else None)
        judged.reserves = [reusable.get(id(member)) or resolve(army, member) for member in roster.reserves]
        if terms.pool:
            judged._check_pool(terms.pool)
        return judged

    def _resolved_by_identity(self) -> dict[int, ResolvedMember]:
        """Return the resolved members by the `id()` of their choices. An edit keeps those of the others."""
        if self._reusable is None:
            self._reusable = {id(resolved.member): resolved for resolved in (*self.members, *self.reserves)}
        return self._reusable

    def _check_pool(self, pool: Pool) -> None:
        """Find what has changed since the pool's veterans, and check that the pool pays for it."""
        if self.veterans is None:
            judged = self._build(self.army.catalogue.army(pool.veterans.army_list), pool.veterans, NO_TERMS)
            self.veterans = judged, replace(judged.sheet(), limit=None)
        veterans, veterans_sheet = self.veterans
        self.changes = changes(veterans_sheet, self.sheet())
        pool.check(self.muster, veterans.members, self.changes)
        self.terms.check_changes(self.muster, self.changes)

    def fielded(self, member_id: str) -> ResolvedMember | None:
        """Return the resolved member, or the team, with this id."""
        for resolved in (*self.members, self.team):
            if resolved.member.id == member_id:
                return resolved
        return None

    @property
    def problems(self) -> list[Problem]:
        found = self._breaches()
        if not self.terms.waived:
            return found
        return [problem for problem in found if not self.terms.waives(problem)]

    @property
    def waived(self) -> list[Problem]:
        return [problem for problem in self._breaches() if self.terms.waives(problem)]

    def _breaches(self) -> list[Problem]:
        """Return every problem, waived or not."""
        found = self.muster.problems + self.team.problems
        for resolved in self.members:
            found += resolved.problems
        return found

    def worse_than(self, other: "JudgedRoster") -> list[Problem]:
        """Return the problems that the other roster lacks, or has with a smaller excess."""
        before = {problem.breach: problem.excess for problem in other.problems}
        return [problem for problem in self.problems if problem.excess > before.get(problem.breach, 0)]

    def sheet(self) -> Sheet:
        army = self.army
        tally = self.muster
        problems = self.problems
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
            cards=tuple(_card(army, member, problems, tally.reminders) for member in self.members),
            takes_equipment=bool(self.team.datasheet.offers),
            equipment=_lines(self.team),
            problems=tuple(problems),
            waived=tuple(self.waived),
            terms=self.terms.label,
            pool=self.terms.pool.balance if self.terms.pool else None,
            benched=self.terms.benched,
            reminders=tuple(tally.reminders),
            reserves=tuple(_card(army, member, (), ()) for member in self.reserves),
            takes_choices=any("choice" in offer.labels for offer in self.team.datasheet.offers.values()),
            supplements=self.supplements_used(),
        )

    def supplements_used(self) -> tuple[str, ...]:
        """Return the names of the supplements that the roster's list, models or purchases come from."""
        supplements = self.army.catalogue.supplements
        if not supplements:
            return ()
        books = {self.army.book.key}
        for resolved in (self.team, *self.members):
            books.update(resolved.books_used())
        return tuple(book.name for book in supplements if book.key in books)


def _retired_list(army: ArmyList) -> Problem:
    reason = why_closed(army.catalogue, army.name, army.book.key) or f"The {army.name} list is retired."
    message = f"{reason} Keep this {army.game.roster} as it is, or start one from another list."
    return Problem("retired-list", "not-offered", message)


def _card(army: ArmyList, resolved: ResolvedMember, problems: Sequence[Problem], reminders: Sequence[Reminder]) -> Card:
    member = resolved.member
    datasheet = resolved.datasheet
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
        lines=_lines(resolved),
        companions=_companions(army, resolved),
        write_ins=own_write_ins(member),
        level=member.level,
        raises=member.raises,
        parent=member.parent,
        pack=member.pack,
        spared=member.spared,
        has_choices=datasheet.has_choices,
        reminders=tuple(each.message for each in reminders if each.member == member.id) if reminders else (),
        half=model.half and army.book.total == "selections",
        command=_command(army, member.command) if member.command else None,
        keywords=model.keywords,
        base=model.base,
        notes=member.notes,
        problems=tuple(problem for problem in problems if problem.member == member.id) if problems else (),
    )


def _profile_origin(resolved: ResolvedMember) -> Origin | None:
    """Return the profile's origin. One that is made from two model types takes the less certain origin."""
    own = resolved.datasheet.model.profile_origin
    becomes = resolved.datasheet.becomes
    if becomes and (own == "book" or becomes.profile_origin == "house"):
        return becomes.profile_origin
    return own


def _lines(resolved: ResolvedMember) -> tuple[CardLine, ...]:
    held = [holding.line for holding in resolved.holdings]
    return tuple(held + resolved.refused)


def _companions(army: ArmyList, resolved: ResolvedMember) -> tuple[Companion, ...]:
    counts: dict[str, int] = {}
    for held in resolved.holdings:
        if held.item and held.item.companion:
            counts[held.item.companion] = counts.get(held.item.companion, 0) + 1
    companions = []
    for key, count in counts.items():
        datasheet = army.datasheet(key)
        companions.append(Companion(datasheet.model.name, count, datasheet.figures, datasheet.model.profile_origin))
    return tuple(companions)


def _command(army: ArmyList, command: str) -> Term:
    for _, rule in army.of_kind(CommandRule):
        if rule.command == command:
            return Term(rule.name, rule.text)
    return Term(command.capitalize(), "")


# Released names, kept for programs that use them.
Hearing = JudgedRoster
