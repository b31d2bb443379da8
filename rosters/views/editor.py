"""The team sheet, and the one route through which it is edited."""

from typing import Any
from urllib.parse import parse_qsl
from zlib import crc32

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_safe

from rosters import edits, judging, owners, repricing, writer
from rosters.models import SavedRoster
from rosters.panels import panel_for
from rosters.views.library import to_the_bin
from rules.engine.judge import JudgedRoster
from rules.engine.sheet import Sheet
from rules.store import current_catalogue


@require_safe
@ensure_csrf_cookie
def sheet(request: HttpRequest, roster_id: str) -> HttpResponse:
    saved = get_object_or_404(owners.rosters_of(request), id=roster_id)
    if saved.deleted_at and not _is_htmx(request):
        return to_the_bin(request, saved)
    catalogue = current_catalogue()
    judged = judging.judge_saved(catalogue, saved)
    shown = judged if request.GET.get("seen") == _edition(judged, saved.number) else None
    return owners.remember_guest(request, _respond(request, saved, judged, shown), saved)


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, roster_id: str) -> HttpResponse:
    if request.method != "POST":  # A refused plain post leaves the browser here, and the page's links are relative.
        saved = get_object_or_404(owners.rosters_of(request), id=roster_id)
        return redirect(reverse("rosters:sheet", args=[saved.id], query=request.GET))
    catalogue, rosters, fields = current_catalogue(), owners.rosters_of(request), _fields(request)
    try:
        written = writer.apply(catalogue, rosters, roster_id, edits.parse(fields), _token(fields))
    except edits.EditError as refusal:
        saved = get_object_or_404(rosters, id=roster_id)
        judged, status = (
            judging.judge_saved(catalogue, saved),
            409 if isinstance(refusal, edits.StaleEditError) else 422,
        )
        return _respond(request, saved, judged, None, status, refusal=str(refusal), typed=fields)
    before = judging.judge_saved(catalogue, written.saved, written.before)
    after = before.after_edit(written.after)
    if not _is_htmx(request):
        panel = panel_for(after, fields.get("open", ""), fields.get("tab", ""))
        anchor = f"#card-{fields['member']}" if written.after.member(fields.get("member", "")) else ""
        return redirect(written.saved.get_absolute_url() + panel.query + anchor)
    shown = before if fields.get("seen") == _edition(before, written.before_number) else None
    return _respond(request, written.saved, after, shown)


def _fields(request: HttpRequest) -> dict[str, str]:
    """A button carries a whole edit in its one value, so that every button on the page can share a form."""
    fields = {name: str(request.POST[name]).replace("\r\n", "\n") for name in request.POST}
    return fields | dict(parse_qsl(fields.get("do", ""), keep_blank_values=True))


def _token(fields: dict[str, str]) -> str:
    return "".join(filter(str.isalnum, fields.get("token", "")))[:32]


def _is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def _edition(judged: JudgedRoster, number: int) -> str:
    """Names what a page shows, so that we can tell whether it needs more than the latest change."""
    return f"{number}-{judged.army.catalogue.version}-{crc32(judged.terms.model_dump_json().encode())}"


def _respond(
    request: HttpRequest,
    saved: SavedRoster,
    judged: JudgedRoster,
    shown: JudgedRoster | None,
    status: int = 200,
    **extra: Any,
) -> HttpResponse:
    """The whole page, or for htmx the parts that differ from the hearing that it has `shown`."""
    asked = request.POST or request.GET
    sheet = judged.sheet()
    panel = panel_for(judged, asked.get("open", ""), asked.get("tab", ""))
    context = {
        "saved": saved,
        "roster": judged.roster,
        "army": judged.army,
        "terms": judged.terms,
        "sheet": sheet,
        "game": sheet.game,
        "panel": panel,
        "news": repricing.news_for(saved, sheet, judged.army.catalogue.price_version),
        "open_card": sheet.card(panel.open),
        "edit_url": reverse("rosters:edit", args=[saved.id]),
        "edition": _edition(judged, saved.number),
        **panel.context,
        **extra,
    }
    if not _is_htmx(request):
        return render(request, "rosters/sheet.html", context, status=status)
    old = shown.sheet() if shown else None
    return render(request, "rosters/update.html", context | _changes(old, sheet), status=status)


def _changes(old: Sheet | None, new: Sheet) -> dict[str, Any]:
    if old is None or old.equipment != new.equipment or [c.id for c in old.cards] != [c.id for c in new.cards]:
        return {"all_cards": True, "oob": True}
    return {"changed": [card for card, was in zip(new.cards, old.cards, strict=True) if card != was], "oob": True}
