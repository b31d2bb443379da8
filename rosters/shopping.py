"""Searches across a whole roster: what still fits, what everyone could buy, and who must be in it."""

from collections import Counter
from collections.abc import Iterator
from weakref import WeakKeyDictionary

from rosters import picker
from rosters.edits import Edit
from rosters.edits.joining import Enlist
from rosters.edits.members import Resize
from rosters.edits.reserves import BringBack
from rosters.edits.series import Batch
from rosters.edits.wargear import Buy
from rosters.merging import veteran_ids
from rosters.shortcuts import Shelf, Shortcut, Trials
from rules.engine.army import ArmyList
from rules.engine.checks import targets
from rules.engine.fielded import Holding, ResolvedMember
from rules.engine.judge import JudgedRoster
from rules.engine.roster import TEAM, Roster
from rules.engine.wording import listed

_COMPULSORY: WeakKeyDictionary[ArmyList, Counter[str]] = WeakKeyDictionary()  # worked out once for each list
_MOST_OF_A_TYPE = 20  # compulsory models


def what_fits(trials: Trials) -> list[Shelf]:
    """Return the additions that cause no problem and worsen none: new models, reserves, then purchases."""
    judged = trials.start
    offered = {"New": [trials.shortcut(one.add.edit, one.datasheet.model.name) for one in picker.recruits(judged)]}
    titles = {"New": f"New {judged.army.game.model}s", "In reserve": "From the reserve"}
    offered["In reserve"] = list(_returns(trials))
    for resolved in (judged.team, *judged.members):
        member_id = resolved.member.id
        titles[member_id] = "For the team" if member_id == TEAM else f"For {_called(resolved)}"
        offered[member_id] = list(_additions_to(trials, resolved))
    shelves = []
    for key, shortcuts in offered.items():
        fitting = [shortcut for shortcut in shortcuts if shortcut and not shortcut.attempt.problems]
        if fitting:
            shelves.append(Shelf(titles[key], sorted(fitting, key=lambda shortcut: -shortcut.cost), key))
    return shelves


def _returns(trials: Trials) -> Iterator[Shortcut | None]:
    """Yield the return of each reserve, or of the first of several that go by one name."""
    by_name: dict[str, str] = {}
    for resolved in trials.start.reserves:
        by_name.setdefault(_called(resolved), resolved.member.id)
    for name, member_id in by_name.items():
        yield trials.shortcut(BringBack(member=member_id), name)


def _additions_to(trials: Trials, resolved: ResolvedMember) -> Iterator[Shortcut | None]:
    member = resolved.member
    if resolved.datasheet.stacks:
        yield trials.shortcut(Resize(member=member.id, by=1), f"One more {resolved.datasheet.model.name}")
    for offer in _not_yet_held(resolved):
        assert offer.item
        line = offer.line
        weapons = targets(resolved, offer.item.names) if offer.item.names else {"": ""}
        for on, name in weapons.items():
            label = f"{line.name} on {name}" if on else line.name
            yield trials.shortcut(Buy(member=member.id, item=line.key, on=on), label)
        if member.count > 1 and "weapon" in offer.labels:
            yield trials.shortcut(Buy(member=member.id, item=line.key, for_one=True), f"{line.name}, for just one")


def _not_yet_held(resolved: ResolvedMember) -> list[Holding]:
    """Return the member's offers, without those that it has and cannot have twice."""
    held = {holding.line.key for holding in resolved.holdings}
    found = []
    for key in resolved.datasheet.offers_by_item:
        offer = resolved.datasheet.offers[key]
        if offer.item and (offer.item.repeatable or key not in held):
            found.append(offer)
    return found


def _called(resolved: ResolvedMember) -> str:
    count = resolved.member.count
    return f"{count} × {resolved.name}" if count > 1 else resolved.name


def for_everyone(trials: Trials) -> list[Shelf]:
    """Return each item, weapons aside, that several members are offered, bought for all who may have it."""
    judged = trials.start
    offered_to: dict[str, list[ResolvedMember]] = {}
    for resolved in sorted(judged.members, key=lambda resolved: resolved.datasheet.role != "leader"):
        for key in resolved.datasheet.offers_by_item:
            offered_to.setdefault(key, []).append(resolved)
    offers = [members[0].datasheet.offers[key] for key, members in offered_to.items() if len(members) > 1]
    shelves: dict[str, Shelf] = {}
    for offer in sorted(offers, key=lambda offer: (offer.line.order, offer.line.name)):
        if "weapon" in offer.labels or (offer.item and offer.item.names):
            continue
        line = offer.line
        lacking = [resolved for resolved in offered_to[line.key] if line.key not in resolved.labels]
        buyers = _who_may_buy(trials, line.key, lacking)
        if not buyers:
            continue
        batch = Batch.of(_purchases(line.key, buyers), judged.roster)
        shortcut = trials.shortcut(batch, line.name, f"For {_roll_call(buyers)}.")
        if shortcut:
            shelves.setdefault(line.group, Shelf(line.group, [])).shortcuts.append(shortcut)
    return list(shelves.values())


def _purchases(item: str, buyers: list[ResolvedMember]) -> list[Edit]:
    return [Buy(member=resolved.member.id, item=item) for resolved in buyers]


def _who_may_buy(trials: Trials, item: str, members: list[ResolvedMember]) -> list[ResolvedMember]:
    """Return all of the members, or else each in turn who can buy it and break no rule but the points limit."""

    def is_allowed(after: JudgedRoster | None) -> bool:
        return after is not None and all(problem.code == "points" for problem in after.worse_than(trials.start))

    judged = trials.start
    if is_allowed(trials.after(judged, _purchases(item, members))):
        return members
    buyers = []
    for resolved in members:
        after = trials.after(judged, _purchases(item, [resolved]))
        if after and is_allowed(after):
            buyers.append(resolved)
            judged = after
    return buyers


def _roll_call(members: list[ResolvedMember]) -> str:
    counts = Counter[str]()
    for resolved in members:
        counts[resolved.name] += resolved.member.count
    return _counted_names(counts)


def _counted_names(counts: Counter[str]) -> str:
    return listed(f"{count} × {name}" if count > 1 else name for name, count in counts.items())


def compulsory(judged: JudgedRoster) -> tuple[str, picker.Attempt | None]:
    """Name the models that a team must have, if there are several, and return the attempt to add those it lacks."""
    if judged.army.book.total != "selections":
        return "", None
    if judged.army not in _COMPULSORY:
        _COMPULSORY[judged.army] = _compulsory_models(judged.army)
    needed = _COMPULSORY[judged.army].copy()
    if needed.total() < 2:
        return "", None
    names = _counted_names(Counter({judged.army.models[key].name: count for key, count in needed.items()}))
    for member in judged.roster.members:
        needed[member.model] -= member.count
    veterans = " ".join(veteran_ids(judged))
    steps: list[Edit] = [Enlist(model=key, veterans=veterans) for key in needed.elements()]
    return names, picker.attempt(judged, Batch.of(steps, judged.roster)) if steps else None


def _compulsory_models(army: ArmyList) -> Counter[str]:
    """Count the models that alone can make up one of an empty roster's shortfalls."""
    empty = JudgedRoster.of(army.catalogue, Roster(army_list=army.key))
    trials = Trials(empty)
    shortfalls = {problem.breach: problem.excess for problem in empty.problems if problem.short}
    helpers: dict[tuple[str, bool], list[str]] = {}
    for key in army.models:
        after = trials.after(empty, [Enlist(model=key)])
        left = {problem.breach: problem.excess for problem in after.problems} if after else shortfalls
        for breach, excess in shortfalls.items():
            if left.get(breach, 0) < excess:
                helpers.setdefault(breach, []).append(key)
    needed = Counter[str]()
    for breach, keys in helpers.items():
        if len(keys) == 1:
            needed[keys[0]] = max(needed[keys[0]], _how_many_clear(trials, keys[0], breach))
    return needed


def _how_many_clear(trials: Trials, model: str, breach: tuple[str, bool]) -> int:
    """Return how many of the model make up the shortfall, or 0 if no likely number does."""
    judged: JudgedRoster | None = trials.start
    for count in range(1, _MOST_OF_A_TYPE + 1):
        judged = judged and trials.after(judged, [Enlist(model=model)])
        if judged and all(problem.breach != breach for problem in judged.problems):
            return count
    return 0
