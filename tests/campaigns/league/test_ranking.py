"""The standings equal a plain recount, whatever was played and however ties are broken."""

from fractions import Fraction
from typing import get_args

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaigns.league.games import CountedGame, PlayerResult
from campaigns.league.ranking import TIE_BREAKS, rank
from campaigns.standings import standings
from rules.engine.fields import TieBreakKey
from tests.campaigns.factories import CampaignFactory, SeatFactory

OPPOSITE = {"win": "loss", "draw": "draw", "loss": "win"}
USUAL_POINTS = {"win": 3, "draw": 1, "loss": 0}
FATES = (*["confirmed"] * 5, "reported", "disputed", "void", "unplayed", "first", "second", "both")
figures = st.none() | st.integers(0, 3)


def store_battle(draw, campaign, pair, state):
    """Stores a battle, and returns it with a line for each side if it counts."""
    battle = campaign.battles.create(token=str(campaign.battles.count()), state=state)
    result = draw(st.sampled_from(list(OPPOSITE)))
    scores = [draw(figures), draw(figures)]
    lines = []
    for seat, rival, own, (score, against) in zip(
        pair, pair[::-1], (result, OPPOSITE[result]), (scores, scores[::-1]), strict=True
    ):
        primary = draw(figures)
        battle.sides.create(seat=seat, result=own, score=score, primary_vp=primary)
        lines.append((seat.id, rival.id, own, score, against, primary))
    return battle, lines if state == "confirmed" else []


def store_pairing(draw, round_, pair):
    pairing = round_.pairings.create(table=1, first=pair[0], second=pair[1] if pair[1:] else None)
    if not pair[1:]:
        return [(pair[0].id, None, "win", None, None, None)]
    fate = draw(st.sampled_from(FATES))
    lines = []
    if fate in ("first", "second", "both"):
        pairing.forfeit = fate
        for seat, rival, place in zip(pair, pair[::-1], ("first", "second"), strict=True):
            lines.append((seat.id, rival.id, "loss" if fate in (place, "both") else "win", None, None, None))
    elif fate != "unplayed":
        battle, lines = store_battle(draw, round_.campaign, pair, fate)
        pairing.battle = None if fate == "void" else battle
    pairing.save()
    return lines


def store_event(draw, campaign):
    """Stores rounds with drops and latecomers, a draft and perhaps a friendly. Returns who is listed, and the lines."""
    seats = []
    for number in range(draw(st.integers(2, 7))):
        seats.append(SeatFactory(campaign=campaign, player=None, name=f"P{number}", retired=draw(st.booleans())))
    listed, lines = set(), []
    for number in range(draw(st.integers(1, 4))):
        present = draw(st.permutations(seats))[draw(st.integers(0, 2)) :]
        listed.update(seat.id for seat in present)
        round_ = campaign.rounds.create(number=number + 1, published=True)
        for at in range(0, len(present), 2):
            lines += store_pairing(draw, round_, present[at : at + 2])
    campaign.rounds.create(number=9).pairings.create(table=1, first=seats[-1])
    if draw(st.booleans()):
        lines += store_battle(draw, campaign, seats[:2], "confirmed")[1]
        listed.update(seat.id for seat in seats[:2])
    return listed, lines


def recount(listed, lines, points, order):
    """Returns each player's place, wins, draws, losses, score and points."""
    own = {player: [line for line in lines if line[0] == player] for player in listed}
    results = {player: [line[2] for line in own[player]] for player in listed}
    merit = {player: [sum(points[result] for result in results[player])] for player in listed}

    def figure(key, player):
        shares = []
        for _, rival, *_ in own[player]:
            if rival:
                theirs = results[rival]
                shares.append((theirs.count("win") + Fraction(theirs.count("draw"), 2)) / len(theirs))
        level = [line[2] for line in own[player] if line[1] and merit[line[1]] == merit[player]]
        return {
            "opponents": sum(shares) / max(1, len(shares)),
            "score": sum(line[3] or 0 for line in own[player]),
            "difference": sum(line[3] - line[4] for line in own[player] if None not in line[3:5]),
            "primary-vp": sum(line[5] or 0 for line in own[player]),
            "head-to-head": level.count("win") - level.count("loss"),
            "wins": results[player].count("win"),
        }[key]

    for key in order:
        merit = {player: [*merit[player], figure(key, player)] for player in listed}
    table = {}
    for player in listed:
        place = 1 + sum(other > merit[player] for other in merit.values())
        record = [results[player].count(result) for result in ("win", "draw", "loss")]
        table[player] = (place, *record, figure("score", player), merit[player][0])
    return table


@pytest.mark.django_db
@pytest.mark.slow
@settings(max_examples=80, deadline=None, suppress_health_check=[HealthCheck.too_slow])
@given(st.data(), st.lists(st.sampled_from(list(TIE_BREAKS)), unique=True), st.sampled_from([(3, 1, 0), (2, 1, 1)]))
def test_the_standings_of_any_event_equal_a_plain_recount(data, order, points):
    with transaction.atomic():
        worth = dict(zip(OPPOSITE, points, strict=True))
        campaign = CampaignFactory(tie_breaks=order, **{f"{result}_points": worth[result] for result in worth})
        listed, lines = store_event(data.draw, campaign)
        table = standings(campaign)
        transaction.set_rollback(True)

    counted = {row.seat_id: (row.place, row.won, row.drawn, row.lost, row.score, row.points) for row in table}
    assert counted == recount(listed, lines, worth, order)
    assert table == sorted(table, key=lambda row: (row.place, row.name))


def beat(winner, loser):
    return CountedGame((PlayerResult(winner, "win"), PlayerResult(loser, "loss")))


def test_beating_a_stronger_opponent_ranks_higher():
    ranked = rank([1, 2, 3, 4], [beat(1, 2), beat(3, 4), beat(1, 3), beat(2, 4)], USUAL_POINTS, ["opponents"])
    assert [(record.player, record.place) for record in ranked] == [(1, 1), (2, 2), (3, 2), (4, 4)]
    ranked = rank([1, 2, 3, 4], [beat(1, 2), beat(3, 4), beat(4, 2)], USUAL_POINTS, ["opponents"])
    assert [(record.player, record.figures["opponents"]) for record in ranked] == [(3, 50), (4, 50), (1, 0), (2, 75)]


def test_head_to_head_leaves_a_circle_of_wins_level():
    ranked = rank([1, 2, 3], [beat(1, 2), beat(2, 3), beat(3, 1)], USUAL_POINTS, ["head-to-head"])
    assert [record.place for record in ranked] == [1, 1, 1]


def test_a_book_may_name_just_the_tie_breaks_that_there_are():
    assert set(get_args(TieBreakKey)) == set(TIE_BREAKS)
