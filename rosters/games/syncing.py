"""What a game's page asks of the server while it is open. Each answer is the side's news, or an `error`."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotModified, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST, require_safe

from rosters import owners
from rosters.games import ending, marks, sides
from rosters.games.forms import AcceptForm
from rosters.games.news import news_for
from rosters.models import GameSide
from rules.engine.errors import RefusedError


def own_side_or_404(request: HttpRequest, side_id: str) -> GameSide:
    return get_object_or_404(owners.game_sides_of(request).select_related("game"), id=side_id)


def _news(request: HttpRequest, side_id: str, status: int = HTTPStatus.OK) -> HttpResponse:
    news = news_for(side_id, request.GET.get("cards", ""))
    if news is None:
        raise Http404
    return JsonResponse(news, status=status, headers={"ETag": f'"{news["stamp"]}"'})


@require_safe
def poll(request: HttpRequest, side_id: str) -> HttpResponse:
    """Answer 304 in one query if nothing has moved. That needs no session, since only this side knows its stamp."""
    stamp = request.headers.get("If-None-Match", "").removeprefix("W/").strip('"')
    if stamp.isalnum() and GameSide.objects.filter(id=side_id, stamp=stamp).exists():
        return HttpResponseNotModified()
    return _news(request, own_side_or_404(request, side_id).id)


def _step(view: Callable[[HttpRequest, GameSide], None]) -> Callable[..., HttpResponse]:
    """Wrap a step that the visitor takes for their own side."""

    @require_POST
    @wraps(view)
    def answered(request: HttpRequest, side_id: str) -> HttpResponse:
        try:
            view(request, own_side_or_404(request, side_id))
        except marks.NewerMarksError:
            return _news(request, side_id, HTTPStatus.CONFLICT)
        except RefusedError as refusal:
            return JsonResponse({"error": str(refusal)}, status=HTTPStatus.UNPROCESSABLE_ENTITY)
        return _news(request, side_id)

    return answered


@_step
def save_marks(request: HttpRequest, side: GameSide) -> None:
    if request.content_type != "application/json":
        raise RefusedError("Send the marks as JSON.")
    marks.save(side, marks.read_sending(request.body))


@_step
def ready(request: HttpRequest, side: GameSide) -> None:
    sides.set_ready(side)


@_step
def accept(request: HttpRequest, side: GameSide) -> None:
    result = ending.result_of(side.game, list(side.game.sides.all()))
    if result is None:
        raise RefusedError("A game needs two sides, both ready, before it can end.")
    form = AcceptForm(side, result, request.POST)
    for name, errors in form.errors.items():
        raise RefusedError(f"{form[name].label}: {errors[0]}")
    ending.accept(side, form.cleaned_data["seen"], form.cleaned_data["winner"], form.cleaned_data)
