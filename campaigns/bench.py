"""Who misses a warband's next battle."""

from campaigns.models import Battle, Outcome, Seat


def update_bench(seat: Seat) -> None:
    """Bench those whom the seat's last battle benched, and nobody else.

    Battles are taken in the order of their reports, whenever each was confirmed or had its aftermath recorded.
    """
    seat.benched = []
    last = seat.sides.filter(battle__state=Battle.State.CONFIRMED).order_by("battle_id").last()
    if last and seat.has_fought:
        benched = set(last.outcomes.filter(kind=Outcome.Kind.BENCHED).values_list("member", flat=True))
        seat.benched = [member.id for member in seat.veteran_roster.members if member.id in benched]
    seat.save(update_fields=["benched"])
