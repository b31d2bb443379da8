"""Players with no account, and the organisers who keep their rosters."""

from dataclasses import replace

from campaigns import reviewing, seating, submitting
from campaigns.models import Seat
from rules.store import current_catalogue
from tests.campaigns.fighting import visit_of


def at(table, user, seat):
    """The user's access, at an address that names the seat."""
    return replace(visit_of(table, user), named_seat=Seat.objects.get(id=seat.id))


def start_roster(table, seat, keeper=None):
    key = next(army.key for army in current_catalogue().armies if army.name == "Iron Warriors")
    saved = submitting.start(at(table, keeper or table.olga, seat), key, from_sample=True)
    seat.refresh_from_db()
    return saved


def kept_seat(table, name="Dave", roster=True):
    seat = seating.add(visit_of(table, table.olga), name)
    if roster:
        start_roster(table, seat)
    return seat


def send(table, seat, approved=True, note=""):
    submission = submitting.submit(at(table, seat.player or table.olga, seat), note)
    if approved:
        reviewing.decide(replace(at(table, table.olga, seat), named_submission=submission), True, "", 0)
    seat.refresh_from_db()
    return submission
