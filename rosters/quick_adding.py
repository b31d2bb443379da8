"""The Add list's further buttons: a model with each of its few loadouts, or several models at once."""

from dataclasses import dataclass

from rosters import picker
from rosters.edits.joining import Enlist
from rosters.merging import veteran_ids
from rules.engine.judge import JudgedRoster

SEVERAL = 5
_MOST_LOADOUTS = 4  # More than this are chosen on the member's card.


@dataclass(slots=True)
class Row:
    recruit: picker.Recruit
    variants: list[picker.Attempt]


def rows(judged: JudgedRoster) -> list[Row]:
    """Return each model type with its further buttons. Which it has never depends on the roster, so none moves."""
    veterans = " ".join(veteran_ids(judged))
    found = []
    for recruit in picker.recruits(judged):
        datasheet = recruit.datasheet
        model = datasheet.model
        variants = []
        if 1 < len(model.loadouts) <= _MOST_LOADOUTS:
            for keys in model.loadouts:
                if not keys:  # An edit cannot name an empty loadout.
                    continue
                names = " and ".join(datasheet.offers[key].line.name for key in keys)
                edit = Enlist(model=model.key, items=" ".join(keys), veterans=veterans)
                variants.append(picker.attempt(judged, edit, f"with {names}"))
        elif datasheet.stacks and datasheet.book.has_points and not model.loadouts:
            edit = Enlist(model=model.key, count=SEVERAL, veterans=veterans)
            variants.append(picker.attempt(judged, edit, str(SEVERAL)))
        found.append(Row(recruit, variants))
    return found
