"""An organiser's view of everyone: the board, its export, the pack and the log."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from campaigns import access, board, reviewing
from campaigns.access import CampaignAccess, requires
from campaigns.pack import approved_sheets
from campaigns.views.review.forms import ApproveAllForm
from campaigns.views.steps import step_on
from rosters.formats.archive import file_name
from rules.cells import csv_bytes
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
    """Draw each sheet alone, and put them all in the page last. Its templates would copy their megabytes many times."""
    drawn = []
    for seat, submission, sheet in approved_sheets(visit.campaign):
        context = {"visit": visit, "seat": seat, "submission": submission, "sheet": sheet}
        paper = render_to_string("campaigns/review/parts/printed.html", context)
        drawn.append((seat.name.casefold(), paper.encode()))
    page = render(request, "campaigns/review/pack.html", {"visit": visit, "count": len(drawn)})
    page.content = page.content.replace(b"<!-- the sheets -->", b"".join(paper for _, paper in sorted(drawn)))
    return page


@requires(access.is_organiser)
@require_safe
def log(request: HttpRequest, visit: CampaignAccess) -> HttpResponse:
    events = Paginator(visit.campaign.events.all(), EVENTS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "campaigns/review/log.html", {"visit": visit, "page": events})
