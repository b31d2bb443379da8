import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine.judge import JudgedRoster
from rules.engine.kinds.campaigning import AdvancesRule, SideOutcome
from rules.engine.roster_file import read_roster

showings = st.builds(
    SideOutcome, st.integers(0, 2000), st.integers(0, 20), st.integers(0, 20), st.booleans(), st.booleans()
)


def reckon(catalogue, *facts):
    [(limit, rule)] = next(army for army in catalogue.armies if army.name == "Iron Warriors").of_kind(AdvancesRule)
    return rule.reckon(limit, *facts)


def test_the_books_worked_example_gives_three(catalogue):
    reckoning = reckon(catalogue, 4, SideOutcome(215, out_of_action=2), SideOutcome(200, killed=1, routed=True), 4)
    assert [amount for _, amount in reckoning.lines] == [4, -2, 2, 3, -3, -1]
    assert reckoning.advances == 3


def test_the_modifiers_that_the_example_leaves_out_are_the_books(catalogue):
    own, enemy = SideOutcome(200, killed=1, routed=True, objective_met=True), SideOutcome(200, out_of_action=3)
    assert [amount for _, amount in reckon(catalogue, 5, own, enemy, 9).lines] == [5, -2, 3, -3, 3]


@pytest.mark.parametrize(("gap", "change"), [(9, 0), (10, -1), (29, -2), (-9, 0), (-10, 1), (-29, 2)])
def test_only_a_full_ten_points_between_the_ratings_counts(catalogue, gap, change):
    assert reckon(catalogue, 3, SideOutcome(200 + gap, objective_met=True), SideOutcome(200), 20).advances == 6 + change


@given(roll=st.integers(1, 6), own=showings, enemy=showings, in_line=st.integers(0, 15))
def test_advances_stay_within_their_bounds_and_the_lines_add_up(catalogue, roll, own, enemy, in_line):
    reckoning = reckon(catalogue, roll, own, enemy, in_line)
    casualties = 2 * (enemy.killed - own.killed) + enemy.out_of_action - own.out_of_action
    rest = 3 * (enemy.routed - own.routed) + (3 if own.objective_met else -3) + int((enemy.rating - own.rating) / 10)
    assert min(1, in_line) <= reckoning.advances <= in_line
    assert sum(amount for _, amount in reckoning.lines) == min(max(roll + casualties + rest, 1), in_line)


def test_the_line_is_leader_then_upgraded_then_packs_and_no_vehicle(catalogue):
    members = [
        {"model": "Chaos Rhino"},
        {"model": "Chaos Space Marine", "name": "Pack", "count": 3},
        {"model": "Chaos Space Marine", "name": "Upgraded", "upgraded": True},
        {"model": "Aspiring Champion", "name": "Leader"},
    ]
    judged = JudgedRoster.of(catalogue, read_roster(catalogue, {"list": "Iron Warriors", "members": members}))
    [(_, rule)] = judged.army.of_kind(AdvancesRule)
    assert [member.name for member in rule.in_line(judged.members)] == ["Leader", "Upgraded", "Pack"]
