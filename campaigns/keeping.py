"""Rosters that an organiser keeps for other players, and who gets them when that ends."""

from django.db.models import Q, QuerySet

from campaigns.models import Campaign, FormerRoster, Seat
from rosters import writer
from rosters.models import SavedRoster


def remember_former(seat: Seat, roster_id: str) -> None:
    """Note a roster that has just left the seat, if it belongs to a keeper and not to the seat's player."""
    FormerRoster.objects.filter(roster_id=roster_id).delete()
    if SavedRoster.objects.filter(id=roster_id).exclude(owner_id=seat.player_id).exists():
        seat.former_rosters.create(roster_id=roster_id)


def hand_over(rosters: QuerySet[SavedRoster], owner_id: int) -> int:
    """Give someone those of the rosters that are not yet theirs, and return how many that was.

    Their share links end, since whoever made a link could go on reading through it.
    """
    roster_ids = list(rosters.exclude(owner_id=owner_id).values_list("id", flat=True))
    writer.change_owner(SavedRoster.objects.filter(id__in=roster_ids), owner_id)
    for roster_id in roster_ids:
        writer.stop_sharing(roster_id)
    return len(roster_ids)


def relieve(campaign: Campaign, keeper_id: int, successor_id: int) -> int:
    """Pass each roster that was ever kept for another seat to its player, or else to the successor. Return how many."""
    passed = 0
    for seat in campaign.seats.exclude(player=keeper_id):
        kept = SavedRoster.objects.filter(Q(seat=seat) | Q(former__seat=seat, seat=None), owner_id=keeper_id)
        passed += hand_over(kept, seat.player_id or successor_id)
    return passed
