"""A seat's points pool. Lines are only ever added."""

from django.db.models import Sum

from campaigns import terms
from campaigns.access import CampaignAccess
from campaigns.log import campaign_lock, record
from campaigns.models import Battle, LedgerLine, Seat, Submission
from rules.engine.errors import RefusedError

Kind = LedgerLine.Kind


def last_approved(seat: Seat, before: Submission | None = None) -> Submission | None:
    """Return the seat's latest approved submission, or the latest that came `before` another."""
    approved = seat.submissions.filter(state=Submission.State.APPROVED)
    if before:
        approved = approved.filter(number__lt=before.number)
    return approved.first()


def open_for(visit: CampaignAccess, seat: Seat) -> None:
    """Open the seat's pool at its first battle, with what the starting limit left over."""
    if seat.has_fought:
        return
    approved = last_approved(seat)
    if approved is None:
        raise RefusedError(f"{seat.name} has no approved roster to have fought with. Approve one first.")
    sheet = approved.sheet
    if sheet is None or not terms.catalogue_of(visit.campaign).entries.books[visit.campaign.book_id].has("pool"):
        return
    own_limit = sheet.limit
    if sheet.pool is not None and approved.roster:  # It was frozen against a pool that a void battle then closed.
        own_limit = terms.judge_for_seat(visit.campaign, seat, approved.roster).muster.limit
    limits = [limit for limit in (seat.limit, visit.campaign.limit, own_limit) if limit is not None]
    limit = limits[0] if limits else sheet.points
    seat.veterans = approved.document
    seat.submission = seat.submission or approved
    seat.save(update_fields=["veterans", "submission"])
    # An exception to the starting limit is no debt.
    post(visit, seat, Kind.OPENING, max(limit - sheet.points, 0), f"Spent {sheet.points} of {limit} points")


def post(
    visit: CampaignAccess, seat: Seat, kind: str, points: int, text: str, battle: Battle | None = None
) -> LedgerLine:
    """Add a line to the seat's ledger."""
    with campaign_lock(visit):
        return seat.ledger.create(kind=kind, points=points, text=text, author=visit.actor, battle=battle)


def reverse_battle(visit: CampaignAccess, battle: Battle) -> None:
    """Take back whatever the battle still adds to each pool, so a second call does nothing."""
    for seat in Seat.objects.filter(ledger__battle=battle).annotate(net=Sum("ledger__points")).exclude(net=0):
        post(visit, seat, Kind.REVERSAL, -seat.net, f"{battle} was voided", battle)


def close_if_unfought(visit: CampaignAccess, seat: Seat) -> None:
    """Close the pool if no confirmed battle is left. Adjustments stay in the ledger, for when it opens again."""
    fought = seat.sides.filter(battle__state=Battle.State.CONFIRMED).exists()
    if not seat.has_fought or fought or seat.ledger.filter(kind__in=(Kind.PURCHASE, Kind.SALE)).exists():
        return
    seat.veterans, seat.benched = None, []
    seat.save(update_fields=["veterans", "benched"])
    opening = seat.ledger.filter(kind=Kind.OPENING).last()
    post(visit, seat, Kind.REVERSAL, -opening.points if opening else 0, "No battle counts, so the pool is closed")


def adjust(visit: CampaignAccess, points: int, reason: str, seen: int) -> None:
    """Add an organiser's adjustment, unless the same one has come since line `seen`: that is a second click."""
    seat = visit.seat
    with campaign_lock(visit):
        if not seat.has_fought:
            raise RefusedError(f"{seat.name} has no pool until a battle is confirmed. Change their limit instead.")
        if not seat.ledger.filter(id__gt=seen, kind=Kind.ADJUSTMENT, points=points, text=reason).exists():
            post(visit, seat, Kind.ADJUSTMENT, points, reason)
            record(visit, f"adjusted {seat.name}'s pool by {points:+}: {reason}", seat)
