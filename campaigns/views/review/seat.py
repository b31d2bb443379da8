"""A player's page: their working copy, what they have submitted, and their thread."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns import access, drafts, reviewing, submitting, terms
from campaigns.access import CampaignAccess, requires
from campaigns.board import BoardRow
from campaigns.log import campaign_lock
from campaigns.models import Submission
from campaigns.playing import what_plays
from campaigns.views.review.forms import (
    CommentForm,
    EnterForm,
    StartForm,
    SubmitForm,
    TeamForm,
    UncheckedTeamForm,
    UncheckedTeamNameForm,
)
from campaigns.views.steps import must_be_as_seen, step_on
from rosters import owners
from rules.engine.diff import changes
from rules.engine.pool import unearned
from rules.engine.roster import Roster
from rules.engine.sheet import Sheet
from rules.store import current_catalogue


def page(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    seat = visit.seat
    catalogue = current_catalogue()
    armies = submitting.allowed_armies(catalogue, visit.campaign)
    free = owners.rosters_of(request).filter(deleted_at=None, seat=None, army_list__in=[army.key for army in armies])
    context = {
        "visit": visit,
        "seat": seat,
        "standing": BoardRow.of(seat),
        "keeps": visit.keeps(seat),
        "closed": submitting.why_closed(visit, seat),
        "armies": armies,
        "rosters": free.only("name"),
        "takes_unchecked": submitting.takes_unchecked(catalogue, visit.campaign),
        "versions": seat.submissions.defer("frozen_sheet", "document"),
        "final": seat.submission and terms.is_final(seat, seat.submission),
        "playing": what_plays(seat),
        "typed": request.POST,
        "chosen_team": request.POST.get("list") or (seat.submission and seat.submission.team),
    }
    return render(request, "campaigns/review/seat.html", context | _working_copy(visit))


def _working_copy(visit: CampaignAccess) -> dict[str, Any]:
    """Return what the page says of the working copy, and of how it differs from what was submitted."""
    saved = visit.seat.roster
    sent = visit.seat.submission
    if saved is None or saved.deleted_at:
        return {"binned": saved, "last_built": submitting.last_built(visit.seat)}
    sheet = submitting.working_sheet(visit, saved.roster)
    context = {"saved": saved, "sheet": sheet, "owns": saved.owner_id == visit.user_id, "worth_sending": True}
    if visit.campaign.fixes_team_only:
        is_sent = sent and sent.team == saved.army_list and sent.state != Submission.State.CHANGES
        return context | {"worth_sending": not is_sent}
    if visit.seat.has_fought:
        return context | _draft(visit, saved.roster, sheet)
    if sent and sent.sheet:
        differs = saved.roster != sent.roster
        rejudged = not differs and (sheet.points, sheet.excesses) != (sent.points, sent.problems)
        context |= {"differs": differs, "rejudged": rejudged, "changes": changes(sent.sheet, sheet)}
        context["worth_sending"] = differs or rejudged or sent.state == Submission.State.CHANGES
        if sent.state == Submission.State.WAITING and (obstacle := drafts.obstacle(visit.campaign, visit.seat, sent)):
            context |= {"obstacle": obstacle, "worth_sending": True}
    return context


def _draft(visit: CampaignAccess, roster: Roster, sheet: Sheet) -> dict[str, Any]:
    """Compare the working copy with the warband that plays, and with any version that is waiting."""
    seat, sent = visit.seat, visit.seat.submission
    before = drafts.playing_sheet(visit.campaign, seat)
    drafted = roster != seat.veteran_roster
    context = {"drafted": drafted, "changes": changes(before, sheet), "flags": unearned(before, sheet)}
    if sent is None or sent.state != Submission.State.WAITING:
        return context | {"worth_sending": drafted or not (sent and terms.is_final(seat, sent))}
    obstacle = drafts.obstacle(visit.campaign, seat, sent)
    draft = drafts.Draft.today(visit.campaign, seat, sent)
    if draft and draft.overtaken and draft.result:
        unsent = drafts.differ(visit.campaign, seat, draft.result, roster)
        return context | {"obstacle": obstacle, "unsent": unsent, "worth_sending": obstacle or unsent, "draft": draft}
    unsent = roster != sent.roster
    rejudged = (sheet.points, len(sheet.problems) + len(sheet.waived)) != (sent.points, len(sent.problems))
    return context | {"obstacle": obstacle, "unsent": unsent, "worth_sending": obstacle or unsent or rejudged}


show = requires(access.speaks_for_seat)(require_safe(page))
step = step_on(page, lambda visit: visit.seat.get_absolute_url())


@requires(access.keeps_seat)
@step
def enter(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    saved = submitting.enter(visit, owners.rosters_of(request), EnterForm.read(request)["roster"])
    messages.success(request, f"{saved.name} is entered. Submit it when it is ready.")
    return redirect(visit.seat)


@requires(access.keeps_seat)
@step
def start(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    chosen = StartForm.read(request)
    return redirect(submitting.start(visit, chosen["list"], from_sample=chosen["from"] == "sample"))


@requires(access.keeps_seat)
@step
def take_over(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    messages.success(request, f"You now keep {submitting.take_over(visit).name}.")
    return redirect(visit.seat)


@requires(access.keeps_seat)
@step
def start_again(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    saved = submitting.start_again(visit)
    source = "the warband that plays" if visit.seat.has_fought else "as it was last submitted"
    messages.success(request, f"The working copy of {saved.name} is {source}.")
    return redirect(visit.seat)


@requires(access.keeps_seat)
@step
def take_out(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    with campaign_lock(visit):
        must_be_as_seen(
            request, visit.seat.roster_id, "Nothing was taken out, because that roster is no longer entered."
        )
        submitting.take_out(visit)
    messages.success(request, "The roster is free of this campaign's rules. Anything already submitted still counts.")
    return redirect(visit.seat)


@requires(access.keeps_seat)
@step
def submit(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    return _submitted(request, visit, submitting.submit(visit, SubmitForm.read(request)["note"]))


@requires(access.keeps_seat)
@step
def submit_team(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    typed = TeamForm.read(request)
    return _submitted(request, visit, submitting.submit_team(visit, typed["list"], typed["team_note"]))


@requires(access.keeps_seat)
@step
def submit_unchecked(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    form = UncheckedTeamNameForm if visit.campaign.fixes_team_only else UncheckedTeamForm
    typed = form.read(request)
    return _submitted(request, visit, submitting.submit_unchecked(visit, typed["team"], typed["text"], typed["remark"]))


def _submitted(request: HttpRequest, visit: CampaignAccess, submission: Submission) -> HttpResponse:
    state = "approved" if terms.is_final(visit.seat, submission) else "submitted"
    fixed = f"It fixes only the team: {submission.list_name}." if submission.team else "Later edits will not change it."
    messages.success(request, f"Version {submission.number} is {state}. {fixed}")
    return redirect(visit.seat)


@requires(access.keeps_seat)
@step
def withdraw(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    with campaign_lock(visit):
        must_be_as_seen(
            request, visit.seat.submission_id, "Nothing was withdrawn, because that version is no longer current."
        )
        submitting.withdraw(visit)
    messages.success(request, "The submission is withdrawn.")
    return redirect(visit.seat)


@requires(access.speaks_for_seat)
@step
def comment(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    reviewing.comment(visit, CommentForm.read(request)["comment"])
    return redirect(visit.seat.get_absolute_url() + "#thread")
