"""Supplements, and books as single files."""

from pathlib import Path

import pytest

from rules import store
from rules.engine.entries import ENTRY_TYPES, Entries
from rules.engine.judge import JudgedRoster
from rules.engine.roster_file import read_roster
from rules.engine.terms import NO_TERMS, Terms
from rules.loading import BookError
from rules.loading.files import parse_text
from rules.loading.reader import read_files
from rules.loading.uploads import changes_in_book
from rules.loading.writer import book_as_yaml
from rules.store import current_catalogue
from tests.supplements import CLUB, CLUB_EXTRAS, install

LEADER = {"model": "Aspiring Champion"}
PACK = {"model": "Chaos Space Marine", "count": 3}
HULK = {"model": "Scrap Hulk"}
CLOSED = Terms(supplements=())


def sheet(*members, army="Iron Warriors", terms=NO_TERMS):
    catalogue = current_catalogue()
    return JudgedRoster.of(catalogue, read_roster(catalogue, {"list": army, "members": list(members)}), terms).sheet()


def problems(*members, **options):
    return [problem.message for problem in sheet(*members, **options).problems]


@pytest.fixture
def club(db):
    install()


def test_a_supplement_adds_models_wargear_rules_and_limits_to_the_lists_that_it_names(club):
    armed = sheet(LEADER | {"items": ["Rust Cannon"]}, PACK, HULK)
    assert (armed.legal, armed.supplements) == (True, ("Club Extras",))
    assert armed.points == sheet(LEADER, PACK).points + 49
    assert problems(LEADER, PACK, HULK | {"count": 2}) == [
        "Scrap Hulks: Iron Warriors may have 1 at most; you have 2. Drop 1."
    ]
    assert problems(LEADER, PACK, HULK, army="Night Lords") == [
        "The Night Lords list has no Scrap Hulk. Remove Scrap Hulk."
    ]
    assert "Rust Never Sleeps" in [rule.name for rule in current_catalogue().army("sb.iron-warriors").rules]
    assert sheet(LEADER, PACK).supplements == ()


def test_a_supplements_own_list_takes_what_it_extends(club):
    assert problems(LEADER | {"items": ["Power Fist"]}, PACK, HULK | {"count": 2}, army="Rust Brothers") == []


def test_what_a_closed_supplement_gave_is_a_problem_that_names_it(club):
    why = "is from Club Extras, a supplement that this campaign does not allow."
    assert problems(LEADER | {"items": ["Rust Cannon"]}, PACK, HULK, terms=CLOSED) == [
        f"Rust Cannon {why} Remove it from Aspiring Champion.",
        f"Scrap Hulk {why} Remove Scrap Hulk.",
    ]
    assert problems(LEADER, PACK, army="Rust Brothers", terms=CLOSED)[0].startswith(f"Rust Brothers {why}")
    assert problems(LEADER, PACK, HULK, terms=Terms(supplements=(CLUB,))) == []


def test_a_closed_supplement_changes_nothing_for_a_roster_that_does_not_use_it(db):
    learned = LEADER | {"items": ["Power Fist"], "skills": [{"category": "Combat", "name": "Scavenger"}]}
    before = sheet(learned, PACK)
    cheaper = "offers:\n  - {armoury: sb.chaos, item: Power Fist, points: 1}\n"
    tighter = "limits:\n  - {key: size, full_key: local-club-extras.size, list: Iron Warriors, max: 3}\n"
    install(CLUB_EXTRAS.replace("offers:\n", cheaper).replace("limits:\n", tighter))
    assert (sheet(learned, PACK).points < before.points, sheet(learned, PACK).legal) == (True, False)
    assert sheet(learned, PACK, terms=CLOSED) == before


def test_terms_that_a_campaign_stored_before_there_were_supplements_allow_none():
    assert Terms.model_validate({"label": "Winter League", "price_version": 1}).supplements == ()


def test_a_supplement_can_add_to_a_team(db):
    install("""
book: {key: local-pets, name: Pets, parent: kt, supplement: true}
origin: house
models: [{name: Cult Cat, profile: {APL: 1, Move: 8, Save: 6+, Wounds: 2}, joins: [Wyrmblade]}]
""")
    army = current_catalogue().army("kt.wyrmblade")
    assert "local-pets.cult-cat" in army.models
    assert "local-pets.cult-cat" not in [model.key for model in army.models_in_play_only]


@pytest.mark.slow
def test_every_shipped_book_reads_back_from_its_download_as_it_was(shipped_catalogue):
    entries = shipped_catalogue.entries
    for key in entries.books:
        path = Path(f"{key}.yaml")
        read = read_files(path, {path: parse_text(path, book_as_yaml(entries, key).decode(), is_upload=True)}, entries)
        assert read.books == {key: entries.books[key]}
        for table in ENTRY_TYPES.keys() - {"books"}:
            own = {name: entry for name, entry in entries.table(table).items() if entry.book == key}
            assert _unplaced(read.table(table)) == _unplaced(own), (key, table)


def _unplaced(table):
    return {key: entry.model_copy(update={"position": 0}) for key, entry in table.items()}


def changes(text):
    return changes_in_book(current_catalogue().entries, "club.yaml", text)[1]


def test_uploading_what_was_downloaded_changes_nothing(club):
    entries = current_catalogue().entries
    for key in entries.books:
        assert changes(book_as_yaml(entries, key).decode()) == Entries()


def test_an_upload_updates_its_book_and_retires_what_it_leaves_out(club):
    install(CLUB_EXTRAS.replace("points: 9", "points: 11").replace("  - {name: Scavenger", "  - {name: Tinkerer"))
    entries = store.read_entries()
    assert entries.offers[f"{CLUB}.rust-cannon"].points == 11
    assert (entries.skills[f"{CLUB}.scavenger"].retired, entries.skills[f"{CLUB}.tinkerer"].retired) == (True, False)


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("points: 40", "points: lots", 'club.yaml: models, "Scrap Hulk": points: must be a whole number.'),
        ("item: Rust Cannon", "item: Rust Canon", 'offers, "Rust Canon": "Rust Canon" is not among'),
        ("parent: sb", "parent: necromunda", 'Its parent "necromunda" is not the key of a game.'),
        ("name: Rust Brothers", "name: Wyrmblade", "Another list is called Wyrmblade."),
        (f"key: {CLUB}, ", "key: sb, ", "Its parent"),
        (f"key: {CLUB}, ", "key: roc, ", "another kind of book"),
        ("{name: Scavenger,", "{name: Scavenger, full_key: sb.psychic-training,", "belongs to Skirmish Battles"),
        ("supplement: true", "supplement: true, key_prefix: rust", "key_prefix"),
        ("book: {", "cover: {", "no `book:` section"),
        ("items:", "items: [", "club.yaml, line"),
        ("text: It flakes.", "text: &a It flakes.\n    mends: *a", "not as an alias"),
        ("It flakes.", "[" * 500 + "]" * 500, "nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_reported_by_entry(db, old, new, told):
    with pytest.raises(BookError) as refusal:
        changes(CLUB_EXTRAS.replace(old, new))
    assert told in str(refusal.value)
