"""The team sheet, and the one route through which it is edited."""

from typing import Any
from zlib import crc32

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_safe

from rosters import judging, looks, owners, phrases, redrawing, repricing, writer
from rosters.edits.travel import UnseenChangeError
from rosters.models import SavedRoster
from rosters.panels import panel_for
from rosters.views.forms import EditForm, PanelForm
from rosters.views.library import to_the_bin
from rules.engine.diff import changes
from rules.engine.errors import RefusedError
from rules.engine.judge import JudgedRoster
from rules.engine.sheet import Sheet
from rules.store import current_catalogue
from rules.web.forms import is_htmx, posted
from rules.web.stale import StaleFormError

_MOST_CHANGES_NAMED = 3


@require_safe
@ensure_csrf_cookie
def sheet(request: HttpRequest, roster_id: str) -> HttpResponse:
    saved = owners.own_or_binned_or_404(request, roster_id)
    if saved.deleted_at and not is_htmx(request):
        return to_the_bin(request, saved)
    catalogue = current_catalogue()
    judged = judging.judge_saved(catalogue, saved)
    shown = judged if request.GET.get("seen") == _edition(judged, saved.number) else None
    return owners.remember_guest(request, _respond(request, saved, judged, shown), saved)


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, roster_id: str) -> HttpResponse:
    """Apply one edit. Reply with what changed for htmx, and otherwise with a redirect to the sheet."""
    if request.method != "POST":  # A refused plain post leaves the browser here, and the page's links are relative.
        saved = owners.own_or_binned_or_404(request, roster_id)
        return redirect(reverse("rosters:sheet", args=[saved.id], query=request.GET))
    catalogue = current_catalogue()
    form = EditForm(request.POST)
    sent = form.cleaned_data
    try:
        written = writer.apply(catalogue, owners.rosters_of(request), roster_id, form.edit(), sent["token"], request)
    except RefusedError as refusal:  # editor.js needs the reason in this reply, with a status that tells the kind.
        saved = owners.own_or_binned_or_404(request, roster_id)
        judged = judging.judge_saved(catalogue, saved)
        status = 409 if isinstance(refusal, StaleFormError) else 422
        reason = str(refusal)
        if isinstance(refusal, UnseenChangeError):
            reason += " " + _second_press(form.typed["op"], judged.sheet(), judged.after_edit(refusal.target).sheet())
        return _respond(request, saved, judged, None, status, refusal=reason, typed=form.typed)
    before = judging.judge_saved(catalogue, written.saved, written.before)
    after = before.after_edit(written.after)
    if not is_htmx(request):
        address = written.saved.get_absolute_url() + panel_for(after, sent["open"], sent["tab"]).query
        if written.after.member(sent["member"]):
            address += f"#card-{sent['member']}"
        return redirect(address)
    shown = before if sent["seen"] == _edition(before, written.before_number) else None
    return _respond(request, written.saved, after, shown, is_to_a_member=bool(sent["member"]))


def _second_press(op: str, now: Sheet, target: Sheet) -> str:
    """Return a sentence that says what pressing Undo or Redo again would do."""
    old, new = (target, now) if op == "undo" else (now, target)
    described = [phrases.as_past(change, new) for change in changes(old, new)]
    if len(described) > _MOST_CHANGES_NAMED:
        described[_MOST_CHANGES_NAMED:] = ["and more"]
    what = "; ".join(described) or "a change that does not show on the sheet"
    return f"Press {op.capitalize()} again to {op} this: {what}."


def _edition(judged: JudgedRoster, number: int) -> str:
    """Return a mark of the revision, catalogue and terms. A page with an older one needs every card again."""
    return f"{number}-{judged.army.catalogue.version}-{crc32(judged.terms.model_dump_json().encode())}"


def _respond(
    request: HttpRequest,
    saved: SavedRoster,
    judged: JudgedRoster,
    shown: JudgedRoster | None,
    status: int = 200,
    is_to_a_member: bool = False,
    **extra: Any,
) -> HttpResponse:
    """Render the whole page or, for htmx, the parts that differ from the roster that it has `shown`."""
    asked = PanelForm(posted(request) or request.GET).cleaned_data
    sheet = judged.sheet()
    panel = panel_for(judged, asked["open"], asked["tab"])
    context = {
        "saved": saved,
        "look": looks.of_roster(saved),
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
    if not is_htmx(request):
        return render(request, "rosters/sheet.html", context, status=status)
    context |= redrawing.cards(shown, sheet)
    if shown and is_to_a_member:
        context["keeps_head"] = redrawing.has_same_head(shown, judged)
        if asked["showing"] == panel.query:
            context["kept_rows"] = redrawing.same_rows(shown, panel)
    return render(request, "rosters/update.html", context, status=status)
