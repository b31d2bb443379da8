import csv
import io
import zipfile
from dataclasses import replace
from datetime import date

import pytest
from openpyxl import Workbook, load_workbook

from rules.cells import csv_bytes
from rules.engine.catalogue import Catalogue
from rules.engine.prices import SourcedValue, price_lines, with_figures
from rules.pricing.spreadsheets import LARGEST_FILE, SpreadsheetError, export, read

GUN = "sb.chaos.combi-bolter"  # 3 points, from the book
BLADE = "sb.tzeentch.warp-blade"


def workbook(*sheets):
    book, file = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def archive(content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("[Content_Types].xml", content)
    return file.getvalue()


def csv_rows(data, **options):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig")), **options))


def faults(data, catalogue):
    with pytest.raises(SpreadsheetError) as caught:
        read(data.encode() if isinstance(data, str) else data, catalogue)
    return caught.value.faults


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_an_export_reads_back_as_every_price(catalogue, kind):
    expected = {key: (line.points, line.origin) for key, line in price_lines(catalogue).items()}
    assert read(export(catalogue, kind), catalogue) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_file_reads_the_same_however_it_was_saved(catalogue, encoding, separator):
    rows = [["Précis, of; prices"], [], ["Points ", "Name", "KEY"], ["15,0", "Épée", GUN], ["", "", ""], [0, "", BLADE]]
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(rows)
    assert read(file.getvalue().encode(encoding), catalogue) == {GUN: (15, None), BLADE: (0, None)}


@pytest.mark.parametrize("text", ["15", "15 pts", "15pts.", "15\xa0Points", "15.0", '"15,00"', "15,0", "'15", " +15 "])
def test_a_price_may_be_spelled_as_people_do(catalogue, text):
    assert read(f"key,points\n{GUN.upper()},{text}".encode(), catalogue) == {GUN: (15, None)}


@pytest.mark.parametrize("text", ["3.2E+01", "3,2E+01", "3.200e1", "320E-01"])
def test_a_price_may_be_in_scientific_format(catalogue, text):
    assert read(f"key,points\n{GUN},{text}".encode(), catalogue) == {GUN: (32, None)}
    assert read(workbook([["key", "points"], [GUN, text]]), catalogue) == {GUN: (32, None)}


def test_spaced_thousands_and_loosely_typed_words_are_understood(catalogue):
    assert read(f"Key:;Points;Origin\n{GUN};1\xa0200;\uff23odex.".encode(), catalogue) == {GUN: (1200, "codex")}


def test_a_workbook_may_have_notes_a_title_and_several_sheets_of_prices(catalogue):
    data = workbook([["Notes"]], [["Title"], [], [None, "Key", "Points"], [None, GUN, 100 * 1.1]],
                    [["points", "key"], ["7 pts", BLADE]])  # fmt: skip
    assert read(data, catalogue) == {GUN: (110, None), BLADE: (7, None)}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "blank"), ("-5", "negative"), ("15.5", "whole"), ("15,5", "whole"), ("1.000", "thousands"),
        ("3.25E+01", "whole"), ("1.2345E+01", "whole"), ("-3E+01", "negative"), ("1E+99", "more than"),
        ("lots", "not a number"), ("NaN", "not a number"), ("9" * 5000, "more than"),
    ],
    ids=lambda value: value[:10],
)  # fmt: skip
def test_a_bad_price_is_reported_by_row_and_column(catalogue, text, cause):
    [fault] = faults(f"Title\n\nkey,points\n{BLADE},4\n{GUN},{text}\n", catalogue)
    assert fault.startswith("Row 5, column B (points): ")
    assert cause in fault


@pytest.mark.parametrize("value", [True, date(2024, 5, 1), "=1+1", 2.5])
def test_a_workbook_cell_that_holds_no_whole_number_is_reported(catalogue, value):
    [fault] = faults(workbook([[], ["key", "points"], [GUN, value]]), catalogue)
    assert fault.startswith("Row 3, column B (points): ")


def test_every_fault_is_reported_at_once(catalogue):
    text = f"key,points,origin\nnothing,1\n,2\n{GUN},3\n{GUN},3\n{GUN},4\n{BLADE},5,rumour"
    assert faults(text, catalogue) == [
        'Row 2, column A (key): no price has the key "nothing".',
        "Row 3, column A (key): the key is blank.",
        f"Row 6, column B (points): {GUN} costs 4 here, but 3 in row 4.",
        'Row 7, column C (origin): "rumour" is not book, codex or house.',
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "No row names"),
        (b"key,cost\na,1", "No row names"),
        (b"key,points\n", "no prices"),
        (b"key,points,Points\na,1,2", "same heading"),
        (f'key,points,name\n{GUN},4,"Gun\n{BLADE},9,Blade', "Row 2: a cell is too long, or its quotation mark"),
        (b'key,points\na,"' + b"x" * 200_000, "Row 2: a cell is too long"),
        (b"\xd0\xcf\x11\xe0\0\0\x81", "neither a CSV"),
        (b"PK\x03\x04 cut short", "damaged"),
        (archive('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'), "damaged"),
        (archive(b" " * 11_000_000), "unpacks to more"),
        (b" " * (LARGEST_FILE + 1), "larger than"),
        (b"key,points" + b"\n" * 30_000, "rows"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "file",
)
def test_an_unusable_file_is_refused_with_its_cause(catalogue, data, cause):
    [fault] = faults(data, catalogue)
    assert cause in fault


@pytest.mark.parametrize(
    ("cells", "price"), [("3,book", (3, "book")), ("4,book", (4, None)), ("4,Codex", (4, "codex")), ("4,", (4, None))]
)
def test_edited_points_do_not_inherit_the_old_origin(catalogue, cells, price):
    assert read(f"key,points,origin\n{GUN},{cells}".encode(), catalogue) == {GUN: price}


def test_importing_an_edited_export_a_second_time_does_not_claim_the_book(catalogue):
    rows = [[*row[:2], 4, *row[3:]] if row[0] == GUN else row for row in csv_rows(export(catalogue, "csv"))]
    assert read(csv_bytes(rows), with_figures(catalogue, {GUN: SourcedValue(4, "house")}))[GUN] == (4, None)


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(1)", " =1", "\t=1", "a;=1+1", "a\n=1", 'a;"=1'])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_text_in_a_csv_file_never_starts_a_formula(text, separator):
    cells = [cell for row in csv_rows(csv_bytes([["first", text]]), delimiter=separator) for cell in row]
    assert not any(cell.lstrip().startswith(("=", "+", "-", "@")) for cell in cells)


def test_numbers_and_plain_text_are_written_as_they_are():
    assert csv_rows(csv_bytes([[-5, "Combi-Bolter", None]])) == [["-5", "Combi-Bolter", ""]]


def test_a_name_is_exported_as_text(catalogue):
    item = catalogue.entries.items[catalogue.entries.offers[GUN].item]
    items = catalogue.entries.items | {item.key: item.model_copy(update={"name": "=1+1\x07"})}
    renamed = Catalogue(replace(catalogue.entries, items=items))
    [name] = [row[1] for row in load_workbook(io.BytesIO(export(renamed, "xlsx"))).active if row[0].value == GUN]
    assert (name.value, name.data_type) == ("=1+1\ufffd", "s")
    assert [row[1] for row in csv_rows(export(renamed, "csv")) if row[0] == GUN] == ["'=1+1\ufffd"]
