"""An organiser's word on a paired game. It is final, and a later word corrects it."""

import secrets
from dataclasses import fields, replace

from campaigns import battles, stakes
from campaigns.access import CampaignAccess
from campaigns.battles import Report, SideReport
from campaigns.league.rounds import must_organise
from campaigns.log import campaign_lock, record
from campaigns.models import Battle, Pairing, Side
from rules.engine.errors import RefusedError

Figures = tuple[int | None, int | None]  # the first player's and the second's
RESULTS = {"first": ("win", "loss"), "second": ("loss", "win"), "draw": ("draw", "draw")}


def winner_by_score(first_score: int | None, second_score: int | None) -> str:
    """Return "first", "second" or "draw", or nothing unless there are two scores."""
    if first_score is None or second_score is None:
        return ""
    if first_score == second_score:
        return "draw"
    return "first" if first_score > second_score else "second"


def enter_result(
    visit: CampaignAccess,
    pairing: Pairing,
    first_score: int | None,
    second_score: int | None,
    winner: str = "",
    primary_vp: Figures | None = None,
) -> Battle:
    """Record a game's result as a confirmed battle. The higher score wins, unless `winner` is one of `RESULTS`.

    It settles an open report and corrects a confirmed one, keeping whatever else they say.
    """
    must_organise(visit)
    winner = winner or winner_by_score(first_score, second_score)
    if not winner:
        raise RefusedError("Give both scores, or say who won.")
    with campaign_lock(visit):
        _must_be_a_game(visit, pairing)
        battle = pairing.battle
        sides = battles.sides_of(battle) if battle else []
        reported = {side.seat_id: _as_reported(side) for side in sides}
        accounts = {}
        for place, seat_id in enumerate((pairing.first_id, pairing.second_id)):
            account = reported.get(seat_id or 0, SideReport(""))
            account = replace(account, result=RESULTS[winner][place], score=(first_score, second_score)[place])
            accounts[seat_id] = replace(account, primary_vp=primary_vp[place]) if primary_vp else account
        if battle is None:
            return _report(visit, pairing, (accounts[pairing.first_id], accounts[pairing.second_id]))
        told = Report((accounts[sides[0].seat_id], accounts[sides[1].seat_id]), battle.scenario, battle.note)
        if battle.state in battles.OPEN:
            battles.amend(visit, battle, told, battle.edition, settle=True)
        elif accounts != reported:
            _correct(visit, battle, sides, told)
    return battle


def _as_reported(side: Side) -> SideReport:
    return SideReport(**{field.name: getattr(side, field.name) for field in fields(SideReport)})


def _report(visit: CampaignAccess, pairing: Pairing, accounts: tuple[SideReport, SideReport]) -> Battle:
    assert pairing.second
    if stake := stakes.game_of(visit.campaign).stake_in(pairing.round.mission):
        raise RefusedError(f"{stake.name} needs its defender, so this game takes a full report.")
    pairing.forfeit = ""
    pairing.save(update_fields=["forfeit"])
    told = Report(accounts, pairing.round.mission)
    seats = (pairing.first, pairing.second)
    return battles.report(visit, seats, told, secrets.token_hex(16), settle=True, pairing=pairing)


def _correct(visit: CampaignAccess, battle: Battle, sides: list[Side], told: Report) -> None:
    """Change a confirmed battle's result where it stands, so that its earnings and advances are untouched."""
    stake = stakes.game_of(visit.campaign).stake_in(battle.scenario)
    before = battles.headline(sides)
    for side, account in zip(sides, told.accounts, strict=True):
        if stake and side.defends:
            stakes.correct_bonus(visit, stake, side, account.result)
        side.result, side.score, side.primary_vp = account.result, account.score, account.primary_vp
        side.save(update_fields=["result", "score", "primary_vp"])
    battle.edition += 1
    battle.save(update_fields=["edition"])
    battles.announce(visit, battle, sides, "corrected", f"{battles.headline(sides)} (it was: {before})")


def forfeit(visit: CampaignAccess, pairing: Pairing, who: str) -> None:
    """Record that a game was given up, by one of `Pairing.Forfeit`. Any report of it becomes void."""
    must_organise(visit)
    with campaign_lock(visit):
        _must_be_a_game(visit, pairing)
        if pairing.forfeit != who:
            _set_unplayed(visit, pairing, who, "The game was forfeited.")
            names = {"first": str(pairing.first), "second": str(pairing.second), "both": str(pairing)}
            record(visit, f"recorded a forfeit by {names[who]} in round {pairing.round.number}")


def clear(visit: CampaignAccess, pairing: Pairing) -> None:
    """Make a game unplayed again. Any report of it becomes void."""
    must_organise(visit)
    with campaign_lock(visit):
        _must_be_a_game(visit, pairing)
        if pairing.battle or pairing.forfeit:
            _set_unplayed(visit, pairing, "", "Its result was cleared.")
            record(visit, f"cleared the result of {pairing} in round {pairing.round.number}")


def _set_unplayed(visit: CampaignAccess, pairing: Pairing, who: str, reason: str) -> None:
    if pairing.battle:
        battles.void(visit, pairing.battle, reason)
    pairing.battle = None
    pairing.forfeit = who
    pairing.save(update_fields=["battle", "forfeit"])


def _must_be_a_game(visit: CampaignAccess, pairing: Pairing) -> None:
    own = Pairing.objects.filter(round__campaign=visit.campaign).select_related("round", "battle", "first", "second")
    try:
        pairing.refresh_from_db(from_queryset=own)
    except Pairing.DoesNotExist:
        raise RefusedError("That game is no longer in the round.") from None
    if not pairing.round.published:
        raise RefusedError(f"{pairing.round} is a draft. Publish it first.")
    if pairing.second is None:
        raise RefusedError("A bye has no result to enter.")
