"""The smallest edits that mend each problem, found by trying edits against the judge. It knows no rule."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from rosters import phrases, picker
from rosters.edits import Edit, EditError
from rosters.edits.joining import Merge
from rosters.edits.members import AddMember, Downgrade, Remove, Resize
from rosters.edits.roster import SetLimit
from rosters.edits.series import MOST_STEPS, Series
from rosters.fix_candidates import candidate_edits
from rules.engine.diff import Change, changes
from rules.engine.fields import MOST_POINTS
from rules.engine.judge import JudgedRoster
from rules.engine.roster import Roster
from rules.engine.sheet import Problem, Sheet

MOST_FIXES = 3
# Far above a real roster's needs; they keep an absurd one from holding up the server.
MOST_PROBLEMS = 20
MOST_CANDIDATES = 400
MOST_TRIES = 3000
_USUAL_MEMBERS = 12
_MOST_LOADOUTS = 12  # tried for one added model
_SHORTLIST = MOST_FIXES * 2  # Some turn out to be redundant, so follow up more paths than are shown.


@dataclass
class Fix:
    edit: Series
    label: str
    parts: Counter[tuple[str, str, bool]]  # how many change, by who, what, and whether it is added
    is_merge: bool = False


def fixes(hearing: JudgedRoster, tries: int = MOST_TRIES) -> list[tuple[Problem, list[Fix] | None]]:
    """Return each problem with its fixes. Those after the first `MOST_PROBLEMS` are not searched, and have None."""
    search = _Search(hearing, tries)
    found = []
    for index, problem in enumerate(hearing.problems):
        offered = search.fixes_for(problem) if index < MOST_PROBLEMS else None
        found.append((problem, offered))
    return found


@dataclass
class _Path:
    """Some edits, and the roster that they lead to."""

    steps: list[Edit]
    judged: JudgedRoster

    @property
    def member(self) -> str:
        """The id of the member that the first edit changes, if it changes one."""
        return getattr(self.steps[0], "member", "")

    @property
    def points(self) -> int:
        return self.judged.muster.points

    @cached_property
    def excesses(self) -> Counter[tuple[str, bool]]:
        """How far the roster is from mending each problem, by its `breach`."""
        found = Counter[tuple[str, bool]]()
        for problem in self.judged.problems:
            found[problem.breach] += problem.excess
        return found

    def count(self, kind: type[Edit]) -> int:
        return sum(isinstance(step, kind) for step in self.steps)


class _Search:
    """The search for one roster's fixes. All its problems share one budget of tries."""

    def __init__(self, judged: JudgedRoster, tries: int) -> None:
        self.start = _Path([], judged)
        self.sheet = judged.sheet()
        # A large roster takes longer to judge, so it gets fewer tries.
        self.tries_left = tries * _USUAL_MEMBERS // max(len(judged.members), _USUAL_MEMBERS)
        self.single_steps: list[_Path] = []
        if self.start.excesses:
            candidates = islice(candidate_edits(judged), min(MOST_CANDIDATES, self.tries_left // 2))
            self.single_steps = self._try_each(self.start, candidates)
        self.model_additions: list[Edit] = []
        self.model_removals: list[Edit] = []
        for path in self.single_steps:
            edit = path.steps[0]
            if isinstance(edit, AddMember) or (isinstance(edit, Resize) and edit.by > 0):
                self.model_additions.append(edit)
            elif isinstance(edit, Remove | Resize):
                self.model_removals.append(edit)

    def fixes_for(self, problem: Problem) -> list[Fix]:
        """Return the smallest fixes that mend the problem and make nothing else worse."""

        def faults(path: _Path) -> int:
            # The weight means that nothing is worth bringing the problem back.
            return path.excesses[problem.breach] * MOST_TRIES + self._harm(path)

        mending = self._paths_that_mend(problem)
        paths = [path for path in mending if not faults(path)]
        if not paths:  # Each causes another problem, so make up for what it took away, or make room for what it added.
            mending.sort(key=self._harm)
            paths = self._finish_each(mending, self.model_additions, faults)
            adding = [path for path in mending if path.count(AddMember)]
            paths += self._finish_each(adding, self.model_removals, faults)
        paths = self._shortlist(paths, problem)

        new_limit = self._try(self.start, SetLimit(limit=min(self.start.points, MOST_POINTS)))
        if self.sheet.limit is not None and new_limit and not faults(new_limit):
            paths.append(new_limit)
        paths.sort(key=lambda path: path.count(Merge) < len(path.steps))  # Merging loses nothing, so it leads.
        roster = self.start.judged.roster
        offered = [fix_of(path.steps, roster, self.sheet, path.judged.sheet()) for path in paths]
        return _without_redundant(offered)[:MOST_FIXES]

    def _paths_that_mend(self, problem: Problem) -> list[_Path]:
        """Return paths that remove the problem, whatever else they break."""

        def excess(path: _Path) -> int:
            return path.excesses[problem.breach]

        helpful = [path for path in self.single_steps if excess(path) < excess(self.start)]
        helpful.sort(key=self._size)
        helpful_edits = []
        finished = []
        unfinished = []
        for path in helpful:
            helpful_edits.append(path.steps[0])
            if excess(path):
                unfinished.append(path)
            else:
                finished.append(path)
        unfinished.sort(key=lambda path: (self._harm(path), excess(path)))
        return finished + self._finish_each(unfinished, helpful_edits, excess)

    def _try(self, path: _Path, edit: Edit) -> _Path | None:
        """Return the path with one more edit, or None if the edit is refused or the budget is spent."""
        self.tries_left -= 1
        if self.tries_left <= 0 or len(path.steps) >= MOST_STEPS:
            return None
        try:
            roster = edit.applied_to(path.judged.roster, path.judged.army)
        except EditError:
            return None
        return _Path([*path.steps, edit], path.judged.after_edit(roster))

    def _try_each(self, path: _Path, edits: Iterable[Edit]) -> list[_Path]:
        """Return one longer path for each edit that can follow this path."""
        found = []
        for edit in edits:
            longer = self._try(path, edit)
            if longer:
                found.append(longer)
        return found

    def _finish_each(self, paths: list[_Path], edits: list[Edit], fault: Callable[[_Path], int]) -> list[_Path]:
        """Finish the first few paths, and return those that could be finished."""
        found = []
        for path in paths[:_SHORTLIST]:
            finished = self._finish(path, edits, fault)
            if finished:
                found.append(finished)
        return found

    def _finish(self, path: _Path, edits: list[Edit], fault: Callable[[_Path], int]) -> _Path | None:
        """Add edits until the fault is 0: the last again if that helps, or else the best. Return None if stuck."""
        while fault(path):
            remaining = fault(path)
            if path.steps[-1] in edits:
                repeated = self._try(path, path.steps[-1])
                if repeated and fault(repeated) < remaining and self._harm(repeated) <= self._harm(path):
                    path = repeated
                    continue
            better = []
            for longer in self._try_each(path, edits):
                best = self._with_best_loadout(path, longer) if fault(longer) <= remaining else longer
                if fault(best) < remaining:
                    better.append(best)
            if not better:
                return None
            path = min(better, key=lambda one: (self._harm(one), fault(one), one.count(AddMember), self._size(one)))
        return path

    def _with_best_loadout(self, path: _Path, longer: _Path) -> _Path:
        """Return `longer`, or if its last edit adds a model that breaks a cap, the same with a less harmful loadout."""
        edit = longer.steps[-1]
        if not isinstance(edit, AddMember):
            return longer
        best = longer
        for keys in path.judged.army.models[edit.model].loadouts[:_MOST_LOADOUTS]:
            if not picker.another_loadout_may_help(best.judged.worse_than(path.judged)):
                break
            other = self._try(path, AddMember(model=edit.model, items=" ".join(keys)))
            if other and self._harm(other) < self._harm(best):
                best = other
        return best

    def _harm(self, path: _Path) -> int:
        """Return how much the path adds to the roster's problems."""
        return (path.excesses - self.start.excesses).total()

    def _size(self, path: _Path) -> tuple[int, int, int]:
        """Return a sort key: the fewest different edits, then the fewest points, then the fewest members removed."""
        different_edits = {repr(step) for step in path.steps}
        return len(different_edits), abs(path.points - self.start.points), path.count(Remove)

    def _shortlist(self, paths: list[_Path], problem: Problem) -> list[_Path]:
        """Return the smallest path for each member, the one at fault first; then the smallest of each other kind."""
        by_member: dict[str, _Path] = {}
        by_kind: dict[tuple[str, str], _Path] = {}
        for path in sorted(paths, key=self._size):
            if path.member not in by_member:
                by_member[path.member] = path
            else:
                by_kind.setdefault((path.member, path.steps[0].op), path)
        smallest = sorted(by_member.values(), key=lambda path: path.member != problem.member)
        return [*smallest, *by_kind.values()][:_SHORTLIST]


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
