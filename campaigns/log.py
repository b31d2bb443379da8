"""What every change to a campaign does: hold the campaign's lock, and leave a line in the log."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from campaigns import terms
from campaigns.access import CampaignAccess
from campaigns.models import Campaign, Event, Seat
from rosters import writer
from rules.engine import errors


@contextmanager
def campaign_lock(visit: CampaignAccess) -> Iterator[None]:
    """Run one change to a campaign at a time, on freshly read rows.

    On release it brings the terms of every entered roster up to date, and frees any roster that has left.
    """
    campaign = visit.campaign
    with transaction.atomic():
        campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update())
        for row in (visit.named_seat, visit.named_submission):
            if row:
                row.refresh_from_db()
        campaign_id = campaign.id
        entered_before = _entered_roster_ids(campaign_id)

        yield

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
