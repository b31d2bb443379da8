"""The pages of shared games: starting one, joining it, playing it, and the record of those played."""

from collections import Counter
from functools import partial
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import F, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_safe

from rosters import links, owners, selecting
from rosters.games import sides
from rosters.games.forms import BringForm
from rosters.games.news import judge_fielded, judge_side
from rosters.games.sides import Brought
from rosters.games.syncing import own_side_or_404
from rosters.models import GameSide, SharedGame
from rosters.views.library import offers_restore
from rosters.views.odds import of_judged
from rosters.views.play import play_context
from rosters.views.selecting import choosing_page
from rules.engine.fingerprints import fingerprint
from rules.web.refusals import showing_refusal

GAMES_A_PAGE = 30
_page_with_a_form = require_http_methods(["GET", "HEAD", "POST"])


def _open(request: HttpRequest, side: GameSide) -> HttpResponse:
    return owners.remember_guest(request, redirect(side), side)


def _listing(request: HttpRequest, held: QuerySet[GameSide]) -> dict[str, Any]:
    """Return a page of these games, the unfinished first, and a count of their results."""
    others = GameSide.objects.filter(game=OuterRef("game")).exclude(id=OuterRef("id"))
    rows = held.annotate(opponent=Subquery(others.values("player")[:1]), roster_name=F("document__name"))
    rows = rows.select_related("game").defer("marks", "document", "imposed")
    rows = rows.order_by(F("game__ended_at").desc(nulls_first=True), "-game__created_at", "place")
    results = Counter(held.values_list("outcome__result", flat=True))
    return {
        "page": Paginator(rows, GAMES_A_PAGE).get_page(request.GET.get("page")),
        "won": results["win"],
        "drawn": results["draw"],
        "lost": results["loss"],
    }


@require_safe
def mine(request: HttpRequest) -> HttpResponse:
    return render(request, "rosters/games/mine.html", _listing(request, owners.game_sides_of(request)))


@_page_with_a_form
@offers_restore
def of_roster(request: HttpRequest, roster_id: str) -> HttpResponse:
    """Show a roster's record of games, and start a new one."""
    saved = owners.own_or_404(request, roster_id)
    if request.method == "POST":
        with showing_refusal(request):
            player = request.user.get_username() or "Host"
            return _open(request, sides.start(Brought.of(saved), player, **owners.ownership(request)))
    context = {"saved": saved, **_listing(request, owners.game_sides_of(request).filter(saved=saved))}
    return render(request, "rosters/games/of_roster.html", context)


@_page_with_a_form
def against_shared(request: HttpRequest, secret: str) -> HttpResponse:
    """Start a game whose second side is offered a shared roster."""
    shared = owners.shared_roster(secret)
    if shared is None:
        return render(request, "rosters/unshared.html", status=HTTPStatus.NOT_FOUND)
    form = BringForm(request, Brought.of(shared).book)
    if form.is_valid():
        with showing_refusal(request, form):
            player = form.cleaned_data["player"] or "Host"
            return _open(request, sides.start(form.brought(), player, secret, **owners.ownership(request)))
    return _bring_page(request, form, f"Play against {shared.name}", "Start the game")


@_page_with_a_form
def join(request: HttpRequest, secret: str) -> HttpResponse:
    game = SharedGame.objects.filter(invitation=secret).first()
    host = game.sides.first() if game else None
    if game is None or host is None:
        return render(request, "rosters/games/spent.html", status=HTTPStatus.NOT_FOUND)
    form = BringForm(request, game.book, owners.shared_roster(game.against) if game.against else None)
    if form.is_valid():
        with showing_refusal(request, form):
            player = form.cleaned_data["player"] or "Guest"
            if player == host.player:
                player = f"{player[:140]} 2"
            return _open(request, sides.join(game, form.brought(), player, **owners.ownership(request)))
    if owners.game_sides_of(request).filter(id=host.id).exists():
        form.fields["player"].label = "Its player's name"
        form.initial["player"] = ""
        return _bring_page(request, form, "Run the other side too", "Add this side")
    return _bring_page(request, form, f"Play against {host.player}", "Join the game")


def _bring_page(request: HttpRequest, form: BringForm, title: str, verb: str) -> HttpResponse:
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    context = {"form": form, "title": title, "verb": verb}
    return render(request, "rosters/games/bring.html", context, status=status)


@require_safe
@ensure_csrf_cookie
def play(request: HttpRequest, side_id: str) -> HttpResponse:
    """Send the side's own play page. All that it shows of the opponent comes later, as news."""
    side = own_side_or_404(request, side_id)
    judged = judge_fielded(side)
    context = {
        "side": side,
        "storage_key": f"skirmish:game:{side.id}",
        "fielded": fingerprint(side.selection),
        "may_choose": selecting.may_select(judged.army),
        **play_context(judged),
    }
    if side.game.invitation:
        context["invitation"] = links.absolute(request, reverse("games:join", args=[side.game.invitation]))
    return owners.remember_guest(request, render(request, "rosters/games/play.html", context), side)


@require_safe
def odds(request: HttpRequest, side_id: str) -> HttpResponse:
    side = own_side_or_404(request, side_id)
    return of_judged(request, judge_fielded(side), side.get_absolute_url())


@_page_with_a_form
def choose(request: HttpRequest, side_id: str) -> HttpResponse:
    """Choose the models and equipment for this game, until the side is ready."""
    side = own_side_or_404(request, side_id)
    kept = selecting.Selection(**side.selection) if side.selection else None
    with showing_refusal(request):
        return choosing_page(request, judge_side(side), kept, partial(sides.choose, side), side.get_absolute_url())
    return redirect(side)


@_page_with_a_form
def options(request: HttpRequest, side_id: str) -> HttpResponse:
    """Say how to carry on with another phone, and leave the game."""
    side = own_side_or_404(request, side_id)
    if request.method == "POST":
        sides.leave(side)
        messages.success(request, "The game is removed from your games.")
        return redirect("games:mine")
    path = reverse("games:move", args=[side.handover]) if side.guest else side.get_absolute_url()
    return render(request, "rosters/games/options.html", {"side": side, "address": links.absolute(request, path)})


@_page_with_a_form
def move(request: HttpRequest, secret: str) -> HttpResponse:
    """Bring a guest's side to this phone."""
    side = GameSide.objects.filter(handover=secret, owner=None).first()
    if side is None:
        return render(request, "rosters/games/spent.html", status=HTTPStatus.NOT_FOUND)
    if request.method == "POST":
        with showing_refusal(request):
            sides.hand_over(side, **owners.ownership(request))
            return _open(request, side)
    return render(request, "rosters/games/move.html", {"player": side.player})
