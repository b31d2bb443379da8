"""Pairing as a pure function, over random events with drops and latecomers."""

import random
import time
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.league.pairing import History, round_robin, swiss


def every_pairing(players):
    """Brute force. A None among the players is the bye."""
    if not players:
        yield []
        return
    first, *rest = players
    for second in rest:
        for others in every_pairing([player for player in rest if player != second]):
            yield [(first, second), *others]


def faults(pairs, history, order):
    """The rematches, and how far above last place the bye is."""
    rematches = sum(second is not None and history.have_met(first, second) for first, second in pairs)
    return rematches, sum(order[::-1].index(first) for first, second in pairs if second is None)


def byes_are_fair(pairs, history, players):
    fewest = min(history.byes[player] for player in players)
    return all(history.byes[first] == fewest for first, second in pairs if second is None)


def placed(pairs):
    return sorted(player for pair in pairs for player in pair if player is not None)


def play(pairs, history, points, dice):
    history.add(pairs)
    for first, second in pairs:
        won = (3, 0) if second is None else dice.choice([(3, 0), (0, 3), (3, 0), (0, 3), (1, 1)])
        points.update({first: won[0], second: won[1]})


def come_and_go(players, number, dice):
    if len(players) > 2 and dice.random() < 0.25:
        players.remove(dice.choice(players))
    if len(players) < 9 and dice.random() < 0.25:
        players.append(100 + number)


@settings(max_examples=60, deadline=None)
@given(st.integers(2, 9), st.integers(1, 9), st.integers())
def test_swiss_places_everyone_once_and_no_pairing_has_fewer_rematches_or_a_lower_bye(size, rounds, seed):
    dice = random.Random(seed)
    players, history, points = list(range(1, size + 1)), History(), Counter()
    for number in range(rounds):
        come_and_go(players, number, dice)
        dice.shuffle(players)
        players.sort(key=lambda player: -points[player])

        pairs = swiss(players, points, history)

        assert placed(pairs) == sorted(players)
        assert len(pairs) == (len(players) + 1) // 2
        assert byes_are_fair(pairs, history, players)
        options = every_pairing([*players, None] if len(players) % 2 else players)
        best = min(faults(option, history, players) for option in options if byes_are_fair(option, history, players))
        assert faults(pairs, history, players) == best
        play(pairs, history, points, dice)


def test_swiss_pairs_like_records():
    points = {1: 3, 2: 3, 3: 3, 4: 0, 5: 0, 6: 0}
    assert swiss([1, 2, 3, 4, 5, 6], points, History()) == [(1, 2), (3, 4), (5, 6)]


def test_swiss_parts_the_leaders_rather_than_leave_a_rematch_at_the_bottom():
    history = History()
    history.add([(3, 4)])
    assert swiss([1, 2, 3, 4], {1: 6, 2: 6, 3: 0, 4: 0}, history) == [(1, 3), (2, 4)]


def test_swiss_looks_across_a_whole_large_field_to_avoid_a_rematch():
    players, history = list(range(1, 41)), History()
    history.add((1, rival) for rival in range(2, 40))
    assert swiss(players, Counter(), history)[0] == (1, 40)


@pytest.mark.slow
@pytest.mark.parametrize("size", [127, 128])
def test_swiss_pairs_128_players_in_under_two_seconds(size):
    dice = random.Random(1)
    players, history, points = list(range(1, size + 1)), History(), Counter()
    for _ in range(7):
        players.sort(key=lambda player: -points[player])
        start = time.process_time()
        pairs = swiss(players, points, history)
        assert time.process_time() - start < 2
        assert faults(pairs, history, players)[0] == 0
        play(pairs, history, points, dice)


@pytest.mark.parametrize("size", range(2, 17))
def test_a_round_robin_takes_the_fewest_rounds_whatever_its_first_was(size):
    players, history = list(range(1, size + 1)), History()
    opening = swiss(random.Random(size).sample(players, size), Counter(), history)
    history.add(opening)
    rounds = 1
    while pairs := round_robin(players, history, opening):
        history.add(pairs)
        rounds += 1
    assert rounds == size - 1 + size % 2
    assert history.meetings == Counter(map(frozenset, combinations(players, 2)))
    assert history.byes == Counter(players if size % 2 else [])


@settings(max_examples=60, deadline=None)
@given(st.integers(2, 9), st.integers())
def test_a_round_robin_with_drops_and_latecomers_ends_with_all_having_met_once(size, seed):
    dice = random.Random(seed)
    players, history = list(range(1, size + 1)), History()
    pairs = opening = swiss(players, Counter(), history)
    number = 0
    while pairs:
        assert len(set(placed(pairs))) == len(placed(pairs))
        assert set(placed(pairs)) <= set(players)
        assert byes_are_fair(pairs, history, players)
        assert pairs[0][1] is not None
        history.add(pairs)
        number += 1
        if number < 6:
            come_and_go(players, number, dice)
        pairs = round_robin(players, history, opening)
    assert all(history.have_met(*pair) for pair in combinations(players, 2))
    assert set(history.meetings.values()) == {1}
