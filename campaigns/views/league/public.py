"""The public page, its printed forms and its files, for whoever holds the link."""

import json
from typing import Any

from django.http import Http404
from django.template.loader import render_to_string

from campaigns.league import exports
from campaigns.league.published import PublicRound, public_results, public_sheet, revealed_lists
from campaigns.league.showing import has_primary_op
from campaigns.models import Campaign
from campaigns.standings import standings
from campaigns.views.league.public_cache import public_view
from rules.cells import csv_bytes

_OTHER_GAMES_SHOWN = 50


@public_view()
def page(campaign: Campaign, address: str) -> str:
    results = public_results(campaign)
    context = {
        "current": results.rounds[-1] if results.rounds else None,
        "earlier": list(reversed(results.rounds[:-1])),
        "other_games": list(reversed(results.other_games[-_OTHER_GAMES_SHOWN:])),
        "has_more_games": len(results.other_games) > _OTHER_GAMES_SHOWN,
        "standings": standings(campaign),
        "announcements": list(campaign.announcements.all()),
        "lists": revealed_lists(campaign).values(),
    }
    return _draw("page", campaign, address, context)


@public_view()
def pairings(campaign: Campaign, address: str, number: int | None = None) -> str:
    """Draw one round for a wall or a screen. With no number it follows the latest."""
    return _draw("pairings", campaign, address, {"shown": _round(campaign, number)})


@public_view()
def slips(campaign: Campaign, address: str, number: int) -> str:
    shown = _round(campaign, number)
    assert shown
    context = {
        "shown": shown,
        "games": [game for game in shown.games if game.status in ("unplayed", "played")],
        "asks_primary_vp": has_primary_op(campaign),
    }
    return _draw("slips", campaign, address, context)


@public_view()
def team(campaign: Campaign, address: str, seat_id: int) -> str:
    playing = revealed_lists(campaign).get(seat_id)
    if playing is None:
        raise Http404
    context = {"seat": playing.seat, "submission": playing.submission, "sheet": public_sheet(campaign, playing)}
    return _draw("list", campaign, address, context)


@public_view("text/csv; charset=utf-8")
def standings_csv(campaign: Campaign, address: str) -> str:
    return csv_bytes(exports.standings_rows(campaign)).decode()


@public_view("text/csv; charset=utf-8")
def results_csv(campaign: Campaign, address: str) -> str:
    return csv_bytes(exports.results_rows(campaign)).decode()


@public_view("application/json")
def league_json(campaign: Campaign, address: str) -> str:
    return json.dumps(exports.league_document(campaign), ensure_ascii=False)


def _round(campaign: Campaign, number: int | None) -> PublicRound | None:
    """Return the published round with this number, or else the latest, if there is one."""
    rounds = public_results(campaign).rounds
    if number is None:
        return rounds[-1] if rounds else None
    for published in rounds:
        if published.round.number == number:
            return published
    raise Http404


def _draw(name: str, campaign: Campaign, address: str, context: dict[str, Any]) -> str:
    template = f"campaigns/league/public/{name}.html"
    return render_to_string(template, {"campaign": campaign, "address": address} | context)
