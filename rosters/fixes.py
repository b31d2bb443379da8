"""The smallest edits that mend each problem, found by trying edits against the judge. It knows no rule."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from rosters import phrases, picker
from rosters.edits import Edit, EditError, taking_off
from rosters.edits.members import AddMember, Downgrade, Remove, Resize
from rosters.edits.records import Injure, Raise
from rosters.edits.roster import SetLimit
from rosters.edits.series import MOST_STEPS, Series
from rosters.edits.wargear import Buy, EraseWriteIn
from rules.engine.checks import targets
from rules.engine.diff import Change, changes
from rules.engine.fielded import ResolvedMember
from rules.engine.fields import MOST_POINTS
from rules.engine.judge import JudgedRoster
from rules.engine.sheet import Problem

MOST_FIXES = 3
# Far above a real roster's needs; they keep an absurd one from holding up the server.
MOST_PROBLEMS = 20
MOST_CANDIDATES = 400
MOST_TRIES = 3000


@dataclass
class Fix:
    edit: Series
    label: str
    parts: Counter[tuple[str, str, bool]]  # how many of what come or go, and on whom


@dataclass
class _Path:
    steps: list[Edit]
    hearing: JudgedRoster

    @property
    def member(self) -> str:
        return getattr(self.steps[0], "member", "")

    @cached_property
    def excesses(self) -> Counter[str]:
        return _excesses(self.hearing)


def _excesses(judged: JudgedRoster) -> Counter[str]:
    found = Counter[str]()
    for problem in judged.problems:
        found[problem.id] += problem.excess
    return found


def fixes(hearing: JudgedRoster) -> list[tuple[Problem, list[Fix] | None]]:
    """A problem too far down a long list has None: it waits its turn."""
    search = _Search(hearing)
    return [(p, search.fixes_for(p) if index < MOST_PROBLEMS else None) for index, p in enumerate(hearing.problems)]


class _Search:
    def __init__(self, start: JudgedRoster) -> None:
        self.start = start
        self.sheet = start.sheet()
        self.tries = MOST_TRIES * 12 // max(len(start.members), 12)
        self.excesses = _excesses(start)
        candidates = islice(_candidates(start), min(MOST_CANDIDATES, self.tries // 2) if self.excesses else 0)
        self.firsts = [path for edit in candidates if (path := self._step(_Path([], start), edit))]
        adding = [path.steps[0] for path in self.firsts if path.hearing.muster.points > start.muster.points]
        self.fillers: list[Edit] = [edit for edit in adding if isinstance(edit, AddMember | Resize)]

    def fixes_for(self, problem: Problem) -> list[Fix]:
        def excess(path: _Path) -> int:
            return path.excesses[problem.id]

        def faults(path: _Path) -> int:
            return excess(path) * MOST_TRIES + self._harm(path)  # nothing is worth bringing the problem back

        helpful = sorted((path for path in self.firsts if excess(path) < self.excesses[problem.id]), key=self._size)
        edits = [path.steps[0] for path in helpful]
        unfinished = sorted(filter(excess, helpful), key=lambda path: (self._harm(path), excess(path)))
        finished = (self._descend(path, edits, excess) for path in unfinished[: MOST_FIXES * 2])
        mended = [*(path for path in helpful if not excess(path)), *filter(None, finished)]
        # Only where nothing simpler will do: mend it, then make up for whatever that took away.
        made_up = (self._descend(path, self.fillers, faults) for path in mended[: MOST_FIXES * 2])
        paths = self._varied([path for path in mended if not faults(path)] or list(filter(None, made_up)), problem)
        new_limit = self._step(_Path([], self.start), SetLimit(limit=min(self.start.muster.points, MOST_POINTS)))
        if self.sheet.limit is not None and new_limit and not faults(new_limit):
            paths.append(new_limit)
        found: dict[str, Fix] = {}
        for fix in map(self._fix, paths):
            found.setdefault(fix.label, fix)
        # One that does all that another does, and more, is not among the smallest.
        return [fix for fix in found.values() if not any(o.parts < fix.parts for o in found.values())][:MOST_FIXES]

    def _step(self, path: _Path, edit: Edit) -> _Path | None:
        self.tries -= 1
        with suppress(EditError):
            if self.tries > 0 and len(path.steps) < MOST_STEPS:
                roster = edit.applied_to(path.hearing.roster, path.hearing.army)
                return _Path([*path.steps, edit], path.hearing.after_edit(roster))
        return None

    def _descend(self, path: _Path, edits: list[Edit], fault: Callable[[_Path], int]) -> _Path | None:
        """Takes steps that lessen the fault until it is gone: the last again if that helps, or else the best."""
        while left := fault(path):
            again = self._step(path, path.steps[-1]) if path.steps[-1] in edits else None
            if again and fault(again) < left and self._harm(again) <= self._harm(path):
                path = again
                continue
            steps = [step for edit in edits if (step := self._step(path, edit)) and fault(step) < left]
            if not steps:
                return None
            path = min(steps, key=lambda step: (fault(step) + self._harm(step), _adds(step), self._size(step)))
        return path

    def _harm(self, path: _Path) -> int:
        return (path.excesses - self.excesses).total()

    def _size(self, path: _Path) -> tuple[int, int, int]:
        """The fewest different edits, then the fewest points, and rather an item than a whole member."""
        moved = abs(path.hearing.muster.points - self.start.muster.points)
        return len(set(map(repr, path.steps))), moved, sum(isinstance(step, Remove) for step in path.steps)

    def _varied(self, paths: list[_Path], problem: Problem) -> list[_Path]:
        """The smallest fix for each member, the one at fault first; then the smallest of each other kind."""
        by_member: dict[str, _Path] = {}
        by_kind: dict[tuple[str, str], _Path] = {}
        for path in sorted(paths, key=self._size):
            if by_member.setdefault(path.member, path) is not path:
                by_kind.setdefault((path.member, path.steps[0].op), path)
        firsts = sorted(by_member.values(), key=lambda path: path.member != problem.member)
        return [*firsts, *by_kind.values()][: MOST_FIXES * 2]

    def _fix(self, path: _Path) -> Fix:
        after = path.hearing.sheet()
        found = changes(self.sheet, after)
        # An upgrade that a model cannot have shows on neither sheet.
        for member in (step.member for step in path.steps if isinstance(step, Downgrade)):
            if (card := after.card(member)) and not any(c.kind == "upgrade" and c.member == member for c in found):
                found.append(Change("upgrade", "", member, by=-1, who=card.name))
        parts = Counter[tuple[str, str, bool]]()
        for change in found:
            parts[change.who, change.what, change.by > 0] += abs(change.by) or 1
        return Fix(Series.of(path.steps, self.start.roster), phrases.as_order(found, self.sheet, after), parts)


def _adds(path: _Path) -> int:
    return sum(isinstance(step, AddMember) for step in path.steps)


def _candidates(judged: JudgedRoster) -> Iterator[Edit]:
    """Edits worth trying, the likeliest first."""
    at_fault = {problem.member for problem in judged.problems}
    members = sorted(judged.members, key=lambda resolved: resolved.member.id not in at_fault)
    for resolved in (judged.team, *members):
        yield from _taking_away(resolved)
    yield from (Resize(member=resolved.member.id, by=1) for resolved in members if resolved.datasheet.stacks)
    yield from (AddMember(model=key) for key in judged.army.models)
    for resolved in members:
        if resolved.member.id in at_fault or resolved.datasheet.role == "leader":
            yield from _giving(judged, resolved)


def _taking_away(resolved: ResolvedMember) -> Iterator[Edit]:
    member = resolved.member
    lines = (*resolved.refused, *(held.line for held in resolved.holdings))
    yield from dict.fromkeys(taking_off(line, member.id) for line in lines if line.chosen)
    yield from (EraseWriteIn(member=member.id, name=w.name, points=w.points) for w in member.write_ins)
    yield from (Raise(member=member.id, stat=stat, by=-1) for stat in member.raises)
    if member.upgraded:
        yield Downgrade(member=member.id)
    if resolved.datasheet.role != "team":
        yield Resize(member=member.id, by=-1) if member.count > 1 else Remove(member=member.id)
    if member.count > 1:
        yield Remove(member=member.id)


def _giving(judged: JudgedRoster, resolved: ResolvedMember) -> Iterator[Edit]:
    member, datasheet = resolved.member, resolved.datasheet
    for choices in (picker.loadouts, picker.levels, picker.commands):
        yield from (choice.choose.edit for choice in choices(judged, resolved) if not choice.chosen)
    yield from (option.take[0].edit for option in picker.skills(judged, resolved))
    yield from (Injure(member=member.id, name=h.item.mends) for h in resolved.holdings if h.item and h.item.mends)
    for key in datasheet.offers_by_item:
        item = datasheet.entries.items[key]
        on = next(iter(targets(resolved, item.names)), "") if item.names else ""
        yield Buy(member=member.id, item=key, on=on)
