"""The single edits from which the search for fixes starts."""

from collections.abc import Iterator

from rosters import merging, picker
from rosters.edits import Edit, taking_off
from rosters.edits.members import AddMember, Downgrade, Remove, Resize
from rosters.edits.records import Injure, Raise
from rosters.edits.rejoining import Rejoin
from rosters.edits.wargear import Buy, ChooseLoadout, EraseWriteIn
from rules.engine.checks import targets
from rules.engine.fielded import ResolvedMember
from rules.engine.injuries import own_write_ins
from rules.engine.judge import JudgedRoster
from rules.engine.packs import pack_to_rejoin
from rules.engine.roster import TEAM


def candidate_edits(judged: JudgedRoster) -> Iterator[Edit]:
    """Yield the edits that might mend a problem, the likeliest first."""
    at_fault = {problem.member for problem in judged.problems}
    members = sorted(judged.members, key=lambda resolved: resolved.member.id not in at_fault)
    for resolved in members:
        if resolved.datasheet.stacks and pack_to_rejoin(judged.roster, resolved.member):
            yield Rejoin(member=resolved.member.id)
    yield from merging.merges(judged)
    for resolved in (judged.team, *members):
        yield from _removals(resolved)
    for resolved in members:
        if resolved.datasheet.stacks:
            yield Resize(member=resolved.member.id, by=1)
    for recruit in picker.recruits(judged):
        yield recruit.add.edit
    if at_fault - {None}:
        for key in judged.team.datasheet.offers_by_item:
            yield Buy(member=TEAM, item=key)
    for resolved in members:
        if resolved.member.id in at_fault or resolved.datasheet.role == "leader":
            yield from _additions(judged, resolved)
    if any(problem.short and problem.code == "cap" for problem in judged.problems):
        yield from _other_loadouts(members)


def _other_loadouts(members: list[ResolvedMember]) -> Iterator[Edit]:
    """Yield the edits that bring in a weapon that the roster lacks. One of several like models must be replaced."""
    for resolved in members:
        model = resolved.datasheet.model
        for keys in model.loadouts:
            if resolved.member.count == 1:
                yield ChooseLoadout(member=resolved.member.id, items=" ".join(keys))
            elif resolved.datasheet.offered:
                yield AddMember(model=model.key, items=" ".join(keys))


def _removals(resolved: ResolvedMember) -> Iterator[Edit]:
    """Yield each edit that takes something from the member, and last the one that removes it."""
    member = resolved.member
    held_lines = [held.line for held in resolved.holdings]
    drops = [taking_off(line, member.id) for line in (*resolved.refused, *held_lines) if line.chosen]
    yield from dict.fromkeys(drops)
    for write_in in own_write_ins(member):
        yield EraseWriteIn(member=member.id, name=write_in.name, points=write_in.points)
    for stat in member.raises:
        yield Raise(member=member.id, stat=stat, by=-1)
    if member.upgraded:
        yield Downgrade(member=member.id)
    if resolved.datasheet.role != "team":
        if member.count > 1:
            yield Resize(member=member.id, by=-1)
        yield Remove(member=member.id)


def _additions(judged: JudgedRoster, resolved: ResolvedMember) -> Iterator[Edit]:
    """Yield each edit that gives the member something, or changes one of its choices."""
    member = resolved.member
    for alternatives_for in (picker.loadouts, picker.levels, picker.commands):
        for alternative in alternatives_for(judged, resolved):
            if not alternative.chosen:
                yield alternative.choose.edit
    for option in picker.skills(judged, resolved):
        yield option.take[0].edit
    for held in resolved.holdings:
        if held.item and held.item.mends:
            yield Injure(member=member.id, name=held.item.mends)
    for key in resolved.datasheet.offers_by_item:
        item = resolved.datasheet.entries.items[key]
        weapons = list(targets(resolved, item.names)) if item.names else []
        yield Buy(member=member.id, item=key, on=weapons[0] if weapons else "")
