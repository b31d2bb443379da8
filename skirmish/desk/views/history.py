"""Published versions: for admins, and for players."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from rules.models import PriceVersion
from rules.pricing.versions import differences_between, figures_in
from rules.store import current_catalogue
from skirmish.desk.access import admins_only
from skirmish.desk.forms import CompareForm
from skirmish.desk.preview import listing


@admins_only
@require_safe
def versions(request: HttpRequest) -> HttpResponse:
    latest = current_catalogue().price_version
    context = {
        "page": Paginator(PriceVersion.objects.defer("figures"), 50).get_page(request.GET.get("page")),
        "latest": latest,
        "form": CompareForm(initial={"old": latest - 1, "new": latest}),
    }
    return render(request, "desk/versions.html", context)


@admins_only
@require_safe
def version(request: HttpRequest, number: int) -> HttpResponse:
    found = get_object_or_404(PriceVersion, number=number)
    catalogue = current_catalogue()
    figures = listing(catalogue, figures_in(found))
    context = {"version": found, "figures": figures, "latest": catalogue.price_version}
    return render(request, "desk/version.html", context)


@admins_only
@require_safe
def compare(request: HttpRequest) -> HttpResponse:
    form = CompareForm(request.GET)
    if not form.is_valid():
        return render(request, "desk/compare.html", {"form": form}, status=400)
    found = differences_between(current_catalogue(), form.cleaned_data["old"], form.cleaned_data["new"])
    return render(request, "desk/compare.html", {"form": form, "changes": found, **form.cleaned_data})


@require_safe
def changes(request: HttpRequest) -> HttpResponse:
    page = Paginator(PriceVersion.objects.all(), 10).get_page(request.GET.get("page"))
    earlier = PriceVersion.objects.in_bulk([version.number - 1 for version in page])
    history = []
    for new in page:
        old = earlier.get(new.number - 1)
        found = differences_between(current_catalogue(), old, new) if old else []
        public = [change for change in found if change.public]
        if public or not found:  # the note of a version that only touched a hidden list would give it away
            history.append((new, public))
    return render(request, "desk/changes.html", {"page": page, "history": history})
