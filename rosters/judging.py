"""Judging a saved roster, under whatever terms it has."""

from collections.abc import Iterable

from rosters.models import SavedRoster
from rules.engine.catalogue import Catalogue
from rules.engine.judge import JudgedRoster
from rules.engine.roster import Roster
from rules.engine.sheet import Sheet
from rules.engine.terms import Terms
from rules.pricing.versions import catalogue_at


def catalogue_under(catalogue: Catalogue, terms: Terms) -> Catalogue:
    """Return the version of the books that these terms pin, or else today's `catalogue`."""
    return catalogue_at(catalogue, terms.price_version) if terms.price_version else catalogue


def judge_under(catalogue: Catalogue, roster: Roster, terms: Terms) -> JudgedRoster:
    """Judge a roster under these terms, at their version if they pin one."""
    return JudgedRoster.of(catalogue_under(catalogue, terms), roster, terms)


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
