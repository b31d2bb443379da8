"""Books go from YAML into the database whole, or not at all."""

from pathlib import Path

import pytest

from rules import store
from rules.engine.judge import judge
from rules.engine.roster_file import read_roster, sample_roster
from rules.loading import BookError, LoadReport, load_books, load_shipped_books
from rules.models import TABLES
from tests.rules.judging import codes, member
from tests.rules.test_cases import CASES

pytestmark = pytest.mark.django_db

FILES = {
    "book.yaml": """
book:
  key: duel
  name: Duels
  game: Duels
  stats: [{name: Skill, title: Skill}]
  classes: [{name: gear, title: Gear}]
""",
    "gear.yaml": """
items:
  - {name: Cloak, class: gear}
  - {name: Sabre, class: gear}
armouries:
  - name: Outfitter
    access: options
    buyers: [Duellist]
    origin: book
    offers:
      - {item: Cloak, points: 2}
      - {item: Sabre, points: 5}
""",
    "lists.yaml": """
models:
  - {name: Duellist, points: 10, origin: book, profile: {Skill: 3}, profile_origin: book}
lists:
  - {name: Duellists, models: [Duellist]}
""",
}


@pytest.fixture
def book(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    load_books([tmp_path])
    return tmp_path


def rewrite(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def everything():
    return {table: store.read_rows(table) for table in TABLES}


def duellist_with(item):
    return read_roster(store.current_catalogue(), {"list": "Duellists", "members": [member("Duellist", item)]})


def verdict(roster):
    return judge(store.current_catalogue(), roster)


@pytest.mark.parametrize(
    ("file", "old", "new", "phrases"),
    [
        ("gear.yaml", "points: 5", "points: five", ['"Sabre"', "points", "whole number"]),
        ("gear.yaml", "points: 5", "points: -5", ['"Sabre"', "at least 0"]),
        ("gear.yaml", "points: 5", "pionts: 5", ['"Sabre"', "pionts", "not a known field"]),
        ("gear.yaml", ", points: 5", "", ['"Sabre"', "needs a price"]),
        ("gear.yaml", "points: 5", "points: 5, points: 6", ["line 12", "twice"]),
        ("gear.yaml", "item: Sabre", "item: Saber", ['"Saber"', 'Did you mean "Sabre"']),
        ("gear.yaml", "name: Sabre", "name: Cloak", ['"Cloak"', "is taken"]),
        ("gear.yaml", "Sabre, class: gear", "Sabre, class: sword", ['"Sabre"', "class must be gear"]),
        ("gear.yaml", "    origin: book\n", "", ['"Sabre"', "needs an origin"]),
        ("gear.yaml", "items:", "itmes:", ['"itmes"', 'Did you mean "items"']),
        ("gear.yaml", "[Duellist]", "[Duellist", ["line"]),
        ("lists.yaml", "{Skill: 3}", "{Luck: 3}", ['"Duellist"', '"Luck"']),
        ("lists.yaml", "name: Duellists,", "name: Duellists, extends: Duellists,", ['"Duellists"', "circle"]),
        ("lists.yaml", "[Duellist]", "[Duellist], sample: {members: [{model: X}]}", ['"Duellists"', "sample"]),
        ("book.yaml", "  game: Duels\n", "", ["game", "is missing"]),
    ],
)
def test_a_bad_fixture_gives_its_file_and_entry_and_changes_nothing(book, file, old, new, phrases):
    before = store.current_catalogue()
    rewrite(book / "lists.yaml", "points: 10", "points: 11")
    rewrite(book / file, old, new)

    with pytest.raises(BookError) as caught:
        load_books([book])

    assert [phrase for phrase in (file, *phrases) if phrase not in str(caught.value)] == [], caught.value
    assert store.current_catalogue() is before
    assert store.read_rows("models")["duel.duellist"]["points"] == 10


def test_a_book_that_clashes_with_an_installed_one_is_rolled_back(book):
    before = everything()
    rewrite(book / "lists.yaml", "name: Duellists", "name: Iron Warriors")
    with pytest.raises(BookError, match="Another list is called Iron Warriors"):
        load_books([book])
    assert everything() == before


def test_loading_twice_changes_nothing(book, settings):
    before = everything()
    shipped = [folder for folder in Path(settings.FIXTURES_DIR).iterdir() if folder.is_dir()]
    assert load_books([book, *shipped]) == LoadReport()
    assert everything() == before


def test_unchanged_shipped_books_are_not_read_again(django_assert_num_queries):
    with django_assert_num_queries(1):
        assert load_shipped_books() == LoadReport()


@pytest.mark.slow
def test_the_database_gives_the_same_sheets_as_the_files(every_team, shipped_catalogue):
    stored, catalogue = every_team, shipped_catalogue
    assert [army.key for army in stored.armies] == [army.key for army in catalogue.armies]
    samples = [sample_roster(army) for army in catalogue.armies]
    for roster in samples + [read_roster(catalogue, case.values[0]["roster"]) for case in CASES]:
        assert judge(stored, roster) == judge(catalogue, roster)


def test_a_new_price_reaches_a_saved_roster(book):
    saved = duellist_with("Sabre")
    rewrite(book / "gear.yaml", "points: 5", "points: 7")
    assert load_books([book]) == LoadReport(updated=1)
    assert verdict(saved).points == 17


def test_a_removed_item_is_retired_and_stays_on_a_saved_roster_as_a_problem(book):
    saved = duellist_with("Sabre")
    rewrite(book / "gear.yaml", "  - {name: Sabre, class: gear}\n", "")
    rewrite(book / "gear.yaml", "      - {item: Sabre, points: 5}\n", "")
    load_books([book])

    sheet = verdict(saved)
    assert store.current_catalogue().entries.items["duel.sabre"].retired
    assert (codes(sheet), sheet.points) == (["not-offered"], 10)
    assert [(line.name, line.state) for line in sheet.cards[0].lines] == [("Sabre", "not-offered")]

    (book / "gear.yaml").write_text(FILES["gear.yaml"])
    load_books([book])
    assert (codes(verdict(saved)), verdict(saved).points) == ([], 15)


def test_a_removed_model_stays_on_a_saved_roster_as_a_problem(book):
    saved = duellist_with("Sabre")
    for name in ("gear.yaml", "lists.yaml"):
        rewrite(book / name, "[Duellist]", "[Fencer]")
    rewrite(book / "lists.yaml", "name: Duellist,", "name: Fencer,")
    load_books([book])
    assert (codes(verdict(saved)), verdict(saved).cards[0].name) == (["not-offered"], "Duellist")


def test_a_rename_with_its_key_and_an_alias_keeps_saved_rosters_and_old_files(book):
    saved = duellist_with("Sabre")
    rewrite(book / "gear.yaml", "name: Sabre", "name: Rapier, key: sabre, aliases: [Sabre]")
    rewrite(book / "gear.yaml", "item: Sabre", "item: Rapier")
    load_books([book])

    sheet = verdict(saved)
    assert (codes(sheet), sheet.points, [line.name for line in sheet.cards[0].bought]) == ([], 15, ["Rapier"])
    assert duellist_with("Sabre") == duellist_with("Rapier") == saved
