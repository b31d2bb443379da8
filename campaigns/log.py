"""What every change to a campaign does: hold the campaign's lock, and leave a line in the log."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import transaction

from campaigns import terms
from campaigns.access import CampaignAccess
from campaigns.models import Campaign, Event, Seat
from rosters import writer
from rules.engine import errors

_locked: ContextVar[str] = ContextVar("locked", default="")  # the id of the campaign whose lock this thread holds


@contextmanager
def campaign_lock(visit: CampaignAccess) -> Iterator[None]:
    """Run one change to a campaign at a time, on freshly read rows. Taking it again while it is held does nothing.

    On release it brings the terms of every entered roster up to date, and frees any roster that has left.
    """
    campaign = visit.campaign
    campaign_id = campaign.id
    if _locked.get() == campaign_id:
        yield
        return
    with transaction.atomic():
        campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update())
        for row in (visit.named_seat, visit.named_submission):
            if row:
                row.refresh_from_db()
        entered_before = _entered_roster_ids(campaign_id)

        held = _locked.set(campaign_id)
        try:
            yield
        finally:
            _locked.reset(held)

        for roster_id in entered_before - _entered_roster_ids(campaign_id):
            writer.impose(roster_id, None)
        if campaign.id:  # The change may have deleted it.
            terms.impose(campaign)


def _entered_roster_ids(campaign_id: str) -> set[str]:
    seats = Seat.objects.filter(campaign_id=campaign_id).exclude(roster=None)
    return set(seats.values_list("roster_id", flat=True))


def record(visit: CampaignAccess, text: str, seat: Seat | None = None) -> None:
    """Add a line to the log. `text` follows the actor's name: "approved Ada's version 2"."""
    Event.objects.create(campaign=visit.campaign, seat=seat, actor=visit.actor, text=text)


# Released names, kept for programs that use them.
taking_turn = campaign_lock
RefusedError = errors.RefusedError
