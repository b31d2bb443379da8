import pytest

from rules.store import current_catalogue
from tests.supplements import publish_table

KEY = "sb.local-leader-advances"


def lines(*rows):
    typed = {}
    for number, row in enumerate(rows, 1):
        typed |= {
            f"results-{number}-{box}": text for box, text in zip(("rolls", "effect", "of", "name"), row, strict=False)
        }
    return typed


def enter(secretary, *rows, **fields):
    return secretary.add("rolltable").save(lines(*rows), **{"name": "Leader Advances", "dice": "2D6"} | fields)


def test_a_table_is_entered_in_any_order_and_in_the_admins_own_words(secretary):
    rows = [("10 to 12", "mould"), ("2-5", "skill", "combat, Shooting"), ("6–9", "raise", "+1 weapon skill or BS")]
    assert enter(secretary, *rows, role=["leader"]).saved
    table = current_catalogue().entries.roll_tables[KEY]
    assert [(result.rolls, result.title) for result in table.results] == [
        ("2–5", "A skill from Combat or Shooting"),
        ("6–9", "+1 WS or BS"),
        ("10–12", "Breaking the Mould"),
    ]
    assert (table.origin, table.role) == ("house", ("leader",))


def test_a_table_saved_as_it_was_opened_makes_no_version(secretary):
    rows = [("11-26", "injury+missed-battle", "-1 T", "Chest wound"), ("31-65", "points", "−5"), ("66", "death")]
    assert enter(secretary, *rows, dice="D66", purpose="injury").saved
    version = current_catalogue().price_version
    assert secretary.edit("rolltable", KEY).save().saved
    assert current_catalogue().price_version == version


@pytest.mark.parametrize(
    ("rows", "told"),
    [
        ([("2-6", "power"), ("8-12", "power")], "No result covers 7."),
        ([("2-7", "power"), ("7-12", "power")], "More than one result covers 7."),
        ([("2-12", "raise", "Luck")], 'Line 1: "Luck" is not one of WS'),
        ([("2-12", "raise", "Sv")], 'Line 1: "Sv" is not one of'),
        ([("2-12", "points", "lots")], "Line 1: give its points"),
        ([("12-2", "power")], "its range runs backwards"),
        ([("some", "power")], "Line 1: give a roll"),
        ([("2-12", "")], "Line 1: choose what it does"),
        ([("2-12", "death")], "but not death"),
        ([], "Fill in a line"),
    ],
)
def test_a_faulty_table_is_refused_with_what_was_typed(secretary, rows, told):
    page = enter(secretary, *rows)
    assert told in page.text
    assert lines(*rows).items() <= page.values.items()
    assert not current_catalogue().entries.roll_tables


def test_two_tables_cannot_be_rolled_for_the_same_thing(secretary):
    publish_table("advance", "D6", (1, 6, "power"), role=["leader", "upgraded"])
    assert "is rolled for the same thing" in enter(secretary, ("2-12", "power"), role=["leader"]).text
    assert enter(secretary, ("2-12", "power"), role=["pack"]).saved


def test_the_reference_says_which_tables_are_missing_and_no_page_claims_more(secretary, client):
    assert "no advance, injury or earnings table" in client.get("/rules/tables/").text
    publish_table("advance", "D6", (1, 6, "power"))
    assert "no injury or earnings table" in client.get("/rules/tables/").text
    publish_table("injury", "D6", (1, 6, "death"))
    publish_table("earnings", "D6", (1, 6, "points", {"points": 5}))
    assert "Gain 5 points" in client.get("/rules/tables/").text
    for page in ("tables/", "rulings/", "glossary/", "lists/sb.iron-warriors/"):
        text = " ".join(client.get(f"/rules/{page}").text.split())
        assert [
            words for words in ("we lack", "lacks both", "tables are missing", "has no advance") if words in text
        ] == []


def test_no_table_is_shipped(shipped_catalogue):
    assert not shipped_catalogue.entries.roll_tables
