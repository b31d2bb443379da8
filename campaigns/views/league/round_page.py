"""Drawing a round's page: its games for anyone, and the draft or the grid for an organiser."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns import battles, stakes
from campaigns.access import CampaignAccess
from campaigns.league import drawing, rounds, showing
from campaigns.league.showing import ShownGame
from campaigns.models import Campaign, Round
from campaigns.standings import standings
from campaigns.views.league.result_forms import RowForm
from campaigns.views.league.round_forms import ApartForm, DetailsForm


@dataclass(frozen=True)
class DraftRow:
    game: ShownGame
    records: list[str]  # one for each seat
    warnings: list[str]

    @property
    def players(self) -> list[Any]:
        return list(zip(self.game.seats, self.records, strict=True))


def runs_rounds(visit: CampaignAccess) -> bool:
    """Tell whether to offer the visitor an organiser's steps."""
    return visit.organises and not visit.campaign.archived and not visit.campaign.finished


def asks_for_bonus(request: HttpRequest, campaign: Campaign) -> bool:
    return showing.has_primary_op(campaign) and "bonus" in request.GET


def apart_key(campaign: Campaign) -> str:
    """Return where the session keeps who is kept apart, so that pairing again remembers it."""
    return f"apart:{campaign.id}"


def round_page(
    request: HttpRequest,
    visit: CampaignAccess,
    round_: Round | None,
    details: DetailsForm | None = None,
    edited: dict[int, RowForm] | None = None,
    status: int = 200,
) -> HttpResponse:
    """Draw the page. `details` and `edited`, by pairing, are forms that come back with what was typed."""
    campaign = visit.campaign
    every_round = list(campaign.rounds.all() if visit.organises else campaign.rounds.filter(published=True))
    games = showing.games_of(round_) if round_ else []
    context: dict[str, Any] = {
        "visit": visit,
        "campaign": campaign,
        "rounds": every_round,
        "round": round_,
        "rows": [(game, None) for game in games],
        "runs": runs_rounds(visit),
        "is_latest": not every_round or round_ == every_round[-1],
        "next_number": len(every_round) + 1,
        "seen": showing.mark_of(games),
    }
    if not runs_rounds(visit):
        return render(request, "campaigns/league/round.html", context, status=status)
    if round_ is None or (round_.number == 1 and not round_.published):
        context["apart"] = ApartForm(campaign, initial=request.session.get(apart_key(campaign)))
    if round_:
        game = stakes.game_of(campaign)
        context |= {"details": details or DetailsForm(round_), "scenarios": game.scenarios, "grows": game.grows}
        context["left_out"] = rounds.left_out(round_) if context["is_latest"] else []
        if round_.published:
            context |= _grid(request, campaign, games, edited or {})
        else:
            context |= _draft(request, campaign, round_, games)
    return render(request, "campaigns/league/round.html", context, status=status)


def _grid(
    request: HttpRequest, campaign: Campaign, games: list[ShownGame], edited: dict[int, RowForm]
) -> dict[str, Any]:
    with_bonus = asks_for_bonus(request, campaign)
    rows = []
    for game in games:
        form = None
        if game.state != "bye":
            form = edited.get(game.pairing.id) or RowForm(game, with_bonus)
        rows.append((game, form))
    states = [game.state for game in games]
    unplayed = [form for game, form in rows if form and game.state == "missing"]
    if unplayed and len(unplayed) == len(games) - states.count("bye") and not edited:
        unplayed[0].fields["first"].widget.attrs["autofocus"] = True
    return {
        "rows": rows,
        "with_bonus": with_bonus,
        "has_primary_op": showing.has_primary_op(campaign),
        "missing": states.count("missing"),
        "reported": states.count("reported"),
        "disputed": states.count("disputed"),
        "may_unpublish": set(states) <= {"missing", "bye"},
        "awaited": rounds.results_awaited(campaign),
        "is_complete": rounds.is_complete(campaign),
    }


def _draft(request: HttpRequest, campaign: Campaign, round_: Round, games: list[ShownGame]) -> dict[str, Any]:
    history = drawing.history_before(campaign, round_.number)
    records = {row.seat_id: f"{row.won} won, {row.drawn} drawn, {row.lost} lost" for row in standings(campaign)}
    ready = set(battles.ready(campaign).values_list("id", flat=True))
    rows = []
    swapping = None
    unready = []
    for game in games:
        seats = game.seats
        warnings = [f"{seat.name} has retired" for seat in seats if seat.retired]
        if len(seats) == 1 and history.byes[seats[0].id]:
            warnings.append("Has had a bye")
        if len(seats) == 2 and history.have_met(seats[0].id, seats[1].id):
            warnings.append("Rematch")
        rows.append(DraftRow(game, [records.get(seat.id, "") for seat in seats], warnings))
        for seat in seats:
            if str(seat.id) == request.GET.get("swap"):
                swapping = seat
            if seat.id not in ready and not seat.retired:
                unready.append(seat.name)
    return {"draft": rows, "swapping": swapping, "unready": unready, "awaited": rounds.results_awaited(campaign)}
