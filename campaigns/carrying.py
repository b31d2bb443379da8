"""A waiting draft that a battle has overtaken: what still applies of it, at the prices that it was submitted at."""

from dataclasses import dataclass, replace

from pydantic import ValidationError

from campaigns import terms
from campaigns.aftermath.replaying import replay
from campaigns.models import Campaign, Seat
from rules.engine.diff import Change, changes
from rules.engine.judge import JudgedRoster
from rules.engine.pool import OVERSPEND, unearned
from rules.engine.roster import Roster
from rules.engine.sheet import Problem, Sheet


@dataclass(frozen=True)
class Version:
    """A roster, and its sheet as it was frozen."""

    roster: Roster
    sheet: Sheet


@dataclass(frozen=True)
class Carried:
    roster: Roster  # today's veterans, with the changes that still apply
    changes: list[Change]
    flags: list[str]
    lapsed: list[str]  # each change that no longer applies, and why
    conflicts: list[str]  # problems that neither the draft nor the battle has alone


def carry_over(campaign: Campaign, seat: Seat, then: Version, draft: Version) -> Carried:
    """Return the draft's changes to the veterans as they were `then`, made to today's instead."""
    veterans = terms.judge_veterans(campaign, seat)
    if draft.roster.army_list != veterans.roster.army_list:
        return Carried(veterans.roster, [], [], [], ["It is not of the list that the warband has fought with."])
    try:
        replayed = replay(veterans.army, then.roster, draft.roster, veterans.roster)
    except ValidationError:
        return Carried(veterans.roster, [], [], [], ["The warband would be larger than a roster can be."])
    submitted = changes(then.sheet, draft.sheet)
    recruits = {change.member for change in submitted if change.kind == "model" and change.by > 0 and not change.was}
    judged = veterans.after_edit(replayed.roster)
    refusals = {}
    while culprits := [problem for problem in _new_problems(judged, veterans, draft) if problem.member in recruits]:
        refusals[culprits[0].member] = f"The warband has no room for it now. {culprits[0].message}"
        staying = [member for member in judged.roster.members if member.id not in refusals]
        judged = veterans.after_edit(judged.roster.but(members=staying))

    before = _priced_as(then.sheet, veterans.sheet())
    after = _priced_as(draft.sheet, judged.sheet())
    carried = changes(before, after)
    lapsed = []
    for change in submitted:
        successors = replayed.successors.get(change.member, [])
        if not _survives(change, [change.member, *successors], carried):
            lapsed.append(f"{change.text}. {refusals.get(change.member) or _why_lapsed(change, successors)}")
    conflicts = [problem.message for problem in _new_problems(judged, veterans, draft)]
    return Carried(judged.roster, carried, unearned(before, after), lapsed, conflicts)


def _new_problems(judged: JudgedRoster, veterans: JudgedRoster, draft: Version) -> list[Problem]:
    """Return the problems that are worse than both the veterans' and the draft's. The pool is checked on approval."""
    submitted = draft.sheet.excesses
    found = []
    for problem in judged.worse_than(veterans):
        if problem.id != OVERSPEND and problem.excess > submitted.get(problem.id, 0):
            found.append(problem)
    return found


def _survives(change: Change, successors: list[str], carried: list[Change]) -> bool:
    if change.kind in ("split", "other"):  # These cost nothing and gain nothing.
        return True
    for other in carried:
        same = (other.kind, other.key, other.by > 0) == (change.kind, change.key, change.by > 0)
        if same and (other.member in successors or (change.was and other.was == change.was and change.by < 0)):
            return True
    return False


def _why_lapsed(change: Change, successors: list[str]) -> str:
    who = change.who or change.what
    if change.kind == "rejoin":
        return "The two are no longer alike, or one has died."
    if successors:
        return f"A battle has changed {who} so that it no longer applies."
    return f"{who} has died, or is no longer in the warband."


def _priced_as(frozen: Sheet, sheet: Sheet) -> Sheet:
    """Return the sheet with the frozen sheet's price for each model and item that both have."""
    models = {card.model: card.model_points for card in frozen.cards}
    items = {}
    for card in frozen.cards:
        for line in card.bought:
            items[card.model, card.role, line.key] = line.points
    cards = []
    for card in sheet.cards:
        each = card.each + (models.get(card.model, card.model_points) or 0) - (card.model_points or 0)
        lines = []
        for line in card.lines:
            points = items.get((card.model, card.role, line.key), line.points) if line.chosen else line.points
            each += (points or 0) - (line.points or 0)
            lines.append(replace(line, points=points))
        cards.append(replace(card, each=each, lines=tuple(lines)))
    return replace(sheet, cards=tuple(cards))
