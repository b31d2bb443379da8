"""A campaign's pinned prices, price overrides, bans and caps: what can be set, in words, and setting it."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from campaigns import terms
from campaigns.access import CampaignAccess
from campaigns.log import campaign_lock, record
from campaigns.models import Campaign, Seat
from campaigns.submitting import allowed_armies
from rosters.judging import judge_under
from rules.engine.catalogue import Catalogue
from rules.engine.errors import RefusedError
from rules.engine.kinds.base import Limit
from rules.engine.kinds.counts import PointsRule
from rules.engine.prices import PriceLine, figures_of, price_lines
from rules.engine.sheet import Sheet
from rules.engine.wording import counted, listed
from rules.models import PriceVersion
from rules.pricing.versions import catalogue_at
from rules.store import current_catalogue


class HouseRule(NamedTuple):
    kind: str  # "price", "ban" or "cap"
    key: str
    words: str


class Rulebook:
    """The books as one campaign sees them: its allowed lists, at its pinned prices."""

    def __init__(self, catalogue: Catalogue, campaign: Campaign) -> None:
        self.campaign = campaign
        self.catalogue = catalogue_at(catalogue, campaign.price_version)
        self.armies = allowed_armies(self.catalogue, campaign)

    @cached_property
    def prices(self) -> list[PriceLine]:
        allowed = {army.key for army in self.armies}
        return [line for line in price_lines(self.catalogue).values() if allowed.intersection(line.lists)]

    @cached_property
    def models(self) -> dict[str, str]:
        return {model.key: model.name for army in self.armies for model in army.models.values()}

    @cached_property
    def items(self) -> dict[str, str]:
        """Only what a player chooses: a model cannot leave its kit behind."""
        sheets = [sheet for army in self.armies for sheet in army.datasheets]
        keys = {key for sheet in sheets for key in sheet.offers_by_item}
        keys |= {key for sheet in sheets for loadout in sheet.model.loadouts for key in loadout}
        return {key: self.catalogue.entries.items[key].name for key in keys}

    @cached_property
    def caps(self) -> dict[str, list[Limit]]:
        """Each cap, as each list has it. The points limit is a setting of its own."""
        found = defaultdict(list)
        for army in self.armies:
            for limit in army.limits.values():
                if limit.max is not None and army.in_play(limit) and not isinstance(limit.rule, PointsRule):
                    found[limit.key].append(limit)
        return dict(found)

    def cap_name(self, key: str) -> str:
        limits = (limit for limit in self.catalogue.entries.limits.values() if limit.book == self.campaign.book_id)
        rules = [limit.rule for limit in self.caps.get(key, ())] or [
            limit.rule for limit in limits if limit.slug == key and limit.rule
        ]
        name = listed(dict.fromkeys(rule.name for rule in rules), "or") or key
        times = next((times for rule in rules if (times := getattr(rule, "times", ""))), "")
        return f"{name}, for each of the {self.cap_name(times)} allowed" if times else name

    def words(self, kind: str, key: str, figure: int | None = None) -> str:
        entries = self.catalogue.entries
        if kind == "cap":
            return f"{self.cap_name(key)}: at most {figure}"
        if kind == "ban":
            thing = entries.models.get(key) or entries.items.get(key)
            return f"{thing.name if thing else key} is banned"
        line = price_lines(self.catalogue, retired=True).get(key)
        cost = f"costs {counted(figure, 'point')}"
        return f"{line.name} ({line.where}) {cost}, not {line.points}" if line else f"{key} {cost}"

    def in_force(self) -> list[HouseRule]:
        campaign = self.campaign
        kinds = {"price": campaign.prices, "ban": dict.fromkeys(campaign.banned), "cap": campaign.caps}
        return [
            HouseRule(kind, key, self.words(kind, key, figure))
            for kind, rules in kinds.items()
            for key, figure in rules.items()
        ]


def make(visit: CampaignAccess, kind: str, key: str, figure: int | None = None) -> None:
    """In place of any rule of that kind on the same thing."""
    campaign = visit.campaign
    with campaign_lock(visit):
        if kind == "ban":
            campaign.banned = list(dict.fromkeys([*campaign.banned, key]))
        else:
            (campaign.prices if kind == "price" else campaign.caps)[key] = figure
        _save(visit, f"made a house rule: {Rulebook(current_catalogue(), campaign).words(kind, key, figure)}")


def lift(visit: CampaignAccess, kind: str, key: str) -> None:
    campaign = visit.campaign
    with campaign_lock(visit):
        rules = Rulebook(current_catalogue(), campaign).in_force()
        if (rule := next((rule for rule in rules if (rule.kind, rule.key) == (kind, key)), None)) is None:
            raise RefusedError("That house rule has already been lifted.")
        if kind == "ban":
            campaign.banned.remove(key)
        else:
            del (campaign.prices if kind == "price" else campaign.caps)[key]
        _save(visit, f"lifted a house rule: {rule.words}")


def pin(visit: CampaignAccess, number: int) -> None:
    campaign = visit.campaign
    with campaign_lock(visit):
        if not PriceVersion.objects.filter(number=number).exists():
            raise RefusedError(f"There is no price version {number}.")
        if (old := campaign.price_version) != number:
            campaign.price_version = number
            _save(visit, f"moved the prices from version {old} to version {number}")


def _save(visit: CampaignAccess, text: str) -> None:
    visit.campaign.save(update_fields=["price_version", "prices", "banned", "caps"])
    record(visit, text)
    terms.impose(visit.campaign)


@dataclass
class Move:
    """What pinning another price version would do."""

    prices: list[tuple[PriceLine, int, int | None]]  # as it is, its new points, and any override
    rosters: list[tuple[Seat, Sheet, Sheet]]  # before and after


def preview(catalogue: Catalogue, campaign: Campaign, number: int) -> Move:
    new = figures_of(catalogue_at(catalogue, number).entries)
    moved = [line for line in Rulebook(catalogue, campaign).prices if new[line.key].value != line.points]
    move = Move([(line, new[line.key].value, campaign.prices.get(line.key)) for line in moved], [])
    for seat in campaign.seats.filter(retired=False).select_related("roster").prefetch_related("waivers"):
        if seat.roster and not seat.roster.deleted_at:
            roster, now = seat.roster.roster, terms.terms_for(campaign, seat)
            then = now.model_copy(update={"price_version": number})
            before, after = (judge_under(catalogue, roster, under).sheet() for under in (now, then))
            move.rosters.append((seat, before, after))
    return move
