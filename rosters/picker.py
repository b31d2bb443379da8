"""What a player could do to one member, and what the judge would say of it. Each option is a real edit, tried."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rosters.attempts import Attempt, attempt
from rosters.edits import Edit
from rosters.edits.records import Appoint, ForgetPower, LearnPower, LearnSkill, Raise, SetLevel
from rosters.edits.wargear import Buy, ChooseLoadout, Drop
from rosters.recruiting import Recruit, recruits
from rules.engine.checks import targets
from rules.engine.fielded import Holding, ResolvedMember
from rules.engine.judge import JudgedRoster
from rules.engine.kinds.raises import LevelRule, RaisesRule
from rules.engine.kinds.ranks import CommandRule
from rules.engine.sheet import CardLine, Statistic, Weapon

__all__ = [
    "Alternative", "Attempt", "Option", "Recruit", "Stepper", "attempt", "commands", "levels", "loadouts", "powers",
    "recruits", "skills", "steppers", "wargear",
]  # fmt: skip


@dataclass(slots=True)
class Option:
    """An item, skill or power that a member could take or drop."""

    line: CardLine
    take: list[Attempt] = field(default_factory=list)
    take_for_one: Attempt | None = None
    owned: int = 0
    drop: Edit | None = None
    echoes: bool = False  # its one warning is about the same limit as an earlier option's

    @property
    def warnings(self) -> list[str]:
        messages: list[str] = []
        for taking in self.take:
            for message in taking.warnings:
                if message not in messages:
                    messages.append(message)
        condition = "If the whole Pack takes it" if self.take_for_one else "If taken"
        warnings = [f"{condition}: {message}" for message in messages]
        if self.take_for_one:
            for_one = self.take_for_one.warnings
            warnings += [f"If just one does: {message}" for message in for_one if message not in messages]
        return warnings


@dataclass(slots=True)
class Alternative:
    """A loadout, level or command. A member has just one of each."""

    choose: Attempt
    chosen: bool
    text: str = ""
    weapons: Sequence[Weapon] = ()


@dataclass(slots=True)
class Stepper:
    """A statistic, with the edits that raise and lower it."""

    figure: Statistic
    title: str
    raised: int
    most: int | None
    up: Attempt
    down: Edit

    @property
    def warnings(self) -> list[str]:
        """The warnings about this statistic alone. Those that all share are shown once, above the steppers."""
        return [problem.message for problem in self.up.problems if problem.subject.endswith(f":{self.figure.stat}")]


def wargear(hearing: JudgedRoster, fielded: ResolvedMember) -> list[Option]:
    """Return the items that the member is offered, in the order of the book's classes. Recorded choices lead."""
    datasheet = fielded.datasheet
    offers = [datasheet.offers[key] for key in datasheet.offers_by_item]
    offers.sort(key=lambda offer: ("choice" not in offer.labels, offer.line.order, offer.line.name))
    options = []
    warned_of: set[str] = set()
    for offer in offers:
        option = _wargear_option(hearing, fielded, offer)
        problem_ids = _warning_ids(option)
        if problem_ids:
            option.echoes = problem_ids <= warned_of and not option.take_for_one and len(option.warnings) == 1
            warned_of |= problem_ids
        options.append(option)
    return options


def _warning_ids(option: Option) -> set[str]:
    """Return the ids of the problems that taking the option would warn of."""
    ids = set()
    for taking in option.take:
        for problem in taking.problems:
            if problem.code != "points":
                ids.add(problem.id)
    return ids


def _wargear_option(judged: JudgedRoster, resolved: ResolvedMember, offer: Holding) -> Option:
    assert offer.item
    member = resolved.member
    key = offer.line.key
    owned = [choice for choice in member.items if choice.item == key]
    option = Option(offer.line, owned=len(owned))
    if owned:
        option.drop = Drop(member=member.id, item=key, on=owned[-1].on)
    if owned and not offer.item.repeatable:
        return option
    weapons = targets(resolved, offer.item.names) if offer.item.names else {}
    for on, name in weapons.items():
        option.take.append(attempt(judged, Buy(member=member.id, item=key, on=on), name))
    if not weapons:
        option.take.append(attempt(judged, Buy(member=member.id, item=key)))
    if member.count > 1 and offer.line.weapons:
        option.take_for_one = attempt(judged, Buy(member=member.id, item=key, for_one=True))
    return option


def powers(hearing: JudgedRoster, fielded: ResolvedMember) -> list[Option]:
    """Return the powers that the member could learn or forget."""
    member = fielded.member
    options = []
    for key, power in fielded.datasheet.powers.items():
        if key in member.powers:
            options.append(Option(power.line, owned=1, drop=ForgetPower(member=member.id, power=key)))
        else:
            learn = attempt(hearing, LearnPower(member=member.id, power=key))
            options.append(Option(power.line, [learn]))
    return options


def skills(hearing: JudgedRoster, fielded: ResolvedMember) -> list[Option]:
    """Return the book's skills that the member has yet to learn."""
    datasheet = fielded.datasheet
    options = []
    for skill in datasheet.army.catalogue.in_book(datasheet.entries.skills, datasheet.book.key):
        if skill.category and skill.key not in fielded.labels:
            line = datasheet.skill(skill.key, "recorded").line
            learn = attempt(hearing, LearnSkill(member=fielded.member.id, category=skill.category, name=skill.name))
            options.append(Option(line, [learn]))
    return options


def steppers(hearing: JudgedRoster, fielded: ResolvedMember) -> list[Stepper]:
    """Return a stepper for each statistic. A saving throw has one only if it is already raised."""
    member = fielded.member
    limit, rule = hearing.army.of_kind(RaisesRule)[0]
    found = []
    for stat, figure in zip(fielded.datasheet.book.stats, fielded.figures, strict=False):
        if stat.save and stat.name not in member.raises:
            continue
        stepper = Stepper(
            figure=figure,
            title=stat.title,
            raised=member.raises.get(stat.name, 0),
            most=rule.maximum(limit, stat.name),
            up=attempt(hearing, Raise(member=member.id, stat=stat.name, by=1)),
            down=Raise(member=member.id, stat=stat.name, by=-1),
        )
        found.append(stepper)
    return found


def loadouts(hearing: JudgedRoster, fielded: ResolvedMember) -> list[Alternative]:
    """Return the sets of weapons that the member's model chooses between."""
    datasheet = fielded.datasheet
    in_any_loadout = set[str]().union(*datasheet.model.loadouts)
    carried = {choice.item for choice in fielded.member.items if choice.item in in_any_loadout}
    found = []
    for keys in datasheet.model.loadouts:
        names = []
        weapons: list[Weapon] = []
        for key in keys:
            line = datasheet.offers[key].line
            names.append(line.name)
            weapons.extend(line.weapons)
        edit = ChooseLoadout(member=fielded.member.id, items=" ".join(keys))
        choose = attempt(hearing, edit, " and ".join(names))
        found.append(Alternative(choose, chosen=carried == set(keys), weapons=weapons))
    return found


def levels(hearing: JudgedRoster, fielded: ResolvedMember) -> list[Alternative]:
    """Return the levels that the list allows a member."""
    member = fielded.member
    found = []
    for _, rule in hearing.army.of_kind(LevelRule):
        for level in rule.levels:
            choose = attempt(hearing, SetLevel(member=member.id, level=level), str(level))
            found.append(Alternative(choose, chosen=level == member.level))
    return found


def commands(hearing: JudgedRoster, fielded: ResolvedMember) -> list[Alternative]:
    """Return "No command", and then each command that the list has."""
    member = fielded.member
    stand_down = attempt(hearing, Appoint(member=member.id), "No command")
    found = [Alternative(stand_down, chosen=not member.command)]
    for _, rule in hearing.army.of_kind(CommandRule):
        choose = attempt(hearing, Appoint(member=member.id, command=rule.command), rule.name)
        found.append(Alternative(choose, chosen=rule.command == member.command, text=rule.text))
    return found
