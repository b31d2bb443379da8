"""The model types that could be added to a roster, and the best way to add each."""

from collections.abc import Sequence
from dataclasses import dataclass

from rosters.attempts import Attempt, attempt
from rosters.edits.joining import Enlist
from rosters.edits.members import AddMember
from rosters.merging import veteran_ids
from rules.engine.datasheet import Datasheet
from rules.engine.entries import ModelEntry
from rules.engine.judge import JudgedRoster
from rules.engine.sheet import Problem


@dataclass(slots=True)
class Recruit:
    """A model type that could be added to the roster."""

    datasheet: Datasheet
    add: Attempt
    fielded: int = 0  # how many the roster has


def recruits(hearing: JudgedRoster) -> list[Recruit]:
    """Return each of the list's model types, with what adding one would do."""
    army = hearing.army
    found = []
    for key, model in army.models.items():
        fielded = sum(member.count for member in hearing.roster.members if member.model == key)
        found.append(Recruit(army.datasheet(key), _best_addition(hearing, model), fielded))
    return found


def _best_addition(judged: JudgedRoster, model: ModelEntry) -> Attempt:
    """Return the attempt to add a model: with its usual loadout, unless another would break fewer caps or bans."""
    closed = veteran_ids(judged)
    same_type = [member.id for member in judged.roster.members if member.model == model.key]
    veterans = " ".join(member_id for member_id in same_type if member_id in closed)
    best = attempt(judged, Enlist(model=model.key, veterans=veterans))
    if best.warnings and same_type:  # Its Pack may be full.
        apart = attempt(judged, AddMember(model=model.key))
        if {problem.id for problem in apart.problems} < {problem.id for problem in best.problems}:
            best = apart
    for keys in model.loadouts:
        if not another_loadout_may_help(best.problems):
            break
        other = attempt(judged, Enlist(model=model.key, items=" ".join(keys), veterans=veterans))
        if len(other.problems) < len(best.problems):
            best = other
    return best


def another_loadout_may_help(problems: Sequence[Problem]) -> bool:
    """Tell whether any of the problems that a new model causes could be its loadout's fault."""
    return any(problem.code in ("cap", "once-only") or problem.rule == "banned" for problem in problems)
