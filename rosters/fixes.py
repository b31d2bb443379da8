"""The fixes offered for each problem: what the search found, labelled and without repeats."""

from collections import Counter
from dataclasses import dataclass

from rosters import phrases
from rosters.edits import Edit
from rosters.edits.joining import Merge
from rosters.edits.members import Downgrade
from rosters.edits.reserves import BringBack
from rosters.edits.series import Series
from rosters.fix_search import MOST_TRIES, Search
from rules.engine.diff import Change, changes
from rules.engine.judge import JudgedRoster
from rules.engine.roster import Roster
from rules.engine.sheet import Problem, Sheet

MOST_FIXES = 3
MOST_PROBLEMS = 20  # far above a real roster's; it keeps an absurd one from holding up the server


@dataclass
class Fix:
    edit: Series
    label: str
    parts: Counter[tuple[str, str, bool]]  # how many change, by who, what, and whether it is added
    is_merge: bool = False


def fixes(hearing: JudgedRoster, tries: int = MOST_TRIES) -> list[tuple[Problem, list[Fix] | None]]:
    """Return each problem with its fixes. Those after the first `MOST_PROBLEMS` are not searched, and have None."""
    search = Search(hearing, tries)
    found = []
    for index, problem in enumerate(hearing.problems):
        offered = _fixes_for(search, problem) if index < MOST_PROBLEMS else None
        found.append((problem, offered))
    return found


def _fixes_for(search: Search, problem: Problem) -> list[Fix]:
    roster = search.start.judged.roster
    offered = [fix_of(path.steps, roster, search.sheet, path.judged.sheet()) for path in search.paths_for(problem)]
    return _without_redundant(offered)[:MOST_FIXES]


def fix_of(steps: list[Edit], roster: Roster, before: Sheet, after: Sheet) -> Fix:
    """Return the edits as one fix for this roster, labelled with what they change."""
    found = changes(before, after)
    for step in steps:
        if not isinstance(step, Downgrade):
            continue
        # An upgrade that a model cannot have shows on neither sheet, so the diff misses it.
        card = after.card(step.member)
        in_diff = any(change.kind == "upgrade" and change.member == step.member for change in found)
        if card and not in_diff:
            found.append(Change("upgrade", "", step.member, by=-1, who=card.name))
    parts = Counter[tuple[str, str, bool]]()
    for change in found:
        parts[change.who, change.what, change.by > 0] += abs(change.by) or 1
    label = phrases.as_order(found, before, after)
    is_merge = all(isinstance(step, Merge) for step in steps)
    if len(steps) == 1 and isinstance(steps[0], Merge) and (host := before.card(steps[0].member)):
        label = f"Merge {len(steps[0].others.split()) + 1} Packs of {host.model_name} into one"
    if len(steps) == 1 and isinstance(steps[0], BringBack) and (card := after.card(steps[0].member)):
        label = f"Bring back {card.name} from the reserve"
        parts = Counter({(card.id, "reserve", True): 1})  # so that it is not taken for a repeat of adding its like
    return Fix(Series.of(steps, roster), label, parts, is_merge)


def _without_redundant(offered: list[Fix]) -> list[Fix]:
    """Drop each fix that repeats an earlier one, in any order, or that does all that another does and more."""
    distinct: list[Fix] = []
    for fix in offered:
        if not any(fix.label == earlier.label or fix.parts == earlier.parts for earlier in distinct):
            distinct.append(fix)
    # A merge looks like a removal and more, but it is the one that loses nothing.
    return [fix for fix in distinct if fix.is_merge or not _includes_another(fix, distinct)]


def _includes_another(fix: Fix, others: list[Fix]) -> bool:
    return any(other.parts < fix.parts for other in others)
