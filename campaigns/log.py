"""What every change to a campaign does: hold the campaign's lock, and leave a line in the log."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.db.models import F
from django.http import Http404

from campaigns import keeping, terms
from campaigns.access import ArchivedError, CampaignAccess
from campaigns.league.freezing import FinishedError, frozen_rows
from campaigns.models import Campaign, Event, Seat
from rosters import writer
from rules.engine import errors

_locked: ContextVar[str] = ContextVar("locked", default="")  # the id of the campaign whose lock this thread holds


@contextmanager
def campaign_lock(visit: CampaignAccess, even_if_archived: bool = False) -> Iterator[None]:
    """Run one change to a campaign at a time, on freshly read rows. Taking it again while it is held does nothing.

    It refuses any change to an archived campaign, unless the step is one that is taken `even_if_archived`.
    In a finished campaign it undoes and refuses any step that changed a result, a round or how the table is ranked.
    On release it brings the terms of every entered roster up to date, and frees any roster that has left.
    """
    campaign = visit.campaign
    campaign_id = campaign.id
    if _locked.get() == campaign_id:
        yield
        return
    with transaction.atomic():
        _read_afresh(visit)
        if campaign.archived and not even_if_archived:
            raise ArchivedError(campaign)
        entered_before = _entered_rosters(campaign_id)
        frozen = frozen_rows(campaign) if campaign.finished else None

        held = _locked.set(campaign_id)
        try:
            yield
        finally:
            _locked.reset(held)

        if frozen and campaign.id and campaign.finished and frozen != frozen_rows(campaign):
            raise FinishedError
        for roster_id in entered_before.keys() - _entered_rosters(campaign_id).keys():
            writer.impose(roster_id, None)
            if seat := Seat.objects.filter(id=entered_before[roster_id]).first():
                keeping.remember_former(seat, roster_id)
        if campaign.id:  # The change may have deleted it.
            terms.impose(campaign)
            Campaign.objects.filter(id=campaign.id).update(edition=F("edition") + 1)


def _read_afresh(visit: CampaignAccess) -> None:
    """Lock the campaign's row, and read again all that the visit names."""
    try:
        visit.campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update())
        for row in (visit.named_seat, visit.named_submission):
            if row:
                row.refresh_from_db()
    except ObjectDoesNotExist:  # It was deleted or merged while this request waited.
        raise Http404 from None


def _entered_rosters(campaign_id: str) -> dict[str, int]:
    """Return the id of each entered roster's seat, by the roster's id."""
    seats = Seat.objects.filter(campaign_id=campaign_id).exclude(roster=None)
    return dict(seats.values_list("roster_id", "id"))


def record(visit: CampaignAccess, text: str, seat: Seat | None = None) -> None:
    """Add a line to the log. `text` follows the actor's name: "approved Ada's version 2"."""
    Event.objects.create(campaign=visit.campaign, seat=seat, actor=visit.actor, text=text)


# Released names, kept for programs that use them.
taking_turn = campaign_lock
RefusedError = errors.RefusedError
