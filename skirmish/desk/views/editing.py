"""The price table and the profile grid."""

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from rules.engine.catalogue import Catalogue
from rules.engine.fields import ORIGINS
from rules.engine.prices import PriceLine, price_lines
from rules.engine.wording import counted
from rules.pricing.draft import Draft
from rules.store import current_catalogue
from skirmish.desk.access import admins_only, is_htmx
from skirmish.desk.forms import Filters
from skirmish.desk.rows import PostedRows, profile_lines, row_for, seen_as

ROWS_A_PAGE = 100


@admins_only
@require_http_methods(["GET", "HEAD", "POST"])
def desk(request: HttpRequest) -> HttpResponse:
    catalogue = current_catalogue()
    return _table(request, catalogue, price_lines(catalogue), profiles=False)


@admins_only
@require_http_methods(["GET", "HEAD", "POST"])
def profiles(request: HttpRequest) -> HttpResponse:
    catalogue = current_catalogue()
    return _table(request, catalogue, profile_lines(catalogue), profiles=True)


def _table(request: HttpRequest, catalogue: Catalogue, lines: dict[str, PriceLine], profiles: bool) -> HttpResponse:
    submission = PostedRows(catalogue, request.POST)
    posted = [lines[key] for key in submission.keys if key in lines]
    if request.method == "POST":
        submission.save(posted, request.user.get_username())
        request.session["price_source"] = ORIGINS.get(request.POST.get("source", ""), "house")
        if is_htmx(request):
            return _saved_rows(request, submission, posted)
        if gone := len(submission.keys) - len(posted):
            messages.warning(request, f"Left out {counted(gone, 'row')}, retired since you opened the page.")
        if not submission.refused:
            return redirect("prices:preview" if "preview" in request.POST else request.get_full_path())
    draft, filters = Draft.read(), Filters(request.GET, catalogue, profiles)
    found = [line for line in lines.values() if filters.admit(line)]
    page = Paginator(found, _page_size(catalogue, profiles)).get_page(request.GET.get("page"))
    strays = [line for line in posted if line.key in submission.refused and line not in page]
    rows = [row_for(catalogue, draft, line) for line in (*strays, *page)]
    context = {
        "profiles": profiles,
        "filters": filters,
        "page": page,
        "rows": [submission.as_typed(row, draft) if row.key in submission.refused else row for row in rows],
        "refused": len(submission.refused),
        "drafted": len(draft.changes),
        "origins": ORIGINS,
        "source": request.session.get("price_source", "house"),
    }
    return render(request, "desk/table.html", context, status=_status(submission))


def _saved_rows(request: HttpRequest, submission: PostedRows, posted: list[PriceLine]) -> HttpResponse:
    """Only each row's state: its boxes are never replaced, since the editor may be typing in them."""
    if not posted:
        return HttpResponse(status=410)
    draft, saved = Draft.read(), submission.figures.keys() - submission.refused
    rows = [row_for(submission.catalogue, draft, line) for line in posted]
    rows = [row if row.key in saved else submission.as_typed(row, draft) for row in rows]
    for row in rows:
        if row.key in saved:  # what this editor wrote, even if another has written since
            row.origin, row.seen = submission.figures[row.key].origin, seen_as(submission.figures[row.key])
    context = {"rows": rows, "drafted": len(draft.changes)}
    return render(request, "desk/saved.html", context, status=_status(submission))


def _status(submission: PostedRows) -> int:
    return 409 if submission.overtaken else 422 if submission.faults else 200


def _page_size(catalogue: Catalogue, profiles: bool) -> int:
    """With no JavaScript a page is posted whole, and Django refuses a post with too many fields."""
    cells = max(len(book.stats) for book in catalogue.books) if profiles else 1
    return min(ROWS_A_PAGE, ((settings.DATA_UPLOAD_MAX_NUMBER_FIELDS or 1000) - 10) // (cells + 2))
