"""An organiser's entry of results: a whole round in the grid, or one game in full."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns import battles
from campaigns.access import CampaignAccess, is_organiser, requires
from campaigns.league import results, rounds, showing
from campaigns.league.showing import ShownGame
from campaigns.log import campaign_lock
from campaigns.views.league.result_forms import GameForm, RowForm
from campaigns.views.league.round_page import asks_for_bonus, round_page
from campaigns.views.steps import must_be_as_seen, unless_archived
from rules.engine.errors import RefusedError
from rules.engine.wording import counted
from rules.web.forms import posted, pressed
from rules.web.refusals import showing_refusal

NOT_SAVED = "Nothing is saved yet. Check the games marked below."


@requires(is_organiser)
def grid(request: HttpRequest, visit: CampaignAccess, number: int) -> HttpResponse:
    """Save every row that was edited, or none. Then pair the next round, if that was the button."""
    campaign = visit.campaign
    back = redirect("campaigns:round", campaign.id, number)
    if request.method != "POST":
        return back
    if asks_for_bonus(request, campaign):
        back["Location"] += "?bonus"
    found = campaign.rounds.filter(number=number)
    edited: dict[int, RowForm] = {}
    with showing_refusal(request):
        with campaign_lock(visit):
            round_ = found.filter(published=True).first()
            if round_ is None:
                raise RefusedError(f"Nothing was saved, because round {number} is not published.")
            games = showing.games_of(round_)
            edited = _edited_rows(request, visit, games)
            changed = "Nothing is saved yet, because the pairings have changed since you opened the page."
            must_be_as_seen(request, showing.mark_of(games), changed)
            notes = _save_rows(visit, list(edited.values()))
            saved = len(edited)
            if pressed(request) == "accept":
                saved += _accept_reports(request, visit, [game for game in games if game.pairing.id not in edited])
        if saved:
            messages.success(request, " ".join([f"Saved {counted(saved, 'result')}.", *dict.fromkeys(notes)]))
        elif pressed(request) != "pair":
            messages.info(request, "No result was changed.")
        return _pair_next(request, visit, number, back) if pressed(request) == "pair" else back
    return round_page(request, visit, found.first(), edited=edited, status=422)


def _edited_rows(request: HttpRequest, visit: CampaignAccess, games: list[ShownGame]) -> dict[int, RowForm]:
    edited = {}
    for game in games:
        if game.state != "bye":
            form = RowForm(game, asks_for_bonus(request, visit.campaign), request.POST)
            if form.is_edited():
                edited[game.pairing.id] = form
    return edited


def _save_rows(visit: CampaignAccess, rows: list[RowForm]) -> list[str]:
    """Enter each row's result, and return what the organiser should know of any corrections."""
    if [form for form in rows if not form.is_valid()]:
        raise RefusedError(NOT_SAVED)
    notes = []
    for form in rows:
        try:
            battle = results.enter_result(visit, form.game.pairing, *form.scores, form.winner, form.bonuses)
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
            raise RefusedError(NOT_SAVED) from refusal
        notes += showing.consequences(form.game, battle, form.winner)
    return notes


def _accept_reports(request: HttpRequest, visit: CampaignAccess, games: list[ShownGame]) -> int:
    """Confirm each undisputed report that is as the page showed it, and return how many."""
    accepted = 0
    for game in games:
        battle = game.pairing.battle
        if battle and game.state == "reported" and RowForm(game, False, request.POST)["seen"].data == game.mark:
            battles.confirm(visit, battle, battle.edition, settle=True)
            accepted += 1
    return accepted


def _pair_next(request: HttpRequest, visit: CampaignAccess, number: int, back: HttpResponse) -> HttpResponse:
    """Pair the round after `number`. The results stay saved even if that is refused."""
    campaign = visit.campaign
    with showing_refusal(request):
        with campaign_lock(visit):
            if not campaign.rounds.filter(number__gt=number).exists():  # Another organiser may have been quicker.
                rounds.pair_next(visit)
        return redirect("campaigns:round", campaign.id, number + 1)
    return back


@requires(is_organiser)
@unless_archived
def game(request: HttpRequest, visit: CampaignAccess, number: int, table: int) -> HttpResponse:
    """Take one game's result: a forfeit, a winner whom the scores do not decide, or none after all."""
    campaign = visit.campaign
    back = redirect("campaigns:round", campaign.id, number)
    if campaign.finished and request.method != "POST":
        return back
    form = _game_form(request, visit, number, table)
    if form and request.method == "POST":
        with showing_refusal(request):
            with campaign_lock(visit):
                form = _game_form(request, visit, number, table)
                notes = _save_game(visit, form) if form and form.is_valid() else None
            if notes is not None:
                messages.success(request, " ".join([f"Table {table} is saved.", *notes]))
                return back
    if form is None:
        messages.error(request, f"Round {number} has no published game at table {table}.")
        return back
    context = {"visit": visit, "form": form, "game": form.game, "number": number}
    return render(request, "campaigns/league/game.html", context, status=422 if form.is_bound else 200)


def _game_form(request: HttpRequest, visit: CampaignAccess, number: int, table: int) -> GameForm | None:
    for round_ in visit.campaign.rounds.filter(number=number, published=True):
        for shown in showing.games_of(round_):
            if shown.pairing.table == table and shown.state != "bye":
                return GameForm(shown, showing.has_primary_op(visit.campaign), posted(request))
    return None


def _save_game(visit: CampaignAccess, form: GameForm) -> list[str]:
    pairing = form.game.pairing
    outcome = form.cleaned_data["outcome"]
    battle = None
    if outcome == "clear":
        results.clear(visit, pairing)
    elif outcome.startswith("forfeit-"):
        results.forfeit(visit, pairing, outcome.removeprefix("forfeit-"))
    else:
        outcome = outcome or results.winner_by_score(*form.scores)
        battle = results.enter_result(visit, pairing, *form.scores, outcome, form.bonuses)
    return showing.consequences(form.game, battle, outcome)
