"""An organiser's steps: deciding on submissions, granting exceptions, and the thread with each player."""

from collections.abc import Collection
from dataclasses import replace

from django.core.mail import EmailMessage
from django.db.models import QuerySet
from django.utils import timezone

from campaigns import drafts, limits, mail, pool, terms
from campaigns.access import CampaignAccess
from campaigns.log import campaign_lock, record
from campaigns.models import Campaign, Seat, Submission
from rules.engine.errors import RefusedError
from rules.engine.roster import LONGEST_NOTE
from rules.engine.wording import counted
from rules.web.stale import refuse_if_stale

State = Submission.State


def outstanding(submission: Submission, waived: dict[str, int]) -> int:
    """Count the submission's problems that no exception covers."""
    return sum(excess > waived.get(problem, 0) for problem, excess in submission.problems.items())


def waiting(campaign: Campaign) -> QuerySet[Seat]:
    seats = campaign.seats.filter(retired=False, submission__state=State.WAITING)
    return seats.select_related("submission").defer("submission__frozen_sheet", "submission__document")


def queue_after(campaign: Campaign, seat: Seat) -> list[int]:
    """Return the ids of others' waiting submissions, in the board's order, going round from this seat."""
    here = (seat.name.casefold(), seat.id)
    rows = waiting(campaign).exclude(id=seat.id).values_list("name", "id", "submission__id")
    earlier: list[int] = []
    later: list[int] = []
    for name, seat_id, submission_id in sorted(rows, key=lambda row: (row[0].casefold(), row[1])):
        if (name.casefold(), seat_id) < here:
            earlier.append(submission_id)
        else:
            later.append(submission_id)
    return later + earlier


def is_plain(seat: Seat, submission: Submission, flags: int) -> bool:
    """Tell whether there is nothing for a person to look at. Between battles, flags stand in for write-ins."""
    doubts = flags if seat.has_fought else submission.write_ins
    return not (submission.unchecked or doubts or outstanding(submission, terms.waived(seat)))


def decide(visit: CampaignAccess, approve: bool, reason: str, decisions_seen: int) -> None:
    """Approve the version that the address names, or request changes, whatever has been submitted since."""
    submission = visit.submission
    with campaign_lock(visit):
        if submission.state == State.WITHDRAWN:
            raise RefusedError(f"{visit.seat.name} has withdrawn this version, so there is nothing to decide.")
        if terms.is_final(visit.seat, submission):
            raise RefusedError(
                f"{submission.decided_by} has approved this version, and that is final once a warband has fought. "
                f"Adjust the pool, or ask {visit.seat.name} for a new version."
            )
        refuse_if_stale(
            decisions_seen,
            submission.decisions,
            f"{submission.decided_by} has just decided on this version: {submission.get_state_display().lower()}. "
            "Decide again if you mean to overrule that.",
        )
        if approve and (obstacle := drafts.obstacle(visit.campaign, visit.seat, submission)):
            raise RefusedError(obstacle)
        if approve and (problems := outstanding(submission, terms.waived(visit.seat))):
            raise RefusedError(
                f"It has {counted(problems, 'problem')}. Grant an exception for each, or request changes."
            )
        if not approve and not reason.strip():
            raise RefusedError("Say what should change.")
        mail.send(settle(visit, visit.seat, submission, approve, reason))


def approve_plain(visit: CampaignAccess, seen: Collection[int]) -> int:
    """Approve those of the submissions `seen` on the board that are plain and still waiting. Return how many."""
    approved = 0
    letters = []
    with campaign_lock(visit):
        for seat in waiting(visit.campaign).filter(submission_id__in=seen).prefetch_related("waivers"):
            if seat.submission and _passes(visit.campaign, seat, seat.submission):
                letters += settle(visit, seat, seat.submission, approve=True)
                approved += 1
        mail.send(letters)
    return approved


def approve_automatically(visit: CampaignAccess, submission: Submission) -> bool:
    """Approve a new submission between battles, if the campaign asks for that. Return whether it did."""
    campaign, seat = visit.campaign, visit.seat
    if not (campaign.approves_itself and seat.has_fought and _passes(campaign, seat, submission)):
        return False
    reviewer = replace(visit, actor="The campaign's automatic review")
    mail.send(settle(reviewer, seat, submission, approve=True))
    return True


def _passes(campaign: Campaign, seat: Seat, submission: Submission) -> bool:
    """Tell whether it can be approved unread. It is judged again, as house rules may have changed since."""
    draft = drafts.Draft.today(campaign, seat, submission)
    doubts = len(draft.flags) + len(draft.lapsed) if draft else 0
    if not is_plain(seat, submission, doubts) or drafts.obstacle(campaign, seat, submission):
        return False
    if submission.team:
        return campaign.fixes_team_only and (not campaign.lists or submission.team in campaign.lists)
    roster = draft.result if draft else submission.roster
    return roster is not None and not terms.judge_for_seat(campaign, seat, roster).problems


def settle(
    visit: CampaignAccess, seat: Seat, submission: Submission, approve: bool, reason: str = ""
) -> list[EmailMessage]:
    """Store a decision. Return its mail unsent, so that many decisions can share one connection."""
    draft = drafts.Draft.today(visit.campaign, seat, submission) if approve else None
    if draft and draft.lapsed:
        reason = "\n".join([reason, "Left out, at no cost:", *draft.lapsed]).strip()[:LONGEST_NOTE]
    submission.state = State.APPROVED if approve else State.CHANGES
    submission.decisions += 1
    submission.decided_by = visit.actor
    submission.decided_at = timezone.now()
    submission.reason = reason
    submission.save(update_fields=["state", "decisions", "decided_by", "decided_at", "reason"])
    if seat.submission_id == submission.id:
        # Asking for changes would be pointless if the deadline then kept them out.
        seat.reopened = not approve
        seat.save(update_fields=["reopened"])
    if approve:
        drafts.accept(visit, seat, submission)
    verb = "approved" if approve else "requested changes to"
    news = f"{verb} {seat.name}'s version {submission.number}"
    record(visit, f"{news}: {reason}" if reason else news, seat)
    return mail.letters_to_player(
        visit, seat, f"{visit.actor} {verb} your roster (version {submission.number})", reason
    )


def waive(visit: CampaignAccess, problem_id: str, reason: str) -> None:
    """Grant an exception for one of the submission's problems, at the size that it has."""
    seat = visit.seat
    sheet = visit.submission.sheet
    problems = {problem.id: problem for problem in reversed(sheet.problems)} if sheet else {}
    problem = problems.get(problem_id)
    if problem is None:
        raise RefusedError("This version does not have that problem.")
    if not reason.strip():
        raise RefusedError("Say why you are making the exception.")
    with campaign_lock(visit):
        if problem.excess > terms.waived(seat).get(problem.id, 0):
            granted = {"granted_by": visit.actor, "reason": reason}
            seat.waivers.create(problem=problem.id, excess=problem.excess, message=problem.message, **granted)
            record(visit, f"granted {seat.name} an exception for “{problem.message}” Reason: {reason}", seat)


def revoke(visit: CampaignAccess, waiver_id: int) -> None:
    seat = visit.seat
    with campaign_lock(visit):
        if (waiver := seat.waivers.filter(id=waiver_id).first()) is None:
            raise RefusedError("That exception has already been taken back.")
        waiver.delete()
        approved = pool.last_approved(seat)
        if approved and outstanding(approved, terms.excused(seat, approved)):
            raise RefusedError("The approved roster relies on this exception. Request changes to it first.")
        record(visit, f"took back {seat.name}'s exception for “{waiver.message}”", seat)


def comment(visit: CampaignAccess, text: str) -> None:
    seat = visit.seat
    with campaign_lock(visit):
        limits.must_have_room(seat.comments, limits.MOST_COMMENTS, "A player's thread may have {} comments.")
        seat.comments.create(author=visit.actor, text=text)
        record(visit, f"commented on {seat.name}'s roster", seat)
        news = f"{visit.actor} commented on {seat.name}'s roster"
        mail.tell_player(visit, seat, news, text)
        if seat.player_id == visit.user_id:
            mail.tell_organisers(visit, news, text, seat.get_absolute_url())
