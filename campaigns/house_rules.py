"""A campaign's pinned version, price overrides, bans and caps: what can be set, in words, and setting it."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet

from campaigns import terms
from campaigns.access import CampaignAccess
from campaigns.log import campaign_lock, record
from campaigns.models import Campaign, Seat
from campaigns.playing import what_plays
from campaigns.submitting import allowed_armies
from rosters.judging import judge_under
from rules.engine.caps import Cap
from rules.engine.catalogue import Catalogue
from rules.engine.errors import RefusedError
from rules.engine.kinds.base import Limit
from rules.engine.kinds.counts import CountRule, PointsRule
from rules.engine.prices import PriceLine, figures_of, price_lines
from rules.engine.roster import Roster
from rules.engine.sheet import Sheet
from rules.engine.supplements import allowing
from rules.engine.terms import Terms
from rules.engine.wording import counted, listed
from rules.models import PriceVersion
from rules.pricing.versions import catalogue_at, differences_on_moving
from rules.store import current_catalogue
from rules.versioning.differences import Difference

SeatSheets = tuple[Seat, Sheet, Sheet]  # before and after a change


class HouseRule(NamedTuple):
    kind: str  # "price", "ban", "cap" or "added-cap"
    key: str
    words: str


class Rulebook:
    """The books as one campaign sees them: its allowed lists, at its pinned version."""

    def __init__(self, catalogue: Catalogue, campaign: Campaign) -> None:
        self.campaign = campaign
        self.catalogue = allowing(catalogue_at(catalogue, campaign.price_version), campaign.supplements)
        self.armies = allowed_armies(self.catalogue, campaign)

    @cached_property
    def prices(self) -> list[PriceLine]:
        allowed = {army.key for army in self.armies}
        return [line for line in price_lines(self.catalogue).values() if allowed.intersection(line.lists)]

    @cached_property
    def models(self) -> dict[str, str]:
        """The names of the models that can be banned, by key."""
        names = {}
        for army in self.armies:
            for model in army.models.values():
                names[model.key] = self._with_team(model.name, model.book)
        return names

    @cached_property
    def items(self) -> dict[str, str]:
        """The names of the items that can be banned, by key. Kit cannot: a model always has it."""
        keys: set[str] = set()
        for army in self.armies:
            for datasheet in army.datasheets:
                keys.update(datasheet.offers)
        items = self.catalogue.entries.items
        return {key: self._with_team(items[key].name, items[key].book) for key in keys}

    def _with_team(self, name: str, book_key: str) -> str:
        """Return a name, after that of its book where the allowed lists are from several."""
        book = self.catalogue.book(book_key)
        is_alone = all(army.book.key == book_key for army in self.armies)
        return f"{book.name}: {name}" if book.parent and not is_alone else name

    @cached_property
    def caps(self) -> dict[str, list[Limit]]:
        """Each cap, as each list has it. The points limit is a setting of its own."""
        found = defaultdict(list)
        for army in self.armies:
            for limit in army.limits.values():
                if limit.max is not None and army.in_play(limit) and not isinstance(limit.rule, PointsRule):
                    found[self.catalogue.book(limit.book).cap_key(limit.key)].append(limit)
        return dict(found)

    def cap_name(self, key: str) -> str:
        """Return what the lists call a cap."""
        limits = self.caps.get(key) or self._unused_caps(key)
        name = listed(dict.fromkeys(self._with_team(limit.rule.name, limit.book) for limit in limits), "or") or key
        for limit in limits:
            if isinstance(limit.rule, CountRule) and limit.rule.times:
                factor = self.catalogue.book(limit.book).cap_key(limit.rule.times)
                return f"{name}, for each of the {self.cap_name(factor)} allowed"
        return name

    def _unused_caps(self, key: str) -> list[Limit]:
        """Return the game's limits under a cap that no allowed list has any more."""
        found = []
        for entry in self.catalogue.entries.limits.values():
            book = self.catalogue.book(entry.book)
            if entry.rule and book.game_key == self.campaign.book_id and book.cap_key(entry.slug) == key:
                found.append(Limit(entry.slug, entry.rule, entry.min, entry.max, entry.origin, entry.book))
        return found

    def words(self, kind: str, key: str, figure: int | None = None) -> str:
        entries = self.catalogue.entries
        if kind == "cap":
            return f"{self.cap_name(key)}: at most {figure}"
        if kind == "ban":
            thing = entries.models.get(key) or entries.items.get(key)
            return f"{self._with_team(thing.name, thing.book) if thing else key} is banned"
        line = price_lines(self.catalogue, retired=True).get(key)
        cost = f"costs {counted(figure, 'point')}"
        return f"{line.name} ({line.where}) {cost}, not {line.points}" if line else f"{key} {cost}"

    def in_force(self) -> list[HouseRule]:
        rules = []
        for key, points in self.campaign.prices.items():
            rules.append(HouseRule("price", key, self.words("price", key, points)))
        for key in self.campaign.banned:
            rules.append(HouseRule("ban", key, self.words("ban", key)))
        for key, most in self.campaign.caps.items():
            rules.append(HouseRule("cap", key, self.words("cap", key, most)))
        for cap in map(Cap.model_validate, self.campaign.added_caps):
            rules.append(HouseRule("added-cap", cap.house_slug, self.cap_words(cap)))
        return rules

    def cap_words(self, cap: Cap) -> str:
        lists = self.catalogue.entries.lists
        names = [lists[key].name for key in cap.lists if key in lists]
        return f"{cap.words}, in {listed(names)}" if names else cap.words


def make(visit: CampaignAccess, kind: str, key: str, figure: int | None = None) -> None:
    """Set a house rule, in place of any of that kind on the same thing."""
    campaign = visit.campaign
    with campaign_lock(visit):
        if kind == "price":
            campaign.prices[key] = figure
        elif kind == "cap":
            campaign.caps[key] = figure
        elif key not in campaign.banned:
            campaign.banned.append(key)
        _save(visit, f"made a house rule: {Rulebook(current_catalogue(), campaign).words(kind, key, figure)}")


def lift(visit: CampaignAccess, kind: str, key: str) -> None:
    """Remove a house rule."""
    campaign = visit.campaign
    with campaign_lock(visit):
        in_force = {(rule.kind, rule.key): rule for rule in Rulebook(current_catalogue(), campaign).in_force()}
        if (kind, key) not in in_force:
            raise RefusedError("That house rule has already been lifted.")
        if kind == "price":
            del campaign.prices[key]
        elif kind == "cap":
            del campaign.caps[key]
        elif kind == "added-cap":
            campaign.added_caps = [cap for cap in campaign.added_caps if Cap.model_validate(cap).house_slug != key]
        else:
            campaign.banned.remove(key)
        _save(visit, f"lifted a house rule: {in_force[kind, key].words}")


def versions_for(campaign: Campaign) -> QuerySet[PriceVersion]:
    """Return the versions that have the campaign's game, newest first."""
    return PriceVersion.objects.defer("figures").filter(books__has_key=campaign.book_id)


def pin(visit: CampaignAccess, number: int) -> None:
    """Move the campaign to another version of the books."""
    campaign = visit.campaign
    with campaign_lock(visit):
        if not versions_for(campaign).filter(number=number).exists():
            raise RefusedError(f"There is no version {number}.")
        if (old := campaign.price_version) != number:
            campaign.price_version = number
            _save(visit, f"moved the prices from version {old} to version {number}")


def _save(visit: CampaignAccess, text: str) -> None:
    visit.campaign.save(update_fields=["price_version", "prices", "banned", "caps", "added_caps"])
    record(visit, text)


def newer_version(campaign: Campaign) -> PriceVersion | None:
    """Return the latest version, if the campaign's game is different in it."""
    versions = PriceVersion.objects.defer("figures")
    latest = versions.filter(number__gt=campaign.price_version).first()
    if latest is None:
        return None
    own = versions.get(number=campaign.price_version)
    catalogue = current_catalogue()
    if all(latest.books.get(book) == own.books.get(book) for book in catalogue.books_of(campaign.book_id)):
        return None
    return latest if _differences(catalogue, campaign, latest.number) else None


@dataclass
class Move:
    """What pinning another version would do."""

    prices: list[tuple[PriceLine, int, int | None]]  # as it is, its new points, and any override
    rosters: list[SeatSheets]  # the working copies, before and after
    differences: list[tuple[Difference, str]] = field(default_factory=list)  # with any house rule that outweighs it
    playing: list[SeatSheets] = field(default_factory=list)  # what stands, where it is another roster


def preview(catalogue: Catalogue, campaign: Campaign, number: int) -> Move:
    """Return what moving the campaign to a version would change, and each roster's sheet before and after."""
    move = Move(prices=[], rosters=[])
    figures = figures_of(catalogue_at(catalogue, number).entries)
    for line in Rulebook(catalogue, campaign).prices:
        if line.key in figures and figures[line.key].value != line.points:
            move.prices.append((line, figures[line.key].value, campaign.prices.get(line.key)))
    for difference in _differences(catalogue, campaign, number):
        move.differences.append((difference, _house_rule_over(catalogue, campaign, difference)))
    move.rosters, move.playing = before_and_after_for_seats(catalogue, campaign, price_version=number)
    return move


def before_and_after_for_seats(
    catalogue: Catalogue, campaign: Campaign, **changes: object
) -> tuple[list[SeatSheets], list[SeatSheets]]:
    """Judge each seat under today's terms and with these changes: working copies, then any other roster that stands."""
    working_copies = []
    others = []
    seats = campaign.seats.filter(retired=False).select_related("roster", "submission").prefetch_related("waivers")
    for seat in seats.defer("submission__frozen_sheet"):
        today = terms.terms_for(campaign, seat)
        changed = today.model_copy(update=changes)
        working = seat.roster.roster if seat.roster and not seat.roster.deleted_at else None
        if working:
            working_copies.append((seat, *_before_and_after(catalogue, working, today, changed)))
        standing = _standing_roster(seat)
        if standing and standing != working:
            others.append((seat, *_before_and_after(catalogue, standing, today, changed)))
    return working_copies, others


def _differences(catalogue: Catalogue, campaign: Campaign, number: int) -> list[Difference]:
    """Return the differences in the campaign's game, less those that only touch lists it cannot use."""
    old = catalogue_at(catalogue, campaign.price_version)
    new = allowing(catalogue_at(catalogue, number), campaign.supplements)
    usable = {army.key for army in (*allowed_armies(old, campaign), *new.armies)}
    if campaign.lists:
        usable &= set(campaign.lists)
    found = []
    for difference in differences_on_moving(catalogue, campaign.price_version, number):
        reaches = not difference.list_keys or usable.intersection(difference.list_keys)
        if (
            catalogue.book(difference.book).game_key == campaign.book_id
            and reaches
            and difference.book not in new.closed
        ):
            found.append(difference)
    return found


def _house_rule_over(catalogue: Catalogue, campaign: Campaign, difference: Difference) -> str:
    if difference.field == "points" and difference.key in campaign.prices:
        return f"Your house price of {campaign.prices[difference.key]} stays."
    if difference.field == "bounds":
        most = campaign.caps.get(catalogue.book(difference.book).cap_key(difference.entry.slug))
        return "" if most is None else f"Your house cap of {most} stays."
    return ""


def _standing_roster(seat: Seat) -> Roster | None:
    """Return the roster that plays, or else the one that was submitted."""
    playing = what_plays(seat)
    if playing:
        return playing.roster
    return seat.submission.roster if seat.submission else None


def _before_and_after(catalogue: Catalogue, roster: Roster, today: Terms, changed: Terms) -> tuple[Sheet, Sheet]:
    return judge_under(catalogue, roster, today).sheet(), judge_under(catalogue, roster, changed).sheet()
