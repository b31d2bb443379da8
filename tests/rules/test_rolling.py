from collections import Counter

import pytest

from campaigns.aftermath.rolls import typed_total
from rules.engine.errors import RefusedError
from rules.engine.rolling import TOTALS, RollResult, result_faults, throw, total_of


def faults(dice, *ranges, purpose="advance", effect="power"):
    return list(result_faults(dice, purpose, [RollResult(low=low, high=high, effect=effect) for low, high in ranges]))


@pytest.mark.parametrize(
    ("dice", "ranges", "told"),
    [
        ("D6", [(1, 3), (4, 6)], []),
        ("D66", [(11, 36), (41, 66)], []),
        ("2D6", [(2, 4), (8, 11)], ["No result covers 5–7 and 12."]),
        ("2D6", [(2, 7), (6, 12)], ["More than one result covers 6–7."]),
        ("D66", [(11, 15), (22, 66)], ["No result covers 16–21."]),
        ("D66", [(11, 20), (21, 66)], ["A D66 cannot roll 20."]),
        ("2D6", [(1, 12)], ["A 2D6 cannot roll 1."]),
    ],
)
def test_a_table_must_cover_each_roll_exactly_once(dice, ranges, told):
    assert faults(dice, *ranges) == told


def test_a_result_must_suit_its_kind_of_table():
    assert faults("D6", (1, 6), purpose="earnings", effect="death") == [
        "1–6: an earnings table gives points or just text, but not death."
    ]


@pytest.mark.parametrize("dice", TOTALS)
def test_the_server_can_roll_every_total_and_no_other(dice):
    assert set(Counter(total_of(dice, throw(dice)) for _ in range(3000))) == set(TOTALS[dice])


@pytest.mark.parametrize(
    ("dice", "typed", "total"),
    [
        ("D6", " 4 ", 4),
        ("2D6", "11", 11),
        ("2D6", "3+4", 7),
        ("2D6", "6 6", 12),
        ("D66", "34", 34),
        ("D66", "5, 1", 51),
    ],
)
def test_a_players_dice_are_read_as_a_total_or_one_by_one(dice, typed, total):
    assert typed_total(dice, typed) == total


@pytest.mark.parametrize(
    ("dice", "typed"),
    [("D6", "7"), ("D6", "3+3"), ("2D6", "1"), ("2D6", "34"), ("D66", "17"), ("D66", "7"), ("D6", "x")],
)
def test_dice_that_cannot_have_been_rolled_are_refused(dice, typed):
    with pytest.raises(RefusedError, match=dice):
        typed_total(dice, typed)
