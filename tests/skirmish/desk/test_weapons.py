"""Weapon profiles at the desk, and both kinds of profile in its spreadsheets."""

import csv
import io
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import load_workbook

from rules.engine.prices import SourcedValue
from rules.pricing import spreadsheets, versions
from rules.pricing.draft import Draft, publish
from rules.pricing.file_changes import changes_in_file
from rules.store import current_catalogue
from tests.pricing import RAPTOR, RAPTOR_PROFILE

URL = "/prices/weapons/"


@pytest.fixture
def gun(db):
    """The key of the figure of a Kill Team weapon."""
    return next(f"weapon:{key}" for key, weapon in current_catalogue().entries.weapons.items() if "DMG" in weapon.stats)


def type_over(admin, key, **cells):
    row = next(row for row in admin.get(URL, {"q": key}).context["rows"] if row.key == key)
    fields = {f"cell/{key}/{column}": text for column, text in (row.cells | cells).items()}
    return admin.post(URL, fields | {f"seen/{key}": row.seen, f"origin/{key}": row.origin}, follow=True)


def weapon_of(key):
    return current_catalogue().entries.weapons[key.removeprefix("weapon:")]


def test_a_weapon_is_edited_in_the_draft_and_published_with_its_date(admin, gun):
    old = weapon_of(gun)
    type_over(admin, gun, ATK="9", Rules="Lethal 5+,  Ceaseless")
    assert weapon_of(gun) == old
    preview = admin.get("/prices/preview/")
    assert "ATK 9" in preview.text
    admin.post("/prices/preview/", {"seen": preview.context["seen"], "note": "Winter balance", "as_of": "2027-01"})
    new = weapon_of(gun)
    assert (new.stats["ATK"], new.rules, new.origin) == (9, ("Lethal 5+", "Ceaseless"), "house")
    books = current_catalogue().entries.books
    assert (books[new.book].as_of, books["sb"].as_of) == ("2027-01", "")


def test_a_row_saved_as_it_was_shown_drafts_nothing(admin, gun):
    type_over(admin, gun)
    assert Draft.read().size == 0


def test_a_figure_of_the_wrong_shape_is_refused(admin, gun):
    assert "Write DMG as this game" in type_over(admin, gun, DMG="45").text


def test_restoring_a_version_restores_its_weapons(admin, gun):
    old = weapon_of(gun)
    type_over(admin, gun, ATK="9")
    publish(Draft.read().seen_whole, "Up", "bob")
    admin.post("/prices/versions/1/restore/")
    publish(Draft.read().seen_whole, "Back", "bob")
    assert weapon_of(gun) == old


def edited_workbook(edits):
    """The exported workbook, with these values typed into the rows that have these keys."""
    book = load_workbook(io.BytesIO(spreadsheets.export(current_catalogue(), "xlsx")))
    for sheet in book:
        header = [cell.value for cell in sheet[1]]
        for row in sheet.iter_rows(min_row=2):
            for column, value in edits.get(row[0].value, {}).items():
                row[header.index(column)].value = value
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def test_one_workbook_carries_prices_profiles_and_weapons(admin, gun):
    data = edited_workbook({RAPTOR: {"points": 31}, RAPTOR_PROFILE: {"T": 5, "origin": "book"}, gun: {"DMG": "7/8"}})
    admin.post("/prices/spreadsheets/", {"file": SimpleUploadedFile("prices.xlsx", data)})
    changes = Draft.read().changes
    assert changes.keys() == {RAPTOR, RAPTOR_PROFILE, gun}
    assert (changes[RAPTOR_PROFILE].value["T"], changes[RAPTOR_PROFILE].origin) == (5, "book")
    assert (changes[gun].value["stats"]["DMG"], changes[gun].origin) == ("7/8", "house")


@pytest.mark.slow
def test_every_export_of_every_team_reads_back_as_no_change(shipped_catalogue):
    files = [spreadsheets.export_profiles(shipped_catalogue, what) for what in spreadsheets.PROFILE_LINES]
    for data in (*files, spreadsheets.export(shipped_catalogue, "xlsx")):
        assert changes_in_file(data, shipped_catalogue) == ({}, set())


def test_an_old_file_undoes_nothing_and_asks_where_both_changed(gun):
    untouched, edited = edited_workbook({}), edited_workbook({gun: {"ATK": 2}})
    now = Draft.read().published[gun].value
    versions.publish({gun: SourcedValue(now | {"rules": ["Brutal"]}, "house")}, "Meanwhile")
    assert changes_in_file(untouched, current_catalogue()) == ({}, set())
    assert changes_in_file(edited, current_catalogue())[1] == {gun}


def test_a_file_needs_only_the_columns_that_change(gun):
    changes, _ = changes_in_file(f"Key;atk\n{gun};8,0\n".encode(), current_catalogue())
    assert changes[gun].value == {"stats": weapon_of(gun).stats | {"ATK": 8}, "rules": list(weapon_of(gun).rules)}


def test_the_csv_of_prices_keeps_its_released_columns(db):
    header = next(csv.reader(io.StringIO(spreadsheets.export(current_catalogue(), "csv").decode("utf-8-sig"))))
    assert header == ["key", "name", "points", "origin", "where", "book", "exported as"]


def test_faults_in_any_sheet_are_all_named_and_nothing_is_drafted(admin, gun):
    edits = {RAPTOR: {"points": "lots"}, RAPTOR_PROFILE: {"Sv": 9}, gun: {"DMG": date(2026, 4, 5)}}
    page = admin.post("/prices/spreadsheets/", {"file": SimpleUploadedFile("prices.xlsx", edited_workbook(edits))})
    prices, profiles, weapons = page.context["faults"]
    assert prices.startswith('Sheet "Prices"')
    assert "Sv must be a save" in profiles
    assert "DMG has been turned into a date" in weapons
    assert Draft.read().size == 0
