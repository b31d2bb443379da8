"""The price table, and the grids of model and weapon profiles."""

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
from rules.pricing.profile_lines import profile_lines, weapon_lines
from rules.store import current_catalogue
from rules.web.forms import is_htmx
from skirmish.desk.access import admins_only
from skirmish.desk.forms import FilterForm
from skirmish.desk.row_forms import TableForm
from skirmish.desk.rows import PostedRows, row_for

ROWS_A_PAGE = 100


@admins_only
@require_http_methods(["GET", "HEAD", "POST"])
def desk(request: HttpRequest) -> HttpResponse:
    catalogue = current_catalogue()
    return _table(request, catalogue, price_lines(catalogue), "Price desk")


@admins_only
@require_http_methods(["GET", "HEAD", "POST"])
def profiles(request: HttpRequest) -> HttpResponse:
    catalogue = current_catalogue()
    return _table(request, catalogue, profile_lines(catalogue), "Model profiles", profiles=True)


@admins_only
@require_http_methods(["GET", "HEAD", "POST"])
def weapons(request: HttpRequest) -> HttpResponse:
    catalogue = current_catalogue()
    return _table(request, catalogue, weapon_lines(catalogue), "Weapon profiles", profiles=True)


def _table(
    request: HttpRequest, catalogue: Catalogue, lines: dict[str, PriceLine], title: str, profiles: bool = False
) -> HttpResponse:
    table = TableForm(request.POST)
    submission = PostedRows(catalogue, table)
    posted_keys = table.row_keys()
    posted_lines = [lines[key] for key in posted_keys if key in lines]
    if request.method == "POST":
        submission.save(posted_lines, request.user.get_username())
        request.session["price_source"] = table.cleaned_data["source"]
        if is_htmx(request):
            return _row_states(request, submission, posted_lines)
        retired = len(posted_keys) - len(posted_lines)
        if retired:
            messages.warning(request, f"Left out {counted(retired, 'row')}, retired since you opened the page.")
        if not submission.refused:
            return redirect("prices:preview" if table.cleaned_data["preview"] else request.get_full_path())
    draft = Draft.read()
    filters = FilterForm(request.GET, catalogue, profiles)
    found = [line for line in lines.values() if filters.matches(line)]
    page = Paginator(found, _page_size(catalogue, profiles)).get_page(request.GET.get("page"))
    refused_off_page = [line for line in posted_lines if line.key in submission.refused and line not in page]
    rows = []
    for line in (*refused_off_page, *page):
        row = row_for(catalogue, draft, line)
        if row.key in submission.refused:
            submission.show_as_typed(row, draft)
        rows.append(row)
    context = {
        "title": title,
        "profiles": profiles,
        "filters": filters,
        "page": page,
        "rows": rows,
        "refused": len(submission.refused),
        "drafted": draft.size,
        "origins": ORIGINS,
        "source": request.session.get("price_source", "house"),
    }
    return render(request, "desk/table.html", context, status=_status(submission))


def _row_states(request: HttpRequest, submission: PostedRows, lines: list[PriceLine]) -> HttpResponse:
    """Answer htmx with each row's state. Its boxes are never replaced, since the editor may be typing in them."""
    if not lines:
        return HttpResponse(status=410)
    draft = Draft.read()
    rows = []
    for line in lines:
        row = row_for(submission.catalogue, draft, line)
        if row.key in submission.edited and row.key not in submission.refused:
            submission.show_as_saved(row)
        else:
            submission.show_as_typed(row, draft)
        rows.append(row)
    context = {"rows": rows, "drafted": draft.size}
    return render(request, "desk/saved.html", context, status=_status(submission))


def _status(submission: PostedRows) -> int:
    if submission.stale:
        return 409
    if submission.invalid:
        return 422
    return 200


def _page_size(catalogue: Catalogue, profiles: bool) -> int:
    """Return how many rows fit a page. With no JavaScript it is posted whole, and Django limits a post's fields."""
    cells = max(max(len(book.stats), len(book.weapon_stats) + 1) for book in catalogue.books) if profiles else 1
    fields_a_row = cells + 2  # with its origin and `seen`
    fields_for_rows = (settings.DATA_UPLOAD_MAX_NUMBER_FIELDS or 1000) - 10
    return min(ROWS_A_PAGE, fields_for_rows // fields_a_row)
