"""Judging a saved roster, under whatever terms it has."""

from collections.abc import Iterable

from rosters.models import SavedRoster
from rules.engine.catalogue import Catalogue
from rules.engine.judge import JudgedRoster
from rules.engine.roster import Roster
from rules.engine.sheet import Sheet
from rules.engine.terms import Terms
from rules.pricing.versions import catalogue_at


def judge_under(catalogue: Catalogue, roster: Roster, terms: Terms) -> JudgedRoster:
    """Judge a roster under these terms, at their prices if they pin any."""
    if terms.price_version:
        catalogue = catalogue_at(catalogue, terms.price_version)
    return JudgedRoster.of(catalogue, roster, terms)


def judge_saved(catalogue: Catalogue, saved: SavedRoster, roster: Roster | None = None) -> JudgedRoster:
    """Judge the saved roster's latest revision, or else `roster`, under the saved roster's terms."""
    return judge_under(catalogue, roster or saved.roster, saved.terms)


def sheet_of(catalogue: Catalogue, saved: SavedRoster, roster: Roster | None = None) -> Sheet:
    return judge_saved(catalogue, saved, roster).sheet()


def with_sheets(catalogue: Catalogue, rosters: Iterable[SavedRoster]) -> list[tuple[SavedRoster, Sheet]]:
    return [(saved, sheet_of(catalogue, saved)) for saved in rosters]


# Released names, kept for programs that use them.
hear = judge_saved
hear_under = judge_under
