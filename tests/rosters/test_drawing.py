"""The Jinja macros that draw a card's parts."""

from rosters.templatetags.drawing import draw
from rules.engine.sheet import Term, Weapon


def test_a_weapon_rule_with_no_text_says_that_the_glossary_lacks_it(catalogue):
    weapon = Weapon("Odd Gun", ("4", "3+", "3/4"), (Term("Strange", ""), Term("Plain", "It shoots.")), "house")

    table = draw("parts.weapons", [weapon], catalogue.army("kt.wyrmblade").game, "m1")

    assert table.count("The glossary has no entry for this rule.") == 1
    assert "It shoots." in table
