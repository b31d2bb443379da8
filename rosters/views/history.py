"""A roster's revisions. Restoring one is an edit like any other, so the editor does that."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from rosters import judging, owners, phrases
from rosters.edits.travel import Restore
from rosters.views.library import offers_restore
from rules.engine.diff import changes
from rules.engine.sheet import Sheet
from rules.store import current_catalogue

PER_PAGE = 20


@require_safe
@offers_restore
def history(request: HttpRequest, roster_id: str) -> HttpResponse:
    saved = owners.own_or_404(request, roster_id)
    page = Paginator(saved.revisions.order_by("-number"), PER_PAGE).get_page(request.GET.get("page"))
    catalogue = current_catalogue()
    shown = list(page)
    # The page's oldest revision is described against the one before it.
    previous = saved.revisions.filter(number=shown[-1].number - 1)
    sheets = {}
    for each in (*shown, *previous):
        sheets[each.number] = judging.sheet_of(catalogue, saved, each.roster)
    rows = []
    for each in shown:
        sheet = sheets[each.number]
        rows.append((each, sheet, _describe_changes(sheets.get(each.number - 1), sheet)))
    return render(request, "rosters/history.html", {"saved": saved, "page": page, "rows": rows})


@require_safe
@offers_restore
def revision(request: HttpRequest, roster_id: str, number: int) -> HttpResponse:
    saved = owners.own_or_404(request, roster_id)
    shown = get_object_or_404(saved.revisions, number=number)
    catalogue = current_catalogue()
    sheet = judging.sheet_of(catalogue, saved, shown.roster)
    today = judging.sheet_of(catalogue, saved)
    context = {
        "saved": saved,
        "revision": shown,
        "sheet": sheet,
        "today": today,
        "since": _describe_changes(sheet, today),
        "restore": Restore(number=number) if shown.roster != saved.roster else None,
    }
    return render(request, "rosters/revision.html", context)


def _describe_changes(old: Sheet | None, new: Sheet) -> list[str]:
    if old is None:
        return [f"Started the {new.game.roster}"]
    return [phrases.as_past(change, new) for change in changes(old, new)]
