"""Exporting prices, and adding a spreadsheet or an earlier version to the draft."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules.engine.prices import SourcedValue
from rules.engine.wording import counted
from rules.models import PriceVersion
from rules.pricing import spreadsheets
from rules.pricing.draft import Draft, OvertakenError, imported, stage
from rules.pricing.versions import figures_in
from rules.store import current_catalogue
from rules.web.refusals import showing_refusal
from rules.web.stale import changed_since
from skirmish.desk.access import admins_only
from skirmish.desk.forms import MergeForm, UploadForm
from skirmish.desk.preview import changes_between


@admins_only
@require_safe
def export(request: HttpRequest, kind: str) -> HttpResponse:
    if kind not in spreadsheets.CONTENT_TYPES:
        raise Http404
    catalogue = current_catalogue()
    disposition = content_disposition_header(True, f"prices-version-{catalogue.price_version}.{kind}")
    data = spreadsheets.export(catalogue, kind)
    return HttpResponse(data, spreadsheets.CONTENT_TYPES[kind], headers={"Content-Disposition": disposition})


@admins_only
@require_http_methods(["GET", "HEAD", "POST"])
def spreadsheet(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "desk/spreadsheet.html", {"form": UploadForm()})
    form = UploadForm(request.POST, request.FILES)
    faults = []
    if form.is_valid():
        data = form.cleaned_data["file"].read(spreadsheets.LARGEST_FILE + 1)  # enough to be refused as too large
        try:
            prices = spreadsheets.read(data, current_catalogue())
        except spreadsheets.SpreadsheetError as error:
            faults = error.faults
        else:
            draft = Draft.read()
            return _add_to_draft(request, draft, imported(draft.published, prices), "The file")
    return render(request, "desk/spreadsheet.html", {"form": form, "faults": faults}, status=422)


@admins_only
@require_POST
def restore(request: HttpRequest, number: int) -> HttpResponse:
    version = get_object_or_404(PriceVersion, number=number)
    return _add_to_draft(request, Draft.read(), figures_in(version), str(version))


@admins_only
@require_POST
def merge(request: HttpRequest) -> HttpResponse:
    """Keep or replace the drafted figures that an import clashed with, and add the rest of it."""
    with showing_refusal(request):
        answer = MergeForm.read(request)
        return _add_to_draft(request, Draft.read(), answer["figures"], answer["source"], answer["clashes"])
    return redirect("prices:desk")


def _add_to_draft(
    request: HttpRequest,
    draft: Draft,
    figures: dict[str, SourcedValue],
    source: str,
    clashes_seen: dict[str, str] | None = None,
) -> HttpResponse:
    """Add the figures to the draft, but ask first if one would replace a drafted figure not in `clashes_seen`."""
    figures = {key: figure for key, figure in figures.items() if key in draft.published and figure != draft.figure(key)}
    clashes = {key: draft.seen(key) for key in draft.changes if key in figures}
    if changed_since(clashes_seen or {}, clashes):
        return _merge_page(request, draft, figures, source, clashes)
    try:
        stage(figures, {key: draft.seen(key) for key in figures}, request.user.get_username())
    except OvertakenError:
        return _add_to_draft(request, Draft.read(), figures, source, clashes_seen)
    messages.info(request, f"{source} made {counted(len(figures), 'change')} to the draft.")
    return redirect("prices:preview")


def _merge_page(
    request: HttpRequest, draft: Draft, figures: dict[str, SourcedValue], source: str, clashes: dict[str, str]
) -> HttpResponse:
    drafted = {}
    incoming = {}
    for key in clashes:
        drafted[key] = draft.figure(key)
        incoming[key] = figures[key]
    changes = changes_between(current_catalogue(), drafted, incoming)
    context = {
        "source": source,
        "clashes": [(change, draft.rows[change.key].author) for change in changes],
        "waiting": MergeForm.sign(source, figures, clashes),
    }
    return render(request, "desk/merge.html", context, status=409)
