"""What could replace one of a member's weapons, or one of its models, in one step."""

from dataclasses import dataclass

from rosters import picker
from rosters.edits import Edit, EditError
from rosters.edits.joining import Replace, one_fewer
from rosters.edits.members import AddMember
from rosters.edits.series import Batch
from rosters.edits.wargear import Buy, Drop
from rosters.merging import veteran_ids
from rosters.shortcuts import Shelf, Shortcut, Trials
from rules.engine.fielded import ResolvedMember
from rules.engine.judge import JudgedRoster
from rules.engine.roster import Member

_WEAPON = "weapon"


@dataclass(slots=True)
class Swaps:
    shelves: list[Shelf]
    cut_short: bool


def swaps(judged: JudgedRoster, resolved: ResolvedMember) -> Swaps:
    """Return the replacements for each weapon that the member bought, and then for the model itself."""
    trials = Trials(judged)
    member = resolved.member
    models = Shelf(f"Swap {'one ' if member.count > 1 else ''}{resolved.name} for", _other_models(trials, member))
    datasheet = resolved.datasheet
    weapons = [datasheet.offers[key] for key in datasheet.offers_by_item if _WEAPON in datasheet.offers[key].labels]
    weapons.sort(key=lambda offer: (offer.line.order, offer.line.name))
    shelves = []
    for old in weapons:
        if not any(choice.item == old.line.key for choice in member.items):
            continue
        shelf = Shelf(f"Swap {old.line.name} for", [])
        for new in weapons:
            if new is old:
                continue
            steps = _weapon_swap(member, old.line.key, new.line.key)
            shortcut = trials.shortcut(Batch.of(steps, judged.roster), new.line.name, weapons=new.line.weapons)
            if shortcut:
                shelf.shortcuts.append(shortcut)
        shelves.append(shelf)
    return Swaps([shelf for shelf in (*shelves, models) if shelf.shortcuts], trials.spent)


def _weapon_swap(member: Member, old: str, new: str) -> list[Edit]:
    """Return the edits that replace a weapon. Whatever was bought for it moves to the new one."""
    steps: list[Edit] = [Drop(member=member.id, item=old), Buy(member=member.id, item=new)]
    if sum(choice.item == old for choice in member.items) == 1:
        for choice in member.items:
            if choice.on == old:
                steps.append(Drop(member=member.id, item=choice.item, on=old))
                steps.append(Buy(member=member.id, item=choice.item, on=new))
    return steps


def _other_models(trials: Trials, member: Member) -> list[Shortcut]:
    """Return a swap for each other model type, those that break no rule first."""
    judged = trials.start
    try:
        smaller = judged.after_edit(one_fewer(member).applied_to(judged.roster, judged.army))
    except EditError:  # Several of a model that never forms Packs, as an import may have.
        return []
    veterans = " ".join(veteran_ids(judged))
    found = []
    for recruit in picker.recruits(smaller):
        model = recruit.datasheet.model
        addition = recruit.add.edit
        if model.key == member.model or not isinstance(addition, AddMember):
            continue
        replace = Replace(member=member.id, model=model.key, items=addition.items, veterans=veterans)
        kit = ", ".join(line.name for line in recruit.datasheet.kit_lines)
        shortcut = trials.shortcut(Batch.of([replace], judged.roster), model.name, kit)
        if shortcut:
            found.append(shortcut)
    return sorted(found, key=lambda shortcut: bool(shortcut.attempt.warnings))
