"""The files beside the public page. Programs read them, so their fields and columns stay as they are."""

from typing import Any

from campaigns.league.published import PublicGame, public_results
from campaigns.models import Campaign
from campaigns.standings import standings
from rules.cells import CellRow

_STANDINGS_HEAD = ("rank", "player", "points", "wins", "draws", "losses")
_RESULTS_HEAD = ("round", "table", "player_1", "player_2", "score_1", "score_2", "winner", "status")


def league_document(campaign: Campaign) -> dict[str, Any]:
    """Return the content of league.json."""
    rounds = []
    for published in public_results(campaign).rounds:
        games = []
        for game in published.games:
            players = [player.name for player in game.players]
            games.append({"table": game.table, "players": players, "scores": game.scores, "winner": game.winner})
        rounds.append({"number": published.round.number, "games": games})
    table = [dict(zip(_STANDINGS_HEAD, row, strict=True)) for row in _ranked(campaign)]
    return {"name": campaign.name, "rounds": rounds, "standings": table}


def standings_rows(campaign: Campaign) -> list[CellRow]:
    """Return the rows of standings.csv."""
    return [_STANDINGS_HEAD, *_ranked(campaign)]


def results_rows(campaign: Campaign) -> list[CellRow]:
    """Return the rows of results.csv: the rounds' games, then the battles outside them."""
    results = public_results(campaign)
    rows: list[CellRow] = [_RESULTS_HEAD]
    for published in results.rounds:
        rows += [_result_row(published.round.number, game) for game in published.games]
    rows += [_result_row(None, game) for game in results.other_games]
    return rows


def _ranked(campaign: Campaign) -> list[CellRow]:
    return [(row.place, row.name, row.points, row.won, row.drawn, row.lost) for row in standings(campaign)]


def _result_row(number: int | None, game: PublicGame) -> CellRow:
    first = game.players[0]
    if game.status == "bye":
        return number, game.table, first.name, None, None, None, game.winner, game.status
    second = game.players[1]
    return number, game.table, first.name, second.name, first.score, second.score, game.winner, game.status
