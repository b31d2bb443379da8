"""Changes between battles: a draft until approved, when the pool pays for them and they become the veterans."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from campaigns import pool, terms
from campaigns.access import CampaignAccess
from campaigns.models import Campaign, LedgerLine, Outcome, Seat, Submission
from rules.engine.diff import Change, changes
from rules.engine.frozen import freeze, thaw
from rules.engine.pool import OVERSPEND, Pool, unearned
from rules.engine.roster import Roster
from rules.engine.sheet import Sheet
from rules.engine.wording import counted

Kind = LedgerLine.Kind
KEY = "draft"  # in a submission's frozen sheet


@dataclass(frozen=True)
class Draft:
    """A submission, against the veterans as they were when it was frozen."""

    veterans: Roster
    changes: list[Change]
    flags: list[str]

    @classmethod
    def of(cls, submission: Submission) -> "Draft | None":
        kept = (submission.frozen_sheet or {}).get(KEY)
        if kept is None or submission.sheet is None:
            return None
        found = changes(thaw(kept["sheet"]), submission.sheet)
        return cls(Roster.model_validate(kept["veterans"]), found, kept["flags"])


def frozen_beside(campaign: Campaign, seat: Seat, sheet: Sheet) -> dict[str, Any]:
    """Return what a submission stores beside its sheet, so that no later price or battle alters its bill."""
    if not seat.has_fought:
        return {}
    before = playing_sheet(campaign, seat)
    return {KEY: {"veterans": seat.veterans, "sheet": freeze(before), "flags": unearned(before, sheet)}}


def flag_counts(seats: Iterable[Seat]) -> dict[int, int]:
    """Count the flags on each seat's standing submission, by its id, in one query at most."""
    standing = Submission.objects.filter(id__in=[seat.submission_id for seat in seats if seat.has_fought])
    return {id_: len(flags or ()) for id_, flags in standing.values_list("id", f"frozen_sheet__{KEY}__flags")}


def playing_sheet(campaign: Campaign, seat: Seat) -> Sheet:
    """Return the sheet that a seat which has fought plays with, whatever draft is waiting."""
    return replace(terms.judge_veterans(campaign, seat).sheet(), limit=None, pool=None)


def bill(campaign: Campaign, draft: Draft) -> list[tuple[Change, int]]:
    """Return each change, with what it adds to the pool."""
    prices = Pool(veterans=draft.veterans, balance=0, refund=campaign.refund)
    return [(change, -prices.cost(change)) for change in draft.changes]


def obstacle(campaign: Campaign, seat: Seat, submission: Submission) -> str:
    """Return why the pool bars the submission's approval, or "" if it does not."""
    draft = Draft.of(submission)
    again = f"{seat.name} needs to submit again."
    if not seat.has_fought:
        return f"This version draws on a pool that has since been closed. {again}" if draft else ""
    if submission.id != seat.submission_id:
        return "Only the version that stands can be approved, because approval spends from the pool."
    if draft is None or draft.veterans != Roster.model_validate(seat.veterans):
        return f"A battle has changed the warband since this version was submitted. {again}"
    outlay = -sum(points for _, points in bill(campaign, draft))
    balance = seat.balance
    if outlay - max(balance, 0) > terms.waived(seat).get(OVERSPEND, 0):
        return f"It costs {counted(outlay, 'point')}, and the pool now holds {balance}. Adjust the pool, or {again}"
    return ""


def accept(visit: CampaignAccess, seat: Seat, submission: Submission) -> None:
    """Pay for an approved draft and make it the veterans. The caller has checked that it has no `obstacle`."""
    if (draft := Draft.of(submission)) is None:
        return
    for change, points in bill(visit.campaign, draft):
        if change.points:
            kind = Kind.PURCHASE if change.points > 0 else Kind.SALE
            text = change.text if kind == Kind.PURCHASE else f"{change.text}, worth {-change.points}"
            seat.ledger.create(kind=kind, points=points, text=text, author=visit.actor, submission=submission)
    seat.veterans = submission.document
    seat.save(update_fields=["veterans"])
    # An exception for a change, such as an overspend, is used up. One for what the warband is carries forward.
    after = playing_sheet(visit.campaign, seat)
    lasting = {problem.id for problem in (*after.problems, *after.waived)}
    seat.waivers.filter(problem__in={OVERSPEND, *submission.problems} - lasting).delete()
    seat.refresh_from_db()  # to forget any exceptions that were fetched with it


def earned(submission: Submission) -> tuple[list[Outcome], list[LedgerLine]]:
    """Return what battles gave the warband between the approval before this submission, and its own if any."""
    seat = submission.seat
    earlier = pool.last_approved(seat, before=submission)
    since = earlier.decided_at if earlier else None
    until = submission.decided_at if submission.state == Submission.State.APPROVED else None

    def in_period(moment: datetime | None) -> bool:
        if moment is None:
            return True
        return (since is None or moment > since) and (until is None or moment <= until)

    outcomes = Outcome.objects.filter(side__seat=seat, side__battle__state="confirmed").select_related("side__battle")
    lines = seat.ledger.exclude(kind__in=(Kind.PURCHASE, Kind.SALE))
    return (
        [outcome for outcome in outcomes if in_period(_time_of(outcome))],
        [line for line in lines if in_period(line.at)],
    )


def _time_of(outcome: Outcome) -> datetime | None:
    """Return when it took effect. A scenario's loss does so on confirming, and the rest with the aftermath."""
    side = outcome.side
    if outcome.kind == Outcome.Kind.LOSS or side.aftermath_at is None:
        return side.battle.confirmed_at
    return side.aftermath_at
