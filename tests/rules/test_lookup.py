"""Finding entries by a typed name, and suggesting the nearest."""

from rules.engine.entries import NamedEntry
from rules.engine.lookup import NameIndex
from rules.engine.names import nearest


def entry(key, name, **fields):
    return NamedEntry(key=key, book=key.split(".")[0], name=name, **fields)


def index_of(*entries):
    return NameIndex({one.key: one for one in entries})


def keys(entries):
    return [one.key for one in entries]


AXES = index_of(
    entry("b.axe", "Axe"),
    entry("a.old", "Axe", retired=True),
    entry("a.hatchet", "Hatchet", aliases=("Axe",)),
    entry("a.axe", "Axe", position=1),
    entry("c.axes", "Axes"),
)


def test_case_accents_and_punctuation_do_not_matter():
    assert keys(index_of(entry("a.epee", "Duke's Épée")).matches("dukes-epee")) == ["a.epee"]


def test_the_books_own_entry_wins_then_a_current_one_then_a_name_over_an_alias():
    assert keys(AXES.matches("axe", "a")) == ["a.axe", "a.hatchet", "a.old", "b.axe"]
    assert keys(AXES.matches("axe", "b"))[0] == "b.axe"


def test_a_lookup_can_keep_to_one_book():
    assert keys(AXES.in_book("axe", "b")) == ["b.axe"]
    assert AXES.in_book("axe", "c") == []
    assert AXES.names_in("c") == ["Axes"]


def test_a_lookup_can_ignore_aliases():
    assert keys(AXES.ignoring_aliases("axe")) == ["b.axe", "a.old", "a.axe"]


def test_the_books_own_plural_beats_another_books_exact_name():
    swords = index_of(entry("a.swords", "Swords"), entry("b.sword", "Sword"))

    assert keys(swords.loose_matches("sword", "a")) == ["a.swords", "b.sword"]
    assert keys(swords.loose_matches("sword")) == ["b.sword", "a.swords"]
    assert swords.loose_matches("sward") == []


def test_the_nearest_names_are_the_alike_then_those_that_contain_the_text():
    known = ["Twin-linked heavy bolter", "Bolter", "Lascannon"]

    assert nearest("bolte", known) == ["Bolter", "Twin-linked heavy bolter"]
    assert nearest("bolte", known, most=1) == ["Bolter"]
    assert nearest("zzz", known) == []


def test_equally_near_names_come_in_one_order_however_they_are_listed():
    assert nearest("bolta", ["Bolts", "Bolty"]) == nearest("bolta", ["Bolty", "Bolts"]) == ["Bolty", "Bolts"]
