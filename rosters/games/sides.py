"""Starting, joining, beginning and leaving a shared game."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Value
from django.db.models.functions import Concat
from django.http import Http404
from django.utils import timezone

from rosters.models import GameSide, SavedRoster, SharedGame, new_id, new_secret
from rules.engine.errors import RefusedError
from rules.engine.roster import Roster
from rules.engine.terms import NO_TERMS, Terms
from rules.store import current_catalogue

MOST_UNFINISHED = 20
MOST_GAMES = 500
ENDED = "This game has ended."


@dataclass(frozen=True)
class Brought:
    """A roster for a game. The game joins the record of `saved`, if there is one."""

    roster: Roster
    terms: Terms = NO_TERMS
    saved: SavedRoster | None = None

    @classmethod
    def of(cls, saved: SavedRoster) -> "Brought":
        return cls(saved.roster, saved.terms, saved)

    @property
    def book(self) -> str:
        """The key of the game that it is for."""
        return current_catalogue().army(self.roster.army_list).book.game_key


@contextmanager
def game_lock(game: SharedGame, side: GameSide | None = None) -> Iterator[None]:
    """Run one change to a game at a time, on freshly read rows, and then tell both sides' polls of it."""
    with transaction.atomic():
        try:
            game.refresh_from_db(from_queryset=SharedGame.objects.select_for_update())
            if side:
                side.refresh_from_db()
                side.game = game
        except (SharedGame.DoesNotExist, GameSide.DoesNotExist):
            raise Http404 from None
        yield
        GameSide.objects.filter(game_id=game.id).update(stamp=Concat("id", Value(new_id())))


def opponent_of(side: GameSide) -> GameSide | None:
    return GameSide.objects.filter(game_id=side.game_id).exclude(id=side.id).first()


def start(brought: Brought, player: str, against: str = "", **ownership: Any) -> GameSide:
    """Start a game that anyone with its invitation may join, and return its first side."""
    with transaction.atomic():
        game = SharedGame.objects.create(book=brought.book, invitation=new_secret(), against=against)
        return take_side(game, 0, brought, player, **ownership)


def join(game: SharedGame, brought: Brought, player: str, **ownership: Any) -> GameSide:
    """Take the side that the game's invitation offers, which uses the invitation up."""
    with game_lock(game):
        if not game.invitation:
            raise RefusedError("Somebody else has just joined this game.")
        game.invitation = None
        game.save(update_fields=["invitation"])
        place = 1 if game.sides.filter(place=0).exists() else 0
        return take_side(game, place, brought, player, **ownership)


def take_side(game: SharedGame, place: int, brought: Brought, player: str, **ownership: Any) -> GameSide:
    """Add a side with a copy of its roster, so that editing the roster later changes nothing on the table."""
    with game_lock(game):
        if brought.book != game.book:
            raise RefusedError("That roster is for another game.")
        if not brought.roster.members:
            raise RefusedError("That roster has nobody to field yet.")
        _must_have_room(ownership)
        return game.sides.create(
            place=place,
            player=player,
            saved=brought.saved,
            document=brought.roster.as_document(),
            imposed=brought.terms.model_dump(mode="json"),
            **ownership,
        )


def _must_have_room(ownership: dict[str, Any]) -> None:
    held = GameSide.objects.filter(**ownership)
    if held.filter(game__ended_at=None).count() >= MOST_UNFINISHED:
        raise RefusedError(f"One player may have {MOST_UNFINISHED} unfinished games. Leave some, under My games.")
    if held.count() >= MOST_GAMES:
        raise RefusedError(f"One player may keep {MOST_GAMES} games. Remove some, under My games.")


def set_ready(side: GameSide) -> None:
    """Say that the side is ready. The game begins, and the rosters are shown, when both are."""
    game = side.game
    with game_lock(game, side):
        side.ready = True
        side.save(update_fields=["ready"])
        if not game.begun_at and game.sides.filter(ready=True).count() == 2:
            game.begun_at = timezone.now()
            game.save(update_fields=["begun_at"])


def hand_over(side: GameSide, **ownership: Any) -> None:
    """Move a guest's side to another browser or to an account. Its link works once."""
    secret = side.handover
    with game_lock(side.game, side):
        if side.handover != secret:
            raise RefusedError("This link has been used.")
        if side.guest != ownership.get("guest"):
            _must_have_room(ownership)
        side.owner_id = ownership.get("owner_id")
        side.guest = ownership.get("guest", "")
        side.handover = new_secret()
        side.save(update_fields=["owner", "guest", "handover"])


def leave(side: GameSide) -> None:
    """Delete a side, and the game with its last one. Before the game begins, someone else may take the place."""
    game = side.game
    with game_lock(game, side):
        side.delete()
        if not game.sides.exists():
            game.delete()
        elif not game.begun_at:
            game.sides.update(ready=False)  # They were ready to show their roster to this opponent, not the next.
            if not game.label:
                game.invitation = new_secret()
                game.save(update_fields=["invitation"])


def leave_all(user_id: int | None) -> None:
    """Leave every game of an account that is being deleted."""
    for side in GameSide.objects.filter(owner_id=user_id, guest="").select_related("game").order_by("game_id"):
        leave(side)
