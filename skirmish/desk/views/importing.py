"""Many figures into the draft at once, from a spreadsheet or an earlier version."""

from django.contrib import messages
from django.core import signing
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
from skirmish.desk.access import admins_only
from skirmish.desk.forms import UploadForm
from skirmish.desk.preview import changes_between

SALT = "prices.merge"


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
        return render(request, "desk/spreadsheet.html", {"form": UploadForm(label_suffix="")})
    form, faults = UploadForm(request.POST, request.FILES, label_suffix=""), []
    if form.is_valid():
        data = form.cleaned_data["file"].read(spreadsheets.LARGEST_FILE + 1)  # enough to be refused as too large
        try:
            read = spreadsheets.read(data, current_catalogue())
        except spreadsheets.SpreadsheetError as error:
            faults = error.faults
        else:
            draft = Draft.read()
            return _bring_in(request, draft, imported(draft.published, read), "The file")
    return render(request, "desk/spreadsheet.html", {"form": form, "faults": faults}, status=422)


@admins_only
@require_POST
def restore(request: HttpRequest, number: int) -> HttpResponse:
    version = get_object_or_404(PriceVersion, number=number)
    return _bring_in(request, Draft.read(), figures_in(version), str(version))


@admins_only
@require_POST
def merge(request: HttpRequest) -> HttpResponse:
    """The answer to "The draft already has other figures"."""
    try:
        source, waiting, agreed = signing.loads(request.POST.get("waiting", ""), salt=SALT)
    except signing.BadSignature:
        messages.error(request, "That page is out of date, so nothing was added to the draft. Start again.")
        return redirect("prices:desk")
    kept = agreed if "keep" in request.POST else ()
    figures = {key: SourcedValue(*figure) for key, figure in waiting.items() if key not in kept}
    return _bring_in(request, Draft.read(), figures, source, agreed)


def _bring_in(
    request: HttpRequest,
    draft: Draft,
    figures: dict[str, SourcedValue],
    source: str,
    agreed: dict[str, str] | None = None,
) -> HttpResponse:
    """Drafts the figures, but first asks about any drafted one that they would replace and that was not `agreed`."""
    figures = {key: figure for key, figure in figures.items() if key in draft.published and figure != draft.figure(key)}
    clashes = {key: draft.seen(key) for key in draft.changes if key in figures}
    if clashes.items() - (agreed or {}).items():
        drafted, arriving = {key: draft.figure(key) for key in clashes}, {key: figures[key] for key in clashes}
        changes = changes_between(current_catalogue(), drafted, arriving)
        context = {
            "source": source,
            "clashes": [(change, draft.rows[change.key].author) for change in changes],
            "waiting": signing.dumps([source, figures, clashes], salt=SALT, compress=True),
        }
        return render(request, "desk/merge.html", context, status=409)
    try:
        stage(figures, {key: draft.seen(key) for key in figures}, request.user.get_username())
    except OvertakenError:
        return _bring_in(request, Draft.read(), figures, source, agreed)
    messages.info(request, f"{source} made {counted(len(figures), 'change')} to the draft.")
    return redirect("prices:preview")
