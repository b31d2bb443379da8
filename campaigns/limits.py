"""How large a campaign may grow. Each figure is far above what a big club needs."""

from typing import Any

from django.db.models import Manager

from campaigns.models import Campaign
from rosters.allowances import OverAllowanceError
from rules.engine.errors import RefusedError

MOST_CAMPAIGNS = 100  # that one account organises
MOST_SEATS = 500
MOST_BATTLES = 10_000
MOST_SUBMISSIONS = 200  # for one seat
MOST_COMMENTS = 1000  # likewise
DEAREST_ROSTER = 100_000_000  # Sums of a few of these still fit the database's integers.


def must_have_room(rows: "Manager[Any]", most: int, limit_in_words: str) -> None:
    """Refuse one more row if there are `most` already. The words have `{}` for that figure."""
    if rows.count() >= most:
        raise RefusedError(limit_in_words.format(f"{most:,}"))


def must_have_a_free_seat(campaign: Campaign) -> None:
    must_have_room(campaign.seats, MOST_SEATS, "A campaign may have {} players, counting those who have retired.")


def must_be_free_to_organise(user_id: int) -> None:
    if Campaign.objects.filter(organisers=user_id).count() >= MOST_CAMPAIGNS:
        raise OverAllowanceError(
            f"One account may organise {MOST_CAMPAIGNS} campaigns, counting archived ones. Delete or hand over some."
        )
