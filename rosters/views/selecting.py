"""The page on which a player chooses the models and equipment for one game."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from rosters import judging, owners, selecting
from rosters.choices import by_class
from rosters.selecting import MOST_CHOSEN, Selection
from rosters.views.library import to_the_bin
from rules.engine.judge import JudgedRoster
from rules.engine.roster import TEAM
from rules.engine.sheet import Card
from rules.store import current_catalogue


@dataclass(slots=True)
class _Box:
    """One model's tick box."""

    card: Card
    ticked: bool


@require_http_methods(["GET", "HEAD", "POST"])
def select(request: HttpRequest, roster_id: str) -> HttpResponse:
    saved = owners.own_or_binned_or_404(request, roster_id)
    if saved.deleted_at:
        return to_the_bin(request, saved)
    judged = judging.judge_saved(current_catalogue(), saved)
    kept = selecting.remembered(request, saved.id)
    keep = partial(selecting.remember, request, saved.id)
    return choosing_page(request, judged, kept, keep, reverse("rosters:play", args=[saved.id]))


def choosing_page(
    request: HttpRequest,
    judged: JudgedRoster,
    kept: Selection | None,
    keep: Callable[[Selection | None], None],
    back: str,
) -> HttpResponse:
    """Show and judge a selection, starting from `kept`. Once it is settled, pass it to `keep` and go `back`.

    For both, None is the roster as it stands.
    """
    if not selecting.may_select(judged.army):
        return redirect(back)
    sent = request.POST if request.method == "POST" else request.GET
    step = request.POST.get("step")
    if step == "whole":
        keep(None)
        return redirect(back)
    selection = kept or selecting.whole(judged.roster)
    if "step" in sent:
        selection = _read(sent)

    error = ""
    if max(len(selection.models), len(selection.equipment)) > MOST_CHOSEN:
        error = f"Choose at most {MOST_CHOSEN} {judged.army.game.model}s, and as many pieces of equipment."
    verdict = None if error else selecting.judge_selection(judged, selection).sheet()
    if verdict and step in ("play", "anyway"):
        if not verdict.cards:
            error = f"Choose at least one {judged.army.game.model}."
        elif verdict.legal or step == "anyway":
            is_whole = selection == selecting.whole(judged.roster)
            keep(None if is_whole else selection)
            return redirect(back)
        else:
            error = "This choice breaks a rule. Change it, or play anyway."
    context = {"back": back, "verdict": verdict, "error": error, **_choices(judged, selection)}
    return render(request, "rosters/play/select.html", context, status=422 if error else 200)


def _read(sent: QueryDict) -> Selection:
    """Return what the form has ticked or added. Keys are short, so anything longer is none of ours."""
    models = [key[:200] for key in sent.getlist("model") if key]
    return Selection(models, [key[:200] for key in sent.getlist("equipment")])


def _boxes(cards: tuple[Card, ...], selection: Selection) -> list[_Box]:
    boxes = []
    for card in cards:
        chosen = selection.models.count(card.id)
        boxes += [_Box(card, number < chosen) for number in range(card.count)]
    return boxes


def _choices(judged: JudgedRoster, selection: Selection) -> dict[str, Any]:
    """Return all that the form offers."""
    army = judged.army
    sheet = judged.sheet()
    recruits = selecting.recruits(army)
    added = Selection([key for key in selection.models if key in recruits][:MOST_CHOSEN])
    loadouts: dict[str, list[tuple[str, str]]] = {}
    for member in recruits.values():
        name = army.models[member.model].name
        items = ", ".join(army.catalogue.entries.items[choice.item].name for choice in member.items)
        loadouts.setdefault(name, []).append((member.id, f"{name}: {items}" if items else name))
    return {
        "sheet": sheet,
        "game": sheet.game,
        "groups": {
            f"In the {sheet.game.roster}": _boxes(sheet.cards, selection),
            "In reserve": _boxes(sheet.reserves, selection),
            "Added for this game": _boxes(selecting.judge_selection(judged, added).sheet().cards, selection),
        },
        "loadouts": loadouts,
        "equipment": by_class(held.line for held in army.datasheet(TEAM).offers.values()),
        "selection": selection,
    }
