"""One frozen version: what a rival may read of it, and an organiser's review."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns import access, drafts, reviewing, submitting, terms
from campaigns.access import CampaignAccess, requires
from campaigns.models import Submission
from campaigns.playing import what_plays
from campaigns.views.review.forms import CommentForm, DecisionForm, UnwaiveForm, WaiveForm
from campaigns.views.steps import step_on
from rules.engine.diff import changes, pasted_changes


def page(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    submission = visit.submission
    sheet = submission.sheet and submission.sheet.excusing(terms.excused(visit.seat, submission))
    context = {"visit": visit, "seat": visit.seat, "submission": submission, "sheet": sheet}
    if not visit.speaks_for(visit.seat):
        if visit.seat.has_fought:
            return redirect("campaigns:warband", visit.campaign.id, visit.seat.id)
        if visit.campaign.fixes_team_only or submission.team:
            return render(request, "campaigns/league/rival_team.html", context)
        return render(request, "campaigns/review/rival.html", context)
    context |= {"typed": request.POST, "waivers": visit.seat.waivers.all(), **_since_previous(submission)}
    context |= _between_battles(visit)
    context["playing"] = what_plays(visit.seat)
    if submission.roster and not (context["final"] or context["obstacle"] or context["overtaken"]):
        today = submitting.working_sheet(visit, submission.roster)
        context["today"] = today if (today.points, today.excesses) != (submission.points, submission.problems) else None
    if visit.organises:
        context["queue"] = reviewing.queue_after(visit.campaign, visit.seat)
    return render(request, "campaigns/review/submission.html", context)


def _between_battles(visit: CampaignAccess) -> dict[str, Any]:
    """Return what the page says of the pool: the bill, the earnings, and anything that bars approval."""
    campaign, seat, submission = visit.campaign, visit.seat, visit.submission
    final = terms.is_final(seat, submission)
    open_to_approval = submission.id == seat.submission_id and submission.state != Submission.State.APPROVED
    obstacle = drafts.obstacle(campaign, seat, submission) if open_to_approval else ""
    context: dict[str, Any] = {"final": final, "obstacle": obstacle, "left": None, "overtaken": False}
    draft = drafts.Draft.today(campaign, seat, submission) if open_to_approval else drafts.Draft.of(submission)
    if draft:
        if final:
            bill = [(line.text, line.points) for line in submission.ledger.all()]
            bill += [(change.text, 0) for change in draft.changes if not change.points]
        else:
            bill = [(change.text, points) for change, points in drafts.bill(campaign, draft)]
        if open_to_approval:
            context["left"] = seat.balance + sum(points for _, points in bill)
        outcomes, income = drafts.earned(submission)
        context |= {"draft": draft, "bill": bill, "outcomes": outcomes, "income": income, "overtaken": draft.overtaken}
    return context


def _since_previous(submission: Submission) -> dict[str, Any]:
    previous = submission.seat.submissions.filter(number__lt=submission.number).first()
    if previous is None:
        return {}
    if previous.sheet and submission.sheet:
        before = previous.sheet if submission.sheet.pool is None else replace(previous.sheet, limit=None)
        found = changes(before, submission.sheet)
    elif previous.unchecked and submission.unchecked:
        found = pasted_changes(f"{previous.name}\n{previous.pasted}", f"{submission.name}\n{submission.pasted}")
    else:
        return {"previous": previous, "changes": [f"Replaces {previous.name} altogether"]}
    return {"previous": previous, "changes": found}


show = requires(access.reads_submission)(require_safe(page))
step = step_on(page, lambda visit: visit.submission.get_absolute_url())


@requires(access.is_organiser)
@step
def decide(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    seat, submission = visit.seat, visit.submission
    typed = DecisionForm.read(request)
    reviewing.decide(visit, typed["decision"] == "approve", typed["reason"], typed["decisions"])
    messages.success(request, f"{seat.name}'s version {submission.number}: {submission.get_state_display().lower()}.")
    newer = seat.submission
    if newer and newer != submission and newer.state == Submission.State.WAITING:
        messages.warning(request, f"{seat.name} has since submitted version {newer.number}. It needs its own decision.")
        return redirect(newer)
    if queue := reviewing.queue_after(visit.campaign, seat):
        return redirect("campaigns:submission", visit.campaign.id, queue[0])
    return redirect("campaigns:board", visit.campaign.id)


@requires(access.is_organiser)
@step
def waive(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    typed = WaiveForm.read(request)
    reviewing.waive(visit, typed["problem"], typed["grounds"])
    return redirect(visit.submission)


@requires(access.is_organiser)
@step
def unwaive(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    reviewing.revoke(visit, UnwaiveForm.read(request)["waiver"])
    messages.success(request, "The exception is taken back.")
    return redirect(visit.submission)


@requires(access.speaks_for_seat)
@step
def comment(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    reviewing.comment(visit, CommentForm.read(request)["comment"])
    return redirect(visit.submission.get_absolute_url() + "#thread")
