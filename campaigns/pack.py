"""The sheets of an organiser's print pack."""

from collections.abc import Iterator
from dataclasses import replace

from campaigns import terms
from campaigns.models import Campaign, Seat, Submission
from campaigns.playing import what_plays_for_each
from rules.engine.frozen import thaw
from rules.engine.sheet import Sheet

_BATCH = 20  # frozen sheets in memory at once


def approved_sheets(campaign: Campaign) -> Iterator[tuple[Seat, Submission, Sheet | None]]:
    """Yield what plays for each player who has not retired, in no order. A team with no roster has no sheet."""
    seats = list(campaign.seats.filter(retired=False).prefetch_related("waivers"))
    catalogue = terms.catalogue_of(campaign)
    as_frozen = {}
    for plays in what_plays_for_each(campaign, seats).values():
        if plays.seat.has_fought:
            judged = terms.judge_as_it_plays(catalogue, campaign, plays.seat, plays.seat.veteran_roster)
            yield plays.seat, plays.submission, replace(judged.sheet(), limit=None)
        else:
            as_frozen[plays.submission.id] = plays
    rows = Submission.objects.filter(id__in=as_frozen).values_list("id", "frozen_sheet")
    for submission_id, frozen in rows.iterator(_BATCH):
        plays = as_frozen[submission_id]
        sheet = thaw(frozen).excusing(terms.waived(plays.seat)) if frozen else None
        yield plays.seat, plays.submission, sheet
