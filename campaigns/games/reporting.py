"""A shared game's result as a battle report: the first player to accept it reports, and the second confirms."""

import secrets
from dataclasses import replace
from typing import Any

from campaigns import battles, stakes
from campaigns.access import CampaignAccess
from campaigns.battles import Report, SideReport
from campaigns.league import paired
from campaigns.log import campaign_lock
from campaigns.models import Battle, CampaignGame
from rosters.games.ending import Result, SideResult
from rosters.models import GameSide
from rules.engine.errors import RefusedError


def report_result(side: GameSide, result: Result, **signal: Any) -> None:
    """Report, amend or confirm the battle for a side that has accepted `result`, if its game is a campaign's."""
    link = CampaignGame.objects.filter(game=side.game_id).first()
    if link is None or link.first_id == link.second_id:
        return
    seat = (link.first, link.second)[side.place]
    if seat.player is None or seat.player_id != side.owner_id:
        return  # A guest speaks for no seat, so an organiser confirms for them.
    visit = CampaignAccess(seat.campaign, seat.player.get_username(), seat.player.pk, False, seat)
    with campaign_lock(visit):
        link.refresh_from_db()
        battle = _write_or_confirm(visit, link, result)
        link.save()
        side.game.address = battle.get_absolute_url()
        side.game.save(update_fields=["address"])


def marks_behind(battle_id: int, seat_id: int) -> dict[str, Any] | None:
    """Return the seat's marks on its models, and their tallies, if a shared game reported this battle."""
    link = CampaignGame.objects.filter(battle=battle_id).first()
    if link is None or seat_id not in (link.first_id, link.second_id):
        return None
    side = GameSide.objects.filter(game=link.game_id, place=0 if link.first_id == seat_id else 1).first()
    if side is None or not side.marks:
        return None
    return {name: side.marks.get(name) for name in ("members", "tallies")}


def _write_or_confirm(visit: CampaignAccess, link: CampaignGame, result: Result) -> Battle:
    seats = (link.first, link.second)
    battle = link.battle
    if battle is None or battle.state == Battle.State.VOID:
        if link.pairing and link.pairing.battle:
            return link.pairing.battle  # It was reported some other way, and must not count twice.
        if link.pairing and link.pairing.forfeit:
            raise RefusedError("This game was forfeited. An organiser can change its result.")
        link.pairing = link.pairing or paired.game_to_report(seats)
        battle = battles.report(visit, seats, _as_report(link, result), secrets.token_hex(16))
    elif battle.state == Battle.State.CONFIRMED or battle.edition != link.edition:
        return battle  # The campaign has had the last word, or somebody has amended the report there.
    elif link.reported != result.mark:
        # The report is still the game's own, so either player may bring it up to date.
        battles.amend(replace(visit, organises=True), battle, _as_report(link, result), battle.edition)
    else:
        if battles.answers(visit, battles.sides_of(battle)):
            battles.confirm(visit, battle, battle.edition)
        return battle
    link.battle = battle
    link.edition = battle.edition
    link.reported = result.mark
    return battle


def _as_report(link: CampaignGame, result: Result) -> Report:
    first, second = (_side_report(each) for each in result.sides)
    mission = link.pairing.round.mission if link.pairing else ""
    if stakes.game_of(link.first.campaign).stake_in(mission) and not first.defends and not second.defends:
        # An attacker who accepts first has thereby said that the other side defended.
        if result.sides[0].side.accepted == result.mark:
            second = replace(second, defends=True)
        else:
            first = replace(first, defends=True)
    return Report((first, second), mission)


def _side_report(each: SideResult) -> SideReport:
    tallies = each.tallies
    return SideReport(
        each.result,
        score=tallies.vp,
        primary_vp=tallies.primary_vp,
        killed=tallies.killed,
        out_of_action=tallies.out_of_action,
        **each.side.details,
    )
