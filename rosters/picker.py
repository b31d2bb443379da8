"""What a player could do next, and what the judge would say of it. Each option is the real edit, tried."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rosters.edits import Edit, EditError
from rosters.edits.members import AddMember
from rosters.edits.records import Appoint, ForgetPower, LearnPower, LearnSkill, Raise, SetLevel
from rosters.edits.wargear import Buy, ChooseLoadout, Drop
from rules.engine.checks import targets
from rules.engine.datasheet import Datasheet
from rules.engine.entries import current
from rules.engine.fielded import Holding, ResolvedMember
from rules.engine.judge import JudgedRoster
from rules.engine.kinds.raises import LevelRule, RaisesRule
from rules.engine.kinds.ranks import CommandRule
from rules.engine.sheet import CardLine, Problem, Statistic, Weapon


@dataclass(slots=True)
class Attempt:
    edit: Edit
    problems: list[Problem]  # that it would cause, or worsen
    label: str = ""

    @property
    def overspend(self) -> int:
        """Shown by the price, and not as a warning: near the limit, every option would carry the same one."""
        return sum(problem.excess for problem in self.problems if problem.code == "points")

    @property
    def warnings(self) -> list[str]:
        return [problem.message for problem in self.problems if problem.code != "points"]


@dataclass(slots=True)
class Option:
    line: CardLine
    take: list[Attempt] = field(default_factory=list)
    take_for_one: Attempt | None = None
    owned: int = 0
    drop: Edit | None = None
    echoes: bool = False  # its one warning is about the same limit as an earlier option's

    @property
    def warnings(self) -> list[str]:
        warnings = dict.fromkeys(warning for attempt in self.take for warning in attempt.warnings)
        for_one = self.take_for_one.warnings if self.take_for_one else []
        whole = "If the whole Pack takes it" if self.take_for_one else "If taken"
        return [f"{whole}: {w}" for w in warnings] + [f"If just one does: {w}" for w in for_one if w not in warnings]


@dataclass(slots=True)
class Recruit:
    datasheet: Datasheet
    add: Attempt


@dataclass(slots=True)
class Alternative:
    """One of several, of which a member has just one."""

    choose: Attempt
    chosen: bool
    text: str = ""
    weapons: Sequence[Weapon] = ()


@dataclass(slots=True)
class Stepper:
    figure: Statistic
    title: str
    raised: int
    most: int | None
    up: Attempt
    down: Edit

    @property
    def warnings(self) -> list[str]:
        """Only about this statistic: what all of them share is shown once, above the steppers."""
        return [problem.message for problem in self.up.problems if problem.subject.endswith(f":{self.figure.stat}")]


def attempt(hearing: JudgedRoster, edit: Edit, label: str = "") -> Attempt:
    try:
        after = hearing.after_edit(edit.applied_to(hearing.roster, hearing.army))
    except EditError as refusal:
        return Attempt(edit, [Problem("input", "cap", str(refusal))], label)
    return Attempt(edit, after.worse_than(hearing), label)


def recruits(hearing: JudgedRoster) -> list[Recruit]:
    army = hearing.army
    return [Recruit(army.datasheet(key), attempt(hearing, AddMember(model=key))) for key in army.models]


def wargear(hearing: JudgedRoster, fielded: ResolvedMember) -> list[Option]:
    """In the order of the book's classes."""
    datasheet = fielded.datasheet
    offers = [datasheet.offers[key] for key in datasheet.offers_by_item]
    offers.sort(key=lambda offer: (offer.line.order, offer.line.name))
    options = [_purchase(hearing, fielded, offer) for offer in offers]
    told: set[str] = set()
    for option in options:
        broken = {problem.id for take in option.take for problem in take.problems if problem.code != "points"}
        option.echoes = len(option.warnings) == 1 and not option.take_for_one and broken <= told
        told |= broken
    return options


def _purchase(judged: JudgedRoster, resolved: ResolvedMember, offer: Holding) -> Option:
    assert offer.item
    member, key = resolved.member, offer.line.key
    owned = [choice for choice in member.items if choice.item == key]
    option = Option(offer.line, owned=len(owned))
    if owned:
        option.drop = Drop(member=member.id, item=key, on=owned[-1].on)
    if owned and not offer.item.repeatable:
        return option
    choices = (offer.item.names and targets(resolved, offer.item.names)) or {"": ""}
    option.take = [attempt(judged, Buy(member=member.id, item=key, on=on), name) for on, name in choices.items()]
    if member.count > 1 and offer.line.weapons:
        option.take_for_one = attempt(judged, Buy(member=member.id, item=key, for_one=True))
    return option


def powers(hearing: JudgedRoster, fielded: ResolvedMember) -> list[Option]:
    member = fielded.member
    return [
        Option(power.line, owned=1, drop=ForgetPower(member=member.id, power=key))
        if key in member.powers
        else Option(power.line, [attempt(hearing, LearnPower(member=member.id, power=key))])
        for key, power in fielded.datasheet.powers.items()
    ]


def skills(hearing: JudgedRoster, fielded: ResolvedMember) -> list[Option]:
    """The skills that the book names, which the member has yet to learn."""
    datasheet = fielded.datasheet
    return [
        Option(
            datasheet.skill(skill.key, "recorded").line,
            [attempt(hearing, LearnSkill(member=fielded.member.id, category=skill.category, name=skill.name))],
        )
        for skill in current(datasheet.entries.skills, datasheet.book.key)
        if skill.category and skill.key not in fielded.labels
    ]


def steppers(hearing: JudgedRoster, fielded: ResolvedMember) -> list[Stepper]:
    member = fielded.member
    limit, rule = hearing.army.of_kind(RaisesRule)[0]
    return [
        Stepper(
            figure,
            stat.title,
            member.raises.get(stat.name, 0),
            rule.maximum(limit, stat.name),
            attempt(hearing, Raise(member=member.id, stat=stat.name, by=1)),
            Raise(member=member.id, stat=stat.name, by=-1),
        )
        for stat, figure in zip(fielded.datasheet.book.stats, fielded.figures, strict=False)
        if not stat.save or stat.name in member.raises
    ]


def loadouts(hearing: JudgedRoster, fielded: ResolvedMember) -> list[Alternative]:
    datasheet, found = fielded.datasheet, []
    has = {choice.item for choice in fielded.member.items} & set().union(*datasheet.model.loadouts)
    for keys in datasheet.model.loadouts:
        lines = [datasheet.offers[key].line for key in keys]
        edit = ChooseLoadout(member=fielded.member.id, items=" ".join(keys))
        choose = attempt(hearing, edit, " and ".join(line.name for line in lines))
        found.append(Alternative(choose, has == set(keys), weapons=[w for line in lines for w in line.weapons]))
    return found


def levels(hearing: JudgedRoster, fielded: ResolvedMember) -> list[Alternative]:
    member = fielded.member
    return [
        Alternative(attempt(hearing, SetLevel(member=member.id, level=level), str(level)), level == member.level)
        for _, rule in hearing.army.of_kind(LevelRule)
        for level in rule.levels
    ]


def commands(hearing: JudgedRoster, fielded: ResolvedMember) -> list[Alternative]:
    member = fielded.member
    posts = [("", "No command", ""), *((r.command, r.name, r.text) for _, r in hearing.army.of_kind(CommandRule))]
    return [
        Alternative(attempt(hearing, Appoint(member=member.id, command=command), name), command == member.command, text)
        for command, name, text in posts
    ]
