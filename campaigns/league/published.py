"""What the public may know of a campaign: published rounds, confirmed results and, after the reveal, lists."""

from collections import defaultdict
from dataclasses import dataclass, replace

from campaigns import drafts, terms
from campaigns.models import Battle, Campaign, Pairing, Round, Side
from campaigns.playing import Playing, what_plays_for_each
from rules.engine.sheet import Sheet


@dataclass(frozen=True)
class PublicPlayer:
    """One side of a game."""

    name: str
    result: str = ""  # "win", "draw" or "loss", once the game counts
    score: int | None = None


@dataclass(frozen=True)
class PublicGame:
    table: int | None  # none for a battle outside the rounds
    status: str  # "played", "unplayed", "bye" or "forfeit"
    players: tuple[PublicPlayer, ...]

    @property
    def winner(self) -> str | None:
        for player in self.players:
            if player.result == "win":
                return player.name
        return None

    @property
    def scores(self) -> list[int | None] | None:
        """None until it is played, and empty if it never will be."""
        if self.status == "unplayed":
            return None
        return [player.score for player in self.players] if self.status == "played" else []

    @property
    def is_scored(self) -> bool:
        return all(player.score is not None for player in self.players)


@dataclass(frozen=True)
class PublicRound:
    round: Round
    games: list[PublicGame]

    @property
    def unplayed(self) -> int:
        return sum(game.status == "unplayed" for game in self.games)


@dataclass(frozen=True)
class PublicResults:
    rounds: list[PublicRound]
    other_games: list[PublicGame]  # confirmed battles outside the rounds, oldest first


def public_results(campaign: Campaign) -> PublicResults:
    """Return the published rounds and the other battles. A report shows only once it is confirmed."""
    names = dict(campaign.seats.values_list("id", "name"))
    battles: dict[int, dict[int, PublicPlayer]] = defaultdict(dict)
    sides = Side.objects.filter(battle__campaign=campaign, battle__state=Battle.State.CONFIRMED)
    for battle_id, seat_id, name, result, score in sides.values_list("battle", "seat", "seat__name", "result", "score"):
        battles[battle_id][seat_id] = PublicPlayer(name, result, score)

    rounds = []
    for published in campaign.rounds.filter(published=True).prefetch_related("pairings"):
        games = []
        for pairing in published.pairings.all():
            games.append(_game(pairing, names, battles.pop(pairing.battle_id or 0, None)))
        rounds.append(PublicRound(published, games))
    others = [PublicGame(None, "played", tuple(players.values())) for players in battles.values()]
    return PublicResults(rounds, others)


def _game(pairing: Pairing, names: dict[int, str], confirmed: dict[int, PublicPlayer] | None) -> PublicGame:
    if pairing.second_id is None:
        result = "loss" if pairing.forfeit in ("first", "both") else "win"
        return PublicGame(pairing.table, "bye", (PublicPlayer(names[pairing.first_id], result),))
    if confirmed:
        return PublicGame(pairing.table, "played", (confirmed[pairing.first_id], confirmed[pairing.second_id]))
    players = []
    for place, seat_id in (("first", pairing.first_id), ("second", pairing.second_id)):
        result = ""
        if pairing.forfeit:
            result = "loss" if pairing.forfeit in (place, "both") else "win"
        players.append(PublicPlayer(names[seat_id], result))
    return PublicGame(pairing.table, "forfeit" if pairing.forfeit else "unplayed", tuple(players))


def revealed_lists(campaign: Campaign) -> dict[int, Playing]:
    """Return what plays for each seat, by its id and in order of name. Before the reveal there is nothing."""
    if campaign.lists_hidden:
        return {}
    playing = what_plays_for_each(campaign, list(campaign.seats.all()))
    return dict(sorted(playing.items(), key=lambda item: item[1].seat.name.casefold()))


def public_sheet(campaign: Campaign, playing: Playing) -> Sheet | None:
    """Return the sheet that plays, without its members' notes. A pasted team, or a team alone, has none."""
    seat = playing.seat
    if campaign.fixes_team_only:
        return None
    if seat.has_fought:
        sheet = drafts.playing_sheet(campaign, seat)
    elif playing.submission.sheet:
        sheet = playing.submission.sheet.excusing(terms.waived(seat))
    else:
        return None
    return replace(sheet, cards=tuple(replace(card, notes="") for card in sheet.cards))
