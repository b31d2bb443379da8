"""Make it legal: a short run of fixes that clears every problem, as one edit."""

from dataclasses import dataclass

from rosters import fixes
from rosters.edits import Edit
from rosters.edits.roster import SetLimit
from rosters.edits.series import Batch
from rosters.shortcuts import Trials
from rules.engine.judge import JudgedRoster
from rules.engine.sheet import Problem

MOST_ROUNDS = 8
_TRIES_A_ROUND = 600
_Offered = list[tuple[Problem, list[fixes.Fix] | None]]


@dataclass(slots=True)
class Plan:
    edit: Batch
    labels: list[str]
    total: int  # the roster's, afterwards


def plan(judged: JudgedRoster, offered: _Offered) -> Plan | None:
    """Return the shortest plan found, starting from the fixes already `offered`. It never moves the points limit."""
    if not 0 < len(judged.problems) <= fixes.MOST_PROBLEMS:
        return None
    trials = Trials(judged)
    chosen: list[list[Edit]] = []
    current = judged
    for number in range(MOST_ROUNDS):
        if number:
            offered = fixes.fixes(current, _TRIES_A_ROUND)
        # A fix can leave the way open to the others that were found with it, which saves searching again.
        found_before = len(chosen)
        while current.problems and (best := _best_fix(trials, current, offered)):
            steps, current = best
            chosen.append(steps)
        if not current.problems:
            return _as_plan(trials, _without_needless(trials, chosen))
        if len(chosen) == found_before:
            break
    return None


def _best_fix(trials: Trials, current: JudgedRoster, offered: _Offered) -> tuple[list[Edit], JudgedRoster] | None:
    """Return the fix that leaves fewest problems, then takes fewest edits and moves the total least."""
    helpful = []
    for _, found in offered:
        for fix in found or ():
            steps = fix.edit.edits()
            if not all(_may_plan(step, trials.start) for step in steps):
                continue
            after = trials.after(current, steps)
            if after and len(after.problems) < len(current.problems) and not after.worse_than(current):
                helpful.append((steps, after))

    def size(candidate: tuple[list[Edit], JudgedRoster]) -> tuple[int, int, int]:
        steps, after = candidate
        return len(after.problems), len(set(map(repr, steps))), abs(after.muster.points - current.muster.points)

    return min(helpful, key=size, default=None)


def _may_plan(step: Edit, start: JudgedRoster) -> bool:
    """A member that the plan itself adds gets a new id each time, so no later step can name it."""
    named = [*getattr(step, "member", "").split(), *getattr(step, "others", "").split()]
    return not isinstance(step, SetLimit) and all(start.roster.member(member_id) for member_id in named)


def _without_needless(trials: Trials, chosen: list[list[Edit]]) -> list[list[Edit]]:
    """Drop each fix that a later one has made needless."""
    for steps in list(chosen):
        others = [other for other in chosen if other is not steps]
        after = trials.after(trials.start, [step for other in others for step in other])
        if after and not after.problems:
            chosen = others
    return chosen


def _as_plan(trials: Trials, chosen: list[list[Edit]]) -> Plan | None:
    """Describe the fixes in turn, and return them as one edit if that edit does leave the roster legal."""
    current = trials.start
    labels = []
    for steps in chosen:
        after = trials.after(current, steps)
        if after is None:
            return None
        labels.append(fixes.fix_of(steps, current.roster, current.sheet(), after.sheet()).label)
        current = after
    every_step = [step for steps in chosen for step in steps]
    if len(every_step) > Batch.most_steps:
        return None
    edit = Batch.of(every_step, trials.start.roster)
    result = trials.after(trials.start, [edit])
    return Plan(edit, labels, result.muster.points) if result and not result.problems else None
