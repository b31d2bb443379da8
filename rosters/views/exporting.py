"""Taking rosters out, as text, as the roster file, or all in one archive."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from rosters import judging, owners
from rosters.formats import archive, writing
from rosters.models import SavedRoster
from rosters.views.library import offers_restore
from rules.engine.catalogue import Catalogue
from rules.engine.errors import RefusedError
from rules.store import current_catalogue
from rules.web.refusals import showing_refusal


def _text_of(saved: SavedRoster) -> str:
    judged = judging.judge_saved(current_catalogue(), saved)
    return writing.as_text(judged.army.catalogue, saved.roster, judged.sheet())


def _json_of(saved: SavedRoster, today: Catalogue) -> str:
    return writing.as_json(judging.catalogue_under(today, saved.terms), saved.roster)


def _file(content: str | bytes, content_type: str, name: str, download: bool = True) -> HttpResponse:
    disposition = content_disposition_header(download, name)
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


def _named_files(rosters: QuerySet[SavedRoster]) -> Iterator[tuple[str, str]]:
    """Yield each roster's name and JSON. All of them at once could take hundreds of megabytes."""
    catalogue = current_catalogue()
    for saved in rosters.iterator(20):
        yield saved.name, _json_of(saved, catalogue)


def roster_file(saved: SavedRoster, download: bool) -> HttpResponse:
    content = _json_of(saved, current_catalogue())
    return _file(content, "application/json", f"{archive.file_name(saved.name)}.json", download)


@require_safe
@offers_restore
def page(request: HttpRequest, roster_id: str) -> HttpResponse:
    saved = owners.own_or_404(request, roster_id)
    return render(request, "rosters/export.html", {"saved": saved, "text": _text_of(saved)})


@require_safe
@offers_restore
def as_json(request: HttpRequest, roster_id: str) -> HttpResponse:
    return roster_file(owners.own_or_404(request, roster_id), download=True)


@require_safe
@offers_restore
def as_text(request: HttpRequest, roster_id: str) -> HttpResponse:
    saved = owners.own_or_404(request, roster_id)
    return _file(_text_of(saved), "text/plain; charset=utf-8", f"{archive.file_name(saved.name)}.txt")


@require_safe
def everything(request: HttpRequest) -> HttpResponse:
    """Send the visitor's rosters as one archive. With `?bin`, it also has those in the bin."""
    rosters = owners.rosters_of(request).reverse()  # so that importing keeps their order
    kept = rosters.filter(deleted_at=None)
    binned = rosters.exclude(deleted_at=None) if "bin" in request.GET else rosters.none()
    with showing_refusal(request):
        if not kept.exists() and not binned.exists():
            raise RefusedError("You have no rosters to download.")
        packed = archive.pack(_named_files(kept), _named_files(binned))
        return _file(packed, "application/zip", "skirmish-rosters.zip")
    return redirect("rosters:mine")
