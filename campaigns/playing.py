"""Which roster plays for a seat. An approved one plays until another is approved, whatever is submitted meanwhile."""

from dataclasses import dataclass

from django.db.models import OuterRef, QuerySet, Subquery

from campaigns.models import Campaign, Seat, Submission
from rules.engine.roster import Roster


@dataclass(frozen=True)
class Playing:
    seat: Seat
    submission: Submission  # the latest that is approved

    @property
    def roster(self) -> Roster | None:
        """The veterans once they have fought, or else the approved roster. A pasted team has none."""
        if self.seat.has_fought:
            return self.seat.veteran_roster
        return self.submission.roster


def what_plays(seat: Seat) -> Playing | None:
    """Return what plays for the seat, or None if it has nothing approved."""
    submission = _approved().filter(seat=seat).first()
    return Playing(seat, submission) if submission else None


def what_plays_for_each(campaign: Campaign, seats: list[Seat], with_sheets: bool = False) -> dict[int, Playing]:
    """Return what plays for each of the campaign's `seats` that has something approved, by its id, in one query."""
    latest = _approved().filter(seat=OuterRef("seat")).values("number")[:1]
    approved = _approved().filter(seat__campaign=campaign, number=Subquery(latest))
    if with_sheets:
        approved = approved.defer(None)
    by_id = {seat.id: seat for seat in seats}
    found = {}
    for submission in approved:
        if submission.seat_id in by_id:
            submission.seat = by_id[submission.seat_id]
            found[submission.seat_id] = Playing(submission.seat, submission)
    return found


def _approved() -> QuerySet[Submission]:
    return Submission.objects.filter(state=Submission.State.APPROVED).defer("frozen_sheet", "note", "reason")
