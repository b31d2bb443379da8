"""An organiser's step: undoing a recorded aftermath, so that it can be recorded again."""

from copy import copy

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from pydantic import ValidationError

from campaigns import mail, pool, terms
from campaigns.access import CampaignAccess
from campaigns.aftermath.undoing import TangledError, undone
from campaigns.bench import update_bench
from campaigns.log import campaign_lock, record
from campaigns.models import Battle, Campaign, LedgerLine, Outcome, Seat, Side
from rosters import writer
from rosters.models import SavedRoster
from rules.engine.errors import RefusedError
from rules.engine.fingerprints import fingerprint
from rules.engine.judge import JudgedRoster
from rules.engine.roster import Member, Roster
from rules.web.stale import refuse_if_stale


def mark_of(side: Side) -> str:
    """Return the mark that a form carries, to show which recording of the aftermath it would undo."""
    return fingerprint(side.aftermath_at)


def why_final(side: Side) -> str:
    """Return why a recorded aftermath can no longer be reopened, or "" if it may be."""
    if side.undo is None:
        return (
            "This aftermath was recorded by an earlier release, which kept no copy of the warband before it, "
            "so it cannot be reopened. The player can submit a correction for review instead."
        )
    built_on_it = (
        Q(battle__reported_at__gt=side.aftermath_at)
        | Q(aftermath_at__gt=side.aftermath_at)
        | Q(outcomes__kind=Outcome.Kind.LOSS, battle__confirmed_at__gt=side.aftermath_at)
    )
    others = Side.objects.filter(seat_id=side.seat_id).exclude(id=side.id).exclude(battle__state=Battle.State.VOID)
    later = others.filter(built_on_it).select_related("battle").first()
    if later:
        return f"Battle {later.battle.number} depends on this aftermath, so it can no longer be reopened."
    return ""


def reopen(visit: CampaignAccess, side_id: int, mark: str, reason: str = "") -> None:
    """Undo the aftermath of one side of the visit's seat. Its dice stand, and so do drafts and purchases since."""
    if not visit.organises:
        raise PermissionDenied
    seat = visit.seat
    with campaign_lock(visit):
        side = seat.sides.select_related("battle").get(id=side_id)
        if side.aftermath_at is None:
            raise RefusedError("This aftermath is open already.")
        refuse_if_stale(mark, mark_of(side), "The aftermath has been recorded again since you opened this page.")
        if obstacle := why_final(side):
            raise RefusedError(obstacle)
        try:
            approved_since = seat.veteran_roster != _kept(side, "veterans")[1]
            _restore_veterans(visit.campaign, seat, side)
            _restore_working_copy(visit.campaign, seat, side, approved_since)
        except ValidationError:
            raise RefusedError("Reopening would make the warband larger than a roster can be.") from None
        if side.undo and (points := side.undo.get("points")):
            text = f"The aftermath of {side.battle} was reopened"
            pool.post(visit, seat, LedgerLine.Kind.REVERSAL, -points, text, side.battle)
        outcomes = side.outcomes.exclude(kind=Outcome.Kind.LOSS)
        side.undone = [outcome.text for outcome in outcomes]
        outcomes.delete()
        side.reopened_by = visit.actor
        side.aftermath_at = None
        side.undo = None
        side.save(update_fields=["undone", "reopened_by", "aftermath_at", "undo"])
        update_bench(seat)
        _announce(visit, side, reason)


def _restore_veterans(campaign: Campaign, seat: Seat, side: Side) -> None:
    before, after = _kept(side, "veterans")
    now = seat.veteran_roster
    try:
        veterans = undone(before, after, now, paid_for=True)
    except TangledError as error:
        raise RefusedError(
            f"A change to {_name(campaign, now, error.member)} has been approved since, and rests on this aftermath, "
            "so it cannot be reopened. The player can submit a correction for review instead."
        ) from None
    judged = _judged_as_veterans(campaign, seat, veterans)
    old_problems = {problem.id for problem in _judged_as_veterans(campaign, seat, before).problems}
    for problem in judged.worse_than(terms.judge_veterans(campaign, seat)):
        if problem.id not in old_problems:
            raise RefusedError(
                f"With what has been approved since, reopening would make the warband illegal: {problem.message}"
            )
    seat.veterans = veterans.as_document()
    seat.save(update_fields=["veterans"])


def _restore_working_copy(campaign: Campaign, seat: Seat, side: Side, approved_since: bool) -> None:
    saved = SavedRoster.objects.select_for_update().filter(seat=seat).first()
    if saved is None:
        return
    # A new working copy, or one that has been approved, descends from the veterans and not from the old draft.
    same_draft = side.undo and side.undo.get("working_copy") == saved.id and not approved_since
    before, after = _kept(side, "draft" if same_draft else "veterans")
    try:
        draft = undone(before, after, saved.roster, paid_for=False)
    except TangledError as error:
        raise RefusedError(
            f"{seat.name}'s draft changes {_name(campaign, saved.roster, error.member)} in a way that rests on "
            "this aftermath. Reopen it once they have undone that change."
        ) from None
    if draft != saved.roster:
        writer.overwrite(terms.catalogue_of(campaign), saved, draft, "A battle's aftermath was reopened")


def _kept(side: Side, roster: str) -> tuple[Roster, Roster]:
    """Return the "veterans" or the "draft" as they were just before the aftermath, and just after it."""
    assert side.undo
    before, after = side.undo[roster]
    return Roster.model_validate(before), Roster.model_validate(after)


def _judged_as_veterans(campaign: Campaign, seat: Seat, roster: Roster) -> JudgedRoster:
    """Judge a roster as if it were the seat's veterans, so that nothing in it counts as a purchase."""
    supposed = copy(seat)
    supposed.veterans = roster.as_document()
    return terms.judge_veterans(campaign, supposed)


def _name(campaign: Campaign, roster: Roster, member: Member) -> str:
    return member.name or terms.catalogue_of(campaign).army(roster.army_list).datasheet(member.model).model.name


def _announce(visit: CampaignAccess, side: Side, reason: str) -> None:
    """Log what was undone, and tell whoever must record it again."""
    seat = visit.seat
    news = f"reopened {seat.name}'s advances and casualties after {side.battle}"
    detail = f"Undone: {'; '.join(side.undone) or 'nothing'}."
    if reason:
        detail += f" Reason: {reason}"
    record(visit, f"{news}. {detail}", seat)
    if seat.player_id is None:
        mail.tell_organisers(visit, f"{visit.actor} {news}", detail, side.aftermath_address)
    else:
        mail.tell_player(visit, seat, f"{visit.actor} {news}", detail, side.aftermath_address)
