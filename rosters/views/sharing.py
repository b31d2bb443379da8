"""A roster's read-only link: the page where its owner turns it on and off, and the pages that it opens."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rosters import judging, links, looks, owners, writer
from rosters.models import SavedRoster
from rosters.views.exporting import roster_file
from rosters.views.forms import SharingForm
from rosters.views.library import offers_restore, open_as_new
from rosters.views.printing import render_print
from rules.store import current_catalogue
from rules.web.refusals import showing_refusal


@require_http_methods(["GET", "HEAD", "POST"])
@offers_restore
def share(request: HttpRequest, roster_id: str) -> HttpResponse:
    saved = owners.own_or_404(request, roster_id)
    if request.method != "POST":
        address = links.absolute(request, reverse("shared:sheet", args=[saved.share])) if saved.share else None
        return render(request, "rosters/share.html", {"saved": saved, "address": address})
    with showing_refusal(request):
        if SharingForm.read(request)["sharing"] == "on":
            writer.start_sharing(saved.id)
        else:
            writer.stop_sharing(saved.id)
            messages.success(request, "Sharing has stopped. The old link will never work again.")
    return redirect("rosters:share", roster_id)


def _by_link(view: Callable[[HttpRequest, SavedRoster], HttpResponse]) -> Callable[..., HttpResponse]:
    """Wrap a view of a roster, so that it is reached by a link's secret and hidden from search engines."""

    @wraps(view)
    def opened(request: HttpRequest, secret: str) -> HttpResponse:
        saved = owners.shared_roster(secret)
        response = view(request, saved) if saved else render(request, "rosters/unshared.html", status=404)
        response["X-Robots-Tag"] = "noindex, nofollow"
        # Under "no-referrer" a browser posts with a null Origin, and the CSRF check would refuse every copy.
        response["Referrer-Policy"] = "same-origin"
        return response

    return opened


@require_safe
@_by_link
def shared(request: HttpRequest, saved: SavedRoster) -> HttpResponse:
    context = {  # Never `saved` or its terms, which hold the owner's own addresses.
        "sheet": judging.sheet_of(current_catalogue(), saved),
        "look": looks.of_roster(saved, by_link=True),
        "secret": saved.share,
        "address": links.absolute(request, request.path),
        "picture": links.absolute(request, static("preview.png")),
    }
    return render(request, "rosters/shared.html", context)


@require_safe
@_by_link
def printed(request: HttpRequest, saved: SavedRoster) -> HttpResponse:
    judged = judging.judge_saved(current_catalogue(), saved)
    return render_print(request, judged, back=reverse("shared:sheet", args=[saved.share]))


@require_safe
@_by_link
def as_json(request: HttpRequest, saved: SavedRoster) -> HttpResponse:
    return roster_file(saved, download=False)


@require_POST
@_by_link
def take_copy(request: HttpRequest, saved: SavedRoster) -> HttpResponse:
    messages.success(request, f"This is your own copy of {saved.name}. Changing it leaves the original alone.")
    return open_as_new(request, current_catalogue(), saved.roster, saved.terms.price_version)
