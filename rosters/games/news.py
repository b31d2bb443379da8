"""All that one side's phone is told of a game. Nothing of the opponent's reaches it by any other way."""

from typing import Any

from django.template.loader import render_to_string

from rosters import judging, selecting
from rosters.games import ending, marks
from rosters.games.forms import AcceptForm
from rosters.models import GameSide, SharedGame
from rosters.views.play import play_context
from rules.engine.directions import isolated, isolated_html
from rules.engine.fingerprints import fingerprint
from rules.engine.judge import JudgedRoster
from rules.engine.roster import Roster
from rules.store import current_catalogue


def judge_side(side: GameSide, roster: Roster | None = None) -> JudgedRoster:
    return judging.judge_under(current_catalogue(), roster or side.roster, side.terms)


def judge_fielded(side: GameSide) -> JudgedRoster:
    """Judge what the side has chosen for this game."""
    judged = judge_side(side)
    return selecting.judge_selection(judged, selecting.Selection(**side.selection)) if side.selection else judged


def news_for(side_id: str, cards_held: str = "") -> dict[str, Any] | None:
    """Return the game as this side may see it. The opponent's cards are left out if `cards_held` is their mark."""
    # One query, so that the stamp is never newer than what is sent with it.
    sides = list(GameSide.objects.filter(game__sides=side_id).select_related("game"))
    own = next((side for side in sides if side.id == side_id), None)
    if own is None:
        return None
    other = next((side for side in sides if side.id != side_id), None)
    game = own.game
    return {
        "stamp": own.stamp,
        "fielded": fingerprint(own.selection),
        "stage": _stage(game, other),
        "own": {"number": own.number, "writer": own.writer, "marks": own.marks, "ready": own.ready},
        "opponent": _opponent(own, other, cards_held) if other else None,
        "invitation": game.invitation,
        "is_scored": game.is_scored,
        "result": _result_panel(own, ending.result_of(game, sides)),
    }


def _stage(game: SharedGame, other: GameSide | None) -> str:
    if game.ended_at:
        return "ended"
    if game.begun_at:
        return "playing" if other else "deserted"
    return "preparing" if other else "waiting"


def _opponent(own: GameSide, other: GameSide, cards_held: str) -> dict[str, Any]:
    told: dict[str, Any] = {"player": isolated(other.player), "ready": other.ready}
    if (other.owner_id, other.guest) == (own.owner_id, own.guest):  # One player runs both sides.
        told |= {"side": other.id, "address": other.get_absolute_url()}
    if own.game.begun_at:
        told["marks"] = marks.public_marks(other)
        told["cards_mark"] = fingerprint(other.id)
        if told["cards_mark"] != cards_held:
            told["cards"] = _cards(other)
    return told


def _cards(side: GameSide) -> str:
    """Draw a side's models for its opponent, from a roster that has no notes and no reserves."""
    roster = judge_fielded(side).roster
    shown = roster.but(members=[member.but(notes="") for member in roster.members], reserves=())
    return isolated_html(render_to_string("rosters/games/cards.html", play_context(judge_side(side, shown))))


def _result_panel(own: GameSide, result: ending.Result | None) -> str:
    context: dict[str, Any] = {"side": own, "shared": own.game, "result": result}
    if result:
        context["form"] = AcceptForm(
            own, result, initial={"seen": result.mark, "winner": own.game.winner, **own.details}
        )
    return isolated_html(render_to_string("rosters/games/result.html", context))
