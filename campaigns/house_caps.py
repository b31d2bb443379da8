"""A new cap as a house rule: whom it would reach, and adding it."""

from campaigns.access import CampaignAccess
from campaigns.house_rules import Rulebook, before_and_after_for_seats
from campaigns.log import campaign_lock, record
from campaigns.models import Campaign, Seat
from rules.engine.caps import Cap
from rules.engine.errors import RefusedError
from rules.engine.related_limits import new_warnings
from rules.engine.sheet import Sheet
from rules.engine.terms import Terms
from rules.store import current_catalogue

MOST_ADDED_CAPS = 30


def _with(campaign: Campaign, cap: Cap) -> tuple[Cap, ...]:
    """Return the campaign's added caps, with this one in place of any on the same things in the same lists."""
    others = [other for other in map(Cap.model_validate, campaign.added_caps) if other.house_slug != cap.house_slug]
    return (*others, cap)


def add(visit: CampaignAccess, cap: Cap) -> None:
    campaign = visit.campaign
    with campaign_lock(visit):
        caps = _with(campaign, cap)
        if len(caps) > MOST_ADDED_CAPS:
            raise RefusedError(f"A campaign may add {MOST_ADDED_CAPS} caps. Lift one first.")
        campaign.added_caps = [each.model_dump(mode="json") for each in caps]
        campaign.save(update_fields=["added_caps"])
        record(visit, f"made a house rule: {Rulebook(current_catalogue(), campaign).cap_words(cap)}")


def rosters_broken_by(campaign: Campaign, cap: Cap) -> list[tuple[Seat, Sheet, str]]:
    """Return each seat with a roster that is over the cap: that roster's sheet, and what it would be told."""
    working, standing = before_and_after_for_seats(current_catalogue(), campaign, added_caps=_with(campaign, cap))
    broken: dict[int, tuple[Seat, Sheet, str]] = {}
    for seat, _, sheet in [*working, *standing]:
        for problem in sheet.problems:
            if problem.rule == cap.house_slug:
                broken.setdefault(seat.id, (seat, sheet, problem.message))
    return list(broken.values())


def warnings(rulebook: Rulebook, cap: Cap | None = None) -> list[str]:
    """Return a sentence for each limit that the campaign's caps, or with `cap` that one alone, make pointless."""
    campaign = rulebook.campaign
    today = Terms(caps=campaign.caps, added_caps=campaign.added_caps)
    before, after = Terms(), today
    if cap:
        before, after = today, today.model_copy(update={"added_caps": _with(campaign, cap)})
    lists = [army.key for army in rulebook.armies]
    return new_warnings(before.catalogue(rulebook.catalogue), after.catalogue(rulebook.catalogue), lists)
