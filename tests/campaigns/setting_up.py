"""What the tests of setting a campaign up share."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from rosters.judging import sheet_of
from rules.store import current_catalogue
from tests.campaigns.factories import SeatFactory
from tests.campaigns.table import browser_of
from tests.pricing import gunners


def organise(campaign, route, data=None, seat=None):
    """Posts as its first organiser, and gives the page that follows."""
    address = reverse(f"campaigns:{route}", args=[campaign.id, *([seat.id] if seat else [])])
    response = browser_of(campaign.organisers.order_by("id")[0]).post(address, data or {}, follow=True)
    for row in filter(None, (campaign, seat)):
        row.refresh_from_db()
    return response


def seat_with_gunners(**fields):
    roster = gunners()
    return SeatFactory(player=roster.owner, roster=roster, **fields)


def working_sheet(seat):
    seat.roster.refresh_from_db()
    return sheet_of(current_catalogue(), seat.roster)


def log_of(campaign):
    return [event.text for event in campaign.events.order_by("id")]


def yesterday():
    return timezone.now() - timedelta(days=1)
