"""What every change to a campaign does: take its turn, and leave a line in the log."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from campaigns.access import CampaignAccess
from campaigns.models import Campaign, Event, Seat
from rules.engine import errors


@contextmanager
def campaign_lock(visit: CampaignAccess) -> Iterator[None]:
    """One change to a campaign at a time, each seeing what the last one left."""
    with transaction.atomic():
        visit.campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update())
        for row in filter(None, (visit.named_seat, visit.named_submission)):
            row.refresh_from_db()
        yield


def record(visit: CampaignAccess, text: str, seat: Seat | None = None) -> None:
    """`text` follows the actor's name: "approved Ada's version 2"."""
    Event.objects.create(campaign=visit.campaign, seat=seat, actor=visit.actor, text=text)


# Released names, kept for programs that use them.
taking_turn = campaign_lock
RefusedError = errors.RefusedError
