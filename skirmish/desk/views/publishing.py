"""The preview, from which the draft is published or discarded."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from rules.changing import InconsistentError
from rules.engine.related_limits import new_warnings
from rules.pricing.draft import Draft, discard, publish
from rules.pricing.draft_entries import overtaken_entries
from rules.store import current_catalogue
from rules.web.forms import posted
from rules.web.stale import StaleFormError
from skirmish.desk.access import admins_only
from skirmish.desk.forms import PreviewForm, PublishForm
from skirmish.desk.preview import outcome_of_draft

STALE = "The draft or the published prices changed while you were looking, so nothing was done. Check it again."
_FIGURE_FIELDS = ("points", "profile", "stats", "rules")


@admins_only
@require_http_methods(["GET", "HEAD", "POST"])
def preview(request: HttpRequest) -> HttpResponse:
    form = PublishForm(posted(request))
    if not form.is_bound:
        return _page(request, form)
    step = PreviewForm.read(request)
    try:
        if step["discard"]:
            discard(step["seen"])
            messages.success(request, "The draft is discarded.")
            return redirect("prices:desk")
        if not Draft.read().size:
            return _page(request, form, 409, ["The draft is empty: it has been published or discarded already."])
        if not form.is_valid():
            return _page(request, form, 422)
        typed = form.cleaned_data
        version = publish(step["seen"], typed["note"], request.user.get_username(), typed["as_of"])
    except StaleFormError:
        return _page(request, PublishForm(initial={name: form[name].data for name in form.fields}), 409, [STALE])
    except InconsistentError as error:
        return _page(request, form, 422, [f"Nothing was published. {reason}" for reason in error.reasons])
    messages.success(request, f"Version {version.number} is published.")
    return redirect("prices:versions")


def _page(request: HttpRequest, form: PublishForm, status: int = 200, faults: list[str] | None = None) -> HttpResponse:
    catalogue = current_catalogue()
    draft = Draft.read()
    overtaken = draft.overtaken
    changes = draft.differences
    figures = [change for change in changes if change.field in _FIGURE_FIELDS and change.key in draft.rows]
    authors = {draft.rows[change.key].author for change in figures} | {row.author for row in draft.entries}
    replaced = overtaken_entries(draft.base(catalogue), draft.entries)
    if draft.restore:
        authors.add(draft.restore.author)
    context = {
        "form": form,
        "faults": faults,
        "changes": changes,
        "overtaken": [change for change in figures if change.key in overtaken],
        "replaced": list(dict.fromkeys(each.name for each in changes if (each.table, each.entry.key) in replaced)),
        "warnings": new_warnings(catalogue, draft.catalogue),
        "authors": sorted(authors - {""}),
        "restore": draft.restore,
        "seen": draft.seen_whole,
        "number": catalogue.price_version + 1,
        "outcome": outcome_of_draft(catalogue, draft, _page_asked(request)) if "rosters" in request.GET else None,
        "is_paged": True,
    }
    return render(request, "desk/preview.html", context, status=status)


@admins_only
@require_safe
def rosters(request: HttpRequest) -> HttpResponse:
    """Show what the draft does to saved rosters. This is slow, so the preview fetches it once it is showing."""
    draft = Draft.read()
    outcome = None
    if not draft.has_changed_since(request.GET.get("seen", "")):
        outcome = outcome_of_draft(current_catalogue(), draft, _page_asked(request))
    return render(request, "desk/parts/outcome.html", {"outcome": outcome, "is_paged": True, "seen": draft.seen_whole})


def _page_asked(request: HttpRequest) -> int:
    """Return the page of affected rosters that `?rosters=2` asks for, or the first."""
    asked = request.GET.get("rosters", "")
    return max(1, int(asked)) if asked.isdecimal() and len(asked) < 7 else 1
