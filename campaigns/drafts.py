"""Changes between battles: a draft until approved, when the pool pays for them and they become the veterans."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from campaigns import pool, terms
from campaigns.access import CampaignAccess
from campaigns.carrying import Version, carry_over
from campaigns.models import Campaign, LedgerLine, Outcome, Seat, Submission
from rosters import writer
from rosters.models import SavedRoster
from rules.engine.diff import REORDERED, Change, changes
from rules.engine.frozen import freeze, thaw
from rules.engine.pool import OVERSPEND, Pool, unearned
from rules.engine.roster import Roster
from rules.engine.sheet import Sheet
from rules.engine.wording import counted
from rules.store import current_catalogue

Kind = LedgerLine.Kind
KEY = "draft"  # in a submission's frozen sheet


@dataclass(frozen=True)
class Draft:
    """A submission's changes to the veterans."""

    veterans: Roster
    changes: list[Change]
    flags: list[str]
    result: Roster | None = None  # the veterans once it is approved
    overtaken: bool = False  # whether a battle has changed the warband since it was submitted
    lapsed: list[str] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, submission: Submission) -> "Draft | None":
        """Return the submission against the veterans as they were when it was frozen."""
        kept = (submission.frozen_sheet or {}).get(KEY)
        if kept is None or submission.sheet is None:
            return None
        found = changes(thaw(kept["sheet"]), submission.sheet)
        return cls(Roster.model_validate(kept["veterans"]), found, kept["flags"], submission.roster)

    @classmethod
    def today(cls, campaign: Campaign, seat: Seat, submission: Submission) -> "Draft | None":
        """Return an undecided submission against the veterans as they are now, if the seat has any."""
        if not seat.has_fought or submission.roster is None or submission.sheet is None:
            return None
        veterans = seat.veteran_roster
        frozen = cls.of(submission)
        if frozen and frozen.veterans == veterans:
            return frozen
        then = _drafted_from(submission)
        if then is None:
            return None
        carried = carry_over(campaign, seat, then, Version(submission.roster, submission.sheet))
        return cls(veterans, carried.changes, carried.flags, carried.roster, True, carried.lapsed, carried.conflicts)


def _drafted_from(submission: Submission) -> Version | None:
    """Return what a submission changes: the veterans of its day or, before a first battle, the approved roster."""
    if kept := (submission.frozen_sheet or {}).get(KEY):
        return Version(Roster.model_validate(kept["veterans"]), thaw(kept["sheet"]))
    approved = pool.last_approved(submission.seat, before=submission)
    if approved and approved.roster and approved.sheet:
        return Version(approved.roster, approved.sheet)
    return None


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
    again = f"{seat.name} needs to submit again."
    if not seat.has_fought:
        if _needs_closed_pool(campaign, seat, submission):
            return f"This version draws on a pool that has since been closed. {again}"
        return ""
    if submission.id != seat.submission_id:
        return "Only the current version can be approved, because approval spends from the pool."
    draft = Draft.today(campaign, seat, submission)
    if draft is None:
        return f"This version is not a change to the warband that has fought. {again}"
    if draft.conflicts:
        return f"A battle has changed the warband, and this version no longer fits. {' '.join(draft.conflicts)} {again}"
    outlay = -sum(points for _, points in bill(campaign, draft))
    balance = seat.balance
    if outlay - max(balance, 0) > terms.waived(seat).get(OVERSPEND, 0):
        return f"It costs {counted(outlay, 'point')}, and the pool now holds {balance}. Adjust the pool, or {again}"
    return ""


def _needs_closed_pool(campaign: Campaign, seat: Seat, submission: Submission) -> bool:
    """Tell whether a draft whose only battle is void cannot pass as a starting roster instead."""
    draft = Draft.of(submission)
    if draft is None or draft.result is None:
        return False
    approved = pool.last_approved(seat, before=submission)
    if approved is None or approved.roster != draft.veterans:  # It has the void battle's losses or advances.
        return True
    return bool(terms.judge_for_seat(campaign, seat, draft.result).problems)


def accept(visit: CampaignAccess, seat: Seat, submission: Submission) -> None:
    """Pay for an approved draft and make it the veterans. The caller has checked that it has no `obstacle`."""
    draft = Draft.today(visit.campaign, seat, submission)
    if draft is None or draft.result is None:
        return
    for change, points in bill(visit.campaign, draft):
        if change.points:
            kind = Kind.PURCHASE if change.points > 0 else Kind.SALE
            text = change.text if kind == Kind.PURCHASE else f"{change.text}, worth {-change.points}"
            seat.ledger.create(kind=kind, points=points, text=text, author=visit.actor, submission=submission)
    seat.veterans = draft.result.as_document()
    seat.save(update_fields=["veterans"])
    if draft.overtaken:
        _align_working_copy(visit.campaign, seat, draft.result)
    # An exception for a change, such as an overspend, is used up. One for what the warband is carries forward.
    after = playing_sheet(visit.campaign, seat)
    lasting = {problem.id for problem in (*after.problems, *after.waived)}
    seat.waivers.filter(problem__in={OVERSPEND, *submission.problems} - lasting).delete()
    seat.refresh_from_db()  # to forget any exceptions that were fetched with it


def differ(campaign: Campaign, seat: Seat, one: Roster, other: Roster) -> bool:
    """Tell whether two of the seat's rosters differ in more than the order of their members."""
    old, new = (terms.judge_for_seat(campaign, seat, roster).sheet() for roster in (one, other))
    return any(change != REORDERED for change in changes(old, new))


def _align_working_copy(campaign: Campaign, seat: Seat, veterans: Roster) -> None:
    """Give the working copy the veterans' order, if nothing else differs, so that it does not pass for a draft."""
    saved = SavedRoster.objects.select_for_update().filter(seat=seat).first()
    if saved and saved.roster != veterans and not differ(campaign, seat, veterans, saved.roster):
        writer.overwrite(current_catalogue(), saved, veterans, "Changes approved after a battle")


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
