"""What a campaign imposes on a roster, beyond the books."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from pydantic import model_validator

from rules.engine.caps import Cap
from rules.engine.catalogue import Catalogue
from rules.engine.diff import Change
from rules.engine.entries import LimitEntry
from rules.engine.fielded import ResolvedMember
from rules.engine.fields import Frozen
from rules.engine.kinds.base import RosterTally
from rules.engine.pool import Pool
from rules.engine.prices import SourcedValue, with_figures
from rules.engine.sheet import Problem
from rules.engine.supplements import allowing
from rules.engine.wording import listed


class Terms(Frozen):
    label: str = ""  # who imposes them
    address: str = ""  # where to read more
    price_version: int | None = None  # whoever stores versions applies this; the engine has only one catalogue
    prices: dict[str, int] = {}
    caps: dict[str, int] = {}  # maximums, by `BookEntry.cap_key`
    banned: tuple[str, ...] = ()
    lists: tuple[str, ...] = ()  # empty allows all
    limit: int | None = None
    fresh: bool = False
    waived: dict[str, int] = {}  # by problem, the excess that is let through
    pool: Pool | None = None  # once the roster has fought, in place of the limit
    benched: tuple[str, ...] = ()  # the members who miss the next battle
    added_caps: tuple[Cap, ...] = ()
    supplements: tuple[str, ...] | None = None  # those allowed; None allows all

    @model_validator(mode="before")
    @classmethod
    def _a_campaign_opts_in_to_supplements(cls, given: Any) -> Any:
        """Allow none under pinned terms that do not say, such as those stored before there were supplements."""
        if isinstance(given, dict) and given.get("price_version"):
            return {"supplements": (), **given}
        return given

    def catalogue(self, catalogue: Catalogue) -> Catalogue:
        """Return the catalogue with these terms' prices, caps and choice of supplements applied."""
        if self.prices or self.caps or self.added_caps:
            prices = frozenset(self.prices.items())
            catalogue = _under_house_rules(catalogue, prices, frozenset(self.caps.items()), self.added_caps)
        return catalogue if self.supplements is None else allowing(catalogue, self.supplements)

    def waives(self, problem: Problem) -> bool:
        return problem.excess <= self.waived.get(problem.id, 0)

    def check_roster(self, muster: RosterTally) -> None:
        if self.lists and muster.army.key not in self.lists:
            message = f"{self.label} does not allow the {muster.army.name} list. Enter a roster of another."
            muster.problems.append(Problem("campaign-list", "not-offered", message))

    def check_changes(self, tally: RosterTally, changes: Sequence[Change]) -> None:
        """Record a problem for each benched member that has rejoined its Pack, and so would play."""
        for change in changes:
            if change.kind == "rejoin" and change.was in self.benched:
                message = f"A model that misses the next battle cannot rejoin {change.who} until then. Undo that."
                tally.problems.append(Problem("benched", "conflict", message, change.member, change.was))

    def check_member(self, fielded: ResolvedMember) -> None:
        if self.banned:
            model = fielded.datasheet.model
            if model.key in self.banned:
                fielded.fault("banned", "not-offered", f"{self.label} bans the {model.name}. Remove {fielded.name}.")
            for held in fielded.holdings:
                if held.line.chosen and held.line.key in self.banned:
                    message = f"{self.label} bans {held.line.name}. Remove it from {fielded.name}."
                    fielded.fault("banned", "not-offered", message, held.line.key)
        history = _history(fielded) if self.fresh else None
        if history:
            message = (
                f"{self.label} takes only fresh rosters, and {fielded.name} has {listed(history)}. Take that back."
            )
            fielded.fault("fresh", "not-offered", message, excess=sum(history.values()))


NO_TERMS = Terms()


def _history(resolved: ResolvedMember) -> dict[str, int]:
    """Count what the member has that only battles can give. Raises that a level pays for do not count."""
    member = resolved.member
    history = {
        "been Upgraded": int(member.upgraded),
        "recorded skills": len(member.skills),
        "raises": max(0, sum(member.raises.values()) - member.level),
        "injuries": len(member.injuries),
        "been spared from a cap after a battle": int(member.spared),
    }
    return {what: count for what, count in history.items() if count}


@lru_cache(maxsize=16)
def _under_house_rules(
    catalogue: Catalogue, prices: frozenset[tuple[str, int]], caps: frozenset[tuple[str, int]], added: tuple[Cap, ...]
) -> Catalogue:
    priced = with_figures(catalogue, {key: SourcedValue(points, "house") for key, points in prices})
    limits = dict(priced.entries.limits)
    maximums = dict(caps)
    for key, limit in limits.items():
        most = maximums.get(catalogue.book(limit.book).cap_key(limit.slug))
        if most is not None:
            least = None if limit.min is None else min(limit.min, most)
            limits[key] = limit.model_copy(update={"min": least, "max": most, "origin": "house"})
    for number, cap in enumerate(added):
        limits |= _limits_of(catalogue, cap, number)
    return Catalogue(replace(priced.entries, limits=limits), priced.version, priced.price_version, catalogue.closed)


def _limits_of(catalogue: Catalogue, cap: Cap, number: int) -> dict[str, LimitEntry]:
    """Return a house cap as limits. Each has a name of its own, so that it cannot loosen a limit of the books."""
    lists = catalogue.entries.lists
    owners: list[tuple[str, str | None]] = [(lists[key].book, key) for key in cap.lists if key in lists]
    if not cap.lists:
        owners = [(game.key, None) for game in catalogue.games]
    limits = {}
    for book, army_list in owners:
        key = f"house.{number}.{army_list or book}"
        limits[key] = cap.limit(key, book, army_list).model_copy(update={"slug": cap.house_slug})
    return limits
