"""The chance of an unsaved wound in Skirmish Battles, and how a card's weapon is read for it."""

from fractions import Fraction

import pytest

from rules.engine.odds import wounding
from rules.engine.odds.weapons import NoOddsError, blow_of
from rules.engine.odds.wounding import Blow, Defence, unsaved_wound
from rules.engine.sheet import Weapon

MARINE = {"WS": 4, "BS": 4, "S": 4}


def read(*stats):
    return blow_of(Weapon("Weapon", stats, (), "book"), MARINE, MARINE)


def test_a_boltgun_wounds_a_marine_one_time_in_nine():
    assert unsaved_wound(Blow(wounding.shot_hits_on(4), 4, 5), Defence(4, armour=3)) == Fraction(1, 9)


def test_the_rolls_follow_the_tables():
    assert [wounding.shot_hits_on(skill) for skill in range(7)] == [None, 6, 5, 4, 3, 2, 2]
    assert [wounding.melee_hits_on(2, enemy) for enemy in range(1, 6)] == [3, 4, 4, 4, 5]
    assert [wounding.wounds_on(4, toughness) for toughness in range(1, 9)] == [2, 2, 3, 4, 5, 6, 6, None]


@pytest.mark.parametrize(
    ("blow", "defence", "save"),
    [
        (Blow(3, 4, 4), Defence(4, 3), 3),
        (Blow(3, 4, 3), Defence(4, 3), None),
        (Blow(3, 4), Defence(4, 6), 6),
        (Blow(3, 4, power_weapon=True), Defence(4, 2, invulnerable=5), 5),
        (Blow(3, 4, 1), Defence(4, 2, invulnerable=5, cover=4), 4),
        (Blow(3, 4), Defence(4, 3, cover=4), 3),
    ],
)
def test_only_the_best_save_that_is_left_is_rolled(blow, defence, save):
    assert wounding.saves_on(blow, defence) == save


def test_twin_linked_rerolls_a_miss_once():
    assert unsaved_wound(Blow(3, 4, twin_linked=True), Defence(4)) == Fraction(8, 9) / 2


def test_several_shots_are_binomial():
    assert wounding.unsaved_wounds(Fraction(1, 9), 2) == {0: Fraction(64, 81), 1: Fraction(16, 81), 2: Fraction(1, 81)}


def test_a_cards_weapon_is_read_with_its_bearer_and_the_rules_that_are_left_out():
    assert read('24"', "4", "5", "Rapid Fire, Twin-linked") == (Blow(3, 4, 5, twin_linked=True), [])
    assert read('48"', "4", "-", "Heavy 1 Blast") == (Blow(3, 4), ["Blast"])
    assert read("Melee", "×2", "No save", "Initiative 1") == (Blow(4, 8, power_weapon=True), ["Initiative 1"])
    assert read("Melee", "+1", "-", "-") == (Blow(4, 5), [])


@pytest.mark.parametrize("stats", [("Template", "4", "5", "Assault 1"), ('12"', "D6", "-", "Special")])
def test_a_template_or_a_rolled_strength_has_no_odds(stats):
    with pytest.raises(NoOddsError):
        read(*stats)
