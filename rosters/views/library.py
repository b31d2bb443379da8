"""Starting, finding, copying, deleting and restoring rosters."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rosters import finding, judging, owners, writer
from rosters.edits.members import AddMember
from rosters.models import SavedRoster
from rosters.views.forms import EmptyBinForm, StartForm
from rules.engine.army import ArmyList
from rules.engine.catalogue import Catalogue
from rules.engine.errors import RefusedError
from rules.engine.judge import judge
from rules.engine.roster import LONGEST_NAME, Roster
from rules.engine.roster_file import sample_roster
from rules.engine.wording import counted
from rules.store import current_catalogue
from rules.web.refusals import showing_refusal

PER_PAGE = 24


@require_safe
def mine(request: HttpRequest) -> HttpResponse:
    catalogue = current_catalogue()
    in_bin = "bin" in request.GET
    query = request.GET.get("q", "").replace("\0", "").strip()[:LONGEST_NAME]
    rosters = owners.rosters_of(request).filter(deleted_at__isnull=not in_bin)
    if query:
        rosters = finding.matching(catalogue, rosters, query)
    page = Paginator(rosters, PER_PAGE).get_page(request.GET.get("page"))
    left_behind = owners.guest_rosters(request).count() if request.user.is_authenticated else 0
    context = {
        "page": page,
        "rosters": judging.with_sheets(catalogue, page),
        "in_bin": in_bin,
        "query": query,
        "left_behind": left_behind,
    }
    return render(request, "rosters/mine.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest, list_key: str) -> HttpResponse:
    catalogue = current_catalogue()
    army = catalogue.on_offer(list_key)
    if army is None:
        raise Http404
    if request.method == "POST":
        with showing_refusal(request):
            roster = _starting_roster(army, StartForm.read(request)["from"])
            return open_as_new(request, catalogue, roster)
        return redirect(request.path)
    sample = sample_roster(army)
    context = {
        "army": army,
        "founders": [army.datasheet(key) for key in _founder_keys(army)],
        "sample": judge(catalogue, sample) if sample else None,
    }
    return render(request, "rosters/start.html", context)


def _founder_keys(army: ArmyList) -> list[str]:
    """Return the keys of the model types that a new roster may start with."""
    return [key for key, model in army.models.items() if model.role != "trooper"]


def _starting_roster(army: ArmyList, choice: str | None) -> Roster:
    """Return the sample, a roster of one model, or an empty one. With no choice, take the list's first model."""
    founders = _founder_keys(army)
    if choice is None and founders:
        choice = founders[0]
    empty = Roster(army_list=army.key)
    if not choice:
        return empty
    sample = sample_roster(army) if choice == "sample" else None
    if sample:
        return sample
    if choice not in founders:
        raise RefusedError("This list cannot start from that. Choose again.")
    return AddMember(model=choice).applied_to(empty, army)


def open_as_new(
    request: HttpRequest,
    catalogue: Catalogue,
    roster: Roster,
    pinned: int | None = None,
    like: SavedRoster | None = None,
) -> HttpResponse:
    """Save the roster as a new one of the visitor's, and open it. A copy of a `pinned` one is told what differs.

    It takes the colour and emblem of any roster that it is `like`.
    """
    saved = writer.create(catalogue, roster, price_version=pinned or 0, **owners.ownership(request))
    if like:
        writer.set_look(saved.id, like.colour, like.emblem)
    return owners.remember_guest(request, redirect(saved), saved)


def to_the_bin(request: HttpRequest, saved: SavedRoster) -> HttpResponse:
    """Redirect to the bin, in place of a page of a deleted roster."""
    messages.info(request, f"{saved.name} is in the bin. Restore it to open it.")
    return redirect(reverse("rosters:mine") + "?bin")


def offers_restore(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Wrap a view of the visitor's own roster, so that one in the bin leads there and not to a 404."""

    @wraps(view)
    def guarded(request: HttpRequest, roster_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, roster_id, *args, **kwargs)
        except Http404:
            saved = owners.own_or_binned_or_404(request, roster_id)
            if not saved.deleted_at:
                raise
            return to_the_bin(request, saved)

    return guarded


@require_POST
def copy(request: HttpRequest, roster_id: str) -> HttpResponse:
    saved = owners.own_or_binned_or_404(request, roster_id)
    suffix = " (copy)"
    messages.success(request, f"This is a copy of {saved.name}.")
    name = saved.name[: LONGEST_NAME - len(suffix)] + suffix
    return open_as_new(request, current_catalogue(), saved.roster.but(name=name), saved.terms.price_version, like=saved)


@require_POST
def delete(request: HttpRequest, roster_id: str) -> HttpResponse:
    saved = owners.own_or_binned_or_404(request, roster_id)
    writer.move_to_bin(saved.id)
    news = f"{saved.name} is in the bin, where you can restore it."
    if saved.share:
        news += " Its share link has ended for good."
    messages.success(request, news)
    return redirect("rosters:mine")


@require_POST
def restore(request: HttpRequest, roster_id: str) -> HttpResponse:
    saved = owners.own_or_binned_or_404(request, roster_id)
    writer.restore_from_bin(saved.id)
    news = f"{saved.name} is back."
    if saved.share and saved.deleted_at:
        news += " Its share link ended when it went in the bin. Share it again for a new one."
    messages.success(request, news)
    return redirect("rosters:mine")


@require_http_methods(["GET", "HEAD", "POST"])
def empty_bin(request: HttpRequest) -> HttpResponse:
    binned = owners.rosters_of(request).exclude(deleted_at=None)
    if request.method != "POST":
        return render(request, "rosters/empty_bin.html", {"rosters": binned})
    # Only those that the page listed: another tab may have binned more since.
    listed = EmptyBinForm.read(request)["rosters"]
    deleted = writer.delete_for_good(binned.filter(id__in=listed))
    messages.success(request, f"Deleted {counted(deleted, 'roster')} for good.")
    return redirect("rosters:mine")
