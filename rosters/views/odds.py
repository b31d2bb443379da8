"""The odds of an attack by a roster's member, or by a model type of the reference."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from rosters import judging, owners, selecting
from rosters.odds.attackers import Attacker, attacker_of
from rosters.odds.page import page
from rules.engine.army import ArmyList
from rules.engine.judge import JudgedRoster
from rules.engine.roster import TEAM
from rules.store import current_catalogue


@require_safe
def of_member(request: HttpRequest, roster_id: str) -> HttpResponse:
    saved = owners.own_or_404(request, roster_id)
    judged = judging.judge_saved(current_catalogue(), saved)
    return of_judged(request, judged, saved.get_absolute_url())


@require_safe
def in_play(request: HttpRequest, roster_id: str) -> HttpResponse:
    """Like `of_member`, but with the models and equipment that were chosen for this game."""
    saved = owners.own_or_404(request, roster_id)
    judged = selecting.as_selected(request, saved.id, judging.judge_saved(current_catalogue(), saved))
    return of_judged(request, judged, reverse("rosters:play", args=[saved.id]))


def of_judged(request: HttpRequest, judged: JudgedRoster, back: str) -> HttpResponse:
    """Draw the page for the member that the query names. The team's equipment goes to its first holder."""
    army, sheet = judged.army, judged.sheet()
    member = request.GET.get("member", "")
    cards = [card for card in (*sheet.cards, *sheet.reserves) if member in ("", TEAM, card.id)]
    if member == TEAM:
        name = request.GET.get("weapon")
        cards.sort(key=lambda card: all(weapon.name != name for weapon in card.weapons))
    attacker = attacker_of(army.datasheet(cards[0].model), cards[0]) if cards else None
    return _draw(request, army, attacker, back, sheet.name)


@require_safe
def of_model_type(request: HttpRequest, list_key: str) -> HttpResponse:
    catalogue = current_catalogue()
    army = catalogue.on_offer(list_key)
    if not army:
        raise Http404
    model = catalogue.entries.models.get(request.GET.get("member") or next(iter(army.models), ""))
    attacker = attacker_of(army.datasheet(model.key)) if model and model.book in army.sources else None
    return _draw(request, army, attacker, reverse("reference:list", args=[army.key]), army.name)


def _draw(request: HttpRequest, army: ArmyList, attacker: Attacker | None, back: str, back_to: str) -> HttpResponse:
    context = page(request.GET, army, attacker) if attacker else {"game": army.game}
    context |= {"back": back, "back_to": back_to}
    return render(request, "rosters/odds/page.html", context, status=200 if attacker else 404)
