"""An organiser's view of everyone: the board, its export, the pack and the log."""

from dataclasses import replace

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from campaigns import access, board, reviewing, terms
from campaigns.access import CampaignAccess, requires
from campaigns.models import Seat, Submission
from campaigns.playing import what_plays_for_each
from campaigns.views.review.forms import ApproveAllForm
from campaigns.views.steps import step_on
from rosters.formats.archive import file_name
from rules.cells import csv_bytes
from rules.engine.sheet import Sheet
from rules.engine.wording import counted

EVENTS_A_PAGE = 50


def page(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    rows = board.standings(visit.campaign)
    waiting = [row.submission for row in rows if row.state == "waiting"]
    context = {
        "visit": visit,
        "rows": rows,
        "tally": board.tally(rows),
        "first": waiting[0] if waiting else None,
        "fought": any(row.seat.has_fought for row in rows),
        "plain": [row.seat.submission_id for row in rows if row.plain],
    }
    return render(request, "campaigns/review/board.html", context)


def address(visit: CampaignAccess) -> str:
    return reverse("campaigns:board", args=[visit.campaign.id])


show = requires(access.is_organiser)(require_safe(page))


@requires(access.is_organiser)
@step_on(page, address)
def approve_plain(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    seen = ApproveAllForm.read(request)["seen"]
    approved = reviewing.approve_plain(visit, seen)
    if approved:
        messages.success(request, f"Approved {counted(approved, 'roster')}.")
    if left := len(seen) - approved:
        why = "that changed after you opened Approvals, or that today's house rules or the pool no longer allow"
        messages.warning(request, f"Passed over {counted(left, 'roster')} {why}.")
    return redirect(address(visit))


@requires(access.is_organiser)
@require_safe
def export(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    file = csv_bytes(board.table(board.standings(visit.campaign)))
    disposition = content_disposition_header(True, f"{file_name(visit.campaign.name, 'campaign')}-board.csv")
    return HttpResponse(file, "text/csv; charset=utf-8", headers={"Content-Disposition": disposition})


@requires(access.is_organiser)
@require_safe
def pack(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    seats = list(visit.campaign.seats.filter(retired=False).prefetch_related("waivers"))
    playing = what_plays_for_each(visit.campaign, seats, with_sheets=True).values()
    catalogue = terms.catalogue_of(visit.campaign)
    sheets: list[tuple[Seat, Submission, Sheet | None]] = []
    for plays in sorted(playing, key=lambda plays: plays.seat.name.casefold()):
        seat, approved = plays.seat, plays.submission
        if seat.has_fought:
            judged = terms.judge_as_it_plays(catalogue, visit.campaign, seat, seat.veteran_roster)
            sheets.append((seat, approved, replace(judged.sheet(), limit=None)))
        else:
            sheets.append((seat, approved, approved.sheet and approved.sheet.excusing(terms.waived(seat))))
    return render(request, "campaigns/review/pack.html", {"visit": visit, "sheets": sheets})


@requires(access.is_organiser)
@require_safe
def log(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    events = Paginator(visit.campaign.events.all(), EVENTS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "campaigns/review/log.html", {"visit": visit, "page": events})
