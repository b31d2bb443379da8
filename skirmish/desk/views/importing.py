"""Exporting prices, and adding a spreadsheet or an earlier version to the draft."""

from dataclasses import replace

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules.engine.prices import weapon_figures
from rules.engine.wording import counted
from rules.models import PriceVersion
from rules.pricing import spreadsheets
from rules.pricing.draft import Draft, stage, stage_restore
from rules.pricing.file_changes import changes_in_file
from rules.pricing.versions import figures_in
from rules.store import current_catalogue, lock_catalogue
from rules.versioning.history import published_entries
from rules.web.refusals import showing_refusal
from rules.web.stale import changed_since
from skirmish.desk.access import admins_only
from skirmish.desk.forms import Incoming, MergeForm, UploadForm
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
@require_safe
def export_profiles(request: HttpRequest, what: str) -> HttpResponse:
    catalogue = current_catalogue()
    disposition = content_disposition_header(True, f"{what}-version-{catalogue.price_version}.csv")
    data = spreadsheets.export_profiles(catalogue, what)
    return HttpResponse(data, spreadsheets.CONTENT_TYPES["csv"], headers={"Content-Disposition": disposition})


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
            figures, outdated = changes_in_file(data, current_catalogue())
        except spreadsheets.SpreadsheetError as error:
            faults = error.faults
        else:
            return _add_to_draft(request, Incoming("The file", figures, outdated=sorted(outdated)))
    return render(request, "desk/spreadsheet.html", {"form": form, "faults": faults}, status=422)


@admins_only
@require_POST
def restore(request: HttpRequest, number: int) -> HttpResponse:
    version = get_object_or_404(PriceVersion, number=number)
    figures = figures_in(version) | weapon_figures(published_entries(version))
    return _add_to_draft(request, Incoming(str(version), figures, version=number))


@admins_only
@require_POST
def merge(request: HttpRequest) -> HttpResponse:
    """Keep or replace the figures that an import clashed with, and add the rest of it."""
    with showing_refusal(request):
        return _add_to_draft(request, MergeForm.read(request)["incoming"])
    return redirect("prices:desk")


@transaction.atomic
def _add_to_draft(request: HttpRequest, incoming: Incoming) -> HttpResponse:
    """Add the figures to the draft, but ask first about any that would replace somebody else's change."""
    lock_catalogue()
    draft = Draft.read()
    figures = {}
    for key, figure in incoming.figures.items():
        if key in draft.published and figure != draft.figure(key):
            figures[key] = figure
    contested = {*draft.changes, *incoming.outdated}
    clashes = {key: draft.seen(key) for key in figures if key in contested}
    if changed_since(incoming.clashes_seen, clashes):
        return _merge_page(request, draft, replace(incoming, figures=figures, clashes_seen=clashes))
    author = request.user.get_username()
    stage(figures, {key: draft.seen(key) for key in figures}, author)
    made = len(figures)
    if incoming.version:
        stage_restore(incoming.version, author)
        if not draft.restore or draft.restore.pk != incoming.version:
            made += Draft.read().size - len(Draft.read().changes)
    messages.info(request, f"{incoming.source} made {counted(made, 'change')} to the draft.")
    return redirect("prices:preview")


def _merge_page(request: HttpRequest, draft: Draft, incoming: Incoming) -> HttpResponse:
    ours = {key: draft.figure(key) for key in incoming.clashes_seen}
    theirs = {key: incoming.figures[key] for key in incoming.clashes_seen}
    clashes = []
    for change in changes_between(current_catalogue(), ours, theirs):
        is_drafted = change.key in draft.changes
        clashes.append((change, draft.rows[change.key].author if is_drafted else "published since the export"))
    context = {
        "source": incoming.source,
        "clashes": clashes,
        "only_drafted": ours.keys() <= draft.changes.keys(),
        "waiting": MergeForm.sign(incoming),
        "back_to": reverse("prices:versions" if incoming.version else "prices:spreadsheet"),
    }
    return render(request, "desk/merge.html", context, status=409)
