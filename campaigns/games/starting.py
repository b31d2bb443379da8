"""Sitting down to a shared game against another seat."""

from django.db.models import Q

from campaigns import battles, stakes, terms
from campaigns.access import CampaignAccess
from campaigns.league import paired
from campaigns.log import campaign_lock
from campaigns.models import Battle, Campaign, CampaignGame, Seat
from campaigns.playing import what_plays
from rosters.games import sides
from rosters.games.sides import Brought
from rosters.models import GameSide, SavedRoster, SharedGame, new_secret
from rules.engine.errors import RefusedError
from rules.engine.roster_file import sample_roster


def opponents_of(campaign: Campaign, seat: Seat) -> list[Seat]:
    """Return the seats whose battle with this one could be reported."""
    ready = set(battles.ready(campaign))
    found = ready - {seat} if seat in ready else set()
    for pairing in paired.pairings_of(seat).filter(paired.UNREPORTED, round__published=True):
        found |= {other for other in (pairing.first, pairing.second) if other and other != seat}
    return sorted(found, key=lambda other: (other.name.casefold(), other.id))


def rosters_for(campaign: Campaign, seat: Seat) -> dict[str, Brought]:
    """Return what the seat may bring: the roster that plays, or where only its team is fixed, any of that team."""
    playing = what_plays(seat)
    imposed = terms.terms_for(campaign, seat).model_copy(update={"pool": None})
    if playing and playing.roster and not campaign.fixes_team_only:
        return {"approved": Brought(playing.roster, imposed, seat.roster)}
    armies = {army.key: army for army in terms.catalogue_of(campaign).armies_of(campaign.book_id)}
    team = ""
    if playing:
        team = playing.submission.team or (playing.roster.army_list if playing.roster else "")
    allowed = [team] if team else campaign.lists or list(armies)
    offered = {}
    for saved in SavedRoster.objects.filter(owner=seat.player_id, deleted_at=None, army_list__in=allowed):
        offered[saved.id] = Brought(saved.roster, imposed, saved)
    if team in armies and (sample := sample_roster(armies[team])):
        offered["sample"] = Brought(sample.but(name=f"The sample {armies[team].name} team"), imposed)
    return offered


def _open_game(seat: Seat, opponent: Seat) -> CampaignGame | None:
    """Return the game that the two are still playing, if any."""
    between = CampaignGame.objects.filter(Q(first=seat, second=opponent) | Q(first=opponent, second=seat))
    unfinished = between.filter(game__ended_at=None).exclude(battle__state=Battle.State.CONFIRMED)
    unfinished = unfinished.exclude(pairing__battle__state=Battle.State.CONFIRMED)
    for link in unfinished.select_related("game").order_by("-id"):
        if not link.game.begun_at or link.game.sides.count() == 2:
            return link
    return None


def side_in_play(seat: Seat, opponent: Seat) -> GameSide | None:
    """Return the side that the seat's player already has against this opponent."""
    link = _open_game(seat, opponent)
    return link.game.sides.filter(place=_place(link, seat), owner=seat.player_id).first() if link else None


def _place(link: CampaignGame, seat: Seat) -> int:
    return 0 if link.first_id == seat.id else 1


def sit_down(visit: CampaignAccess, seat: Seat, opponent: Seat, brought: Brought) -> GameSide:
    """Take the seat's side of its game against `opponent`. Whoever comes first starts the game."""
    with campaign_lock(visit):
        if visit.campaign.finished:
            raise RefusedError("This campaign has finished.")
        if side := side_in_play(seat, opponent):
            return side
        link = _open_game(seat, opponent)
        if link is None or link.game.sides.filter(place=_place(link, seat)).exists():
            link = _start(visit.campaign, seat, opponent)
        SharedGame.objects.filter(id=link.game_id, sides__isnull=False).update(invitation=None)
        return sides.take_side(link.game, _place(link, seat), brought, seat.name, owner_id=visit.user_id)


def _start(campaign: Campaign, seat: Seat, opponent: Seat) -> CampaignGame:
    pairing = paired.game_to_report((seat, opponent))
    rules = stakes.game_of(campaign)
    asks = ["earned", "routed", "objective_met"] if rules.grows else []
    if pairing and rules.stake_in(pairing.round.mission):
        asks.append("defends")
    game = SharedGame.objects.create(
        book=campaign.book_id,
        label=f"{campaign.name}, round {pairing.round.number}" if pairing else campaign.name,
        address=campaign.get_absolute_url(),
        asks=asks,
        invitation=None if opponent.player_id else new_secret(),  # With no account, they join as a guest.
    )
    return CampaignGame.objects.create(game=game, first=seat, second=opponent, pairing=pairing)
