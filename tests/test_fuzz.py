"""Each reader ends in a result or in its own refusal, whatever has been done to a good file.

The roster formats have theirs in rosters/formats/test_refusals.py.
"""

import io
import json
import random
import zipfile
from urllib.parse import parse_qsl

import pytest
from openpyxl import Workbook
from PIL import Image

from rosters import edits, formats
from rosters.games.marks import read_sending
from rosters.looks.encoding import encode
from rules.engine.errors import RefusedError
from rules.engine.judge import judge
from rules.engine.odds.shooting import odds_of
from rules.engine.roster_file import UnreadableError, read_roster
from rules.loading.files import BookError
from rules.loading.skill_rows import rows_in
from rules.loading.uploads import changes_in_book
from rules.pricing import spreadsheets
from rules.pricing.file_changes import changes_in_file
from rules.pricing.spreadsheets import SpreadsheetError
from skirmish.commands import odds
from skirmish.installation import SetupError
from tests.mangling import mangled
from tests.rosters.formats.exports import FORMS, zipped
from tests.supplements import CLUB_EXTRAS
from tests.twelve import twelve_members

pytestmark = pytest.mark.slow

SKILLS = 'Category,Name,Text\nCombat,Parry,"Block one blow, once."\nStrength,Heave,+1 S\n'
ROLL_TABLE = """roll_tables:
  - {name: Gains, purpose: advance, dice: D6, results: [{low: 1, high: 6, effect: raise, of: [WS]}]}
"""
MARKS = {"after": 0, "writer": "a1", "marks": {"tallies": {"vp": 3}, "secret": {"op": "Loot"}, "pieces": [{"w": 7}]}}
ATTACK = {
    "weapon": {"attacks": 4, "hit": 3, "damage": 3, "critical": 4, "rules": ["Lethal 5+", "Piercing 1"]},
    "target": {"save": 4, "wounds": 8, "cover": True},
}
EDITS = [
    "op=buy&member=m1&item=sb.bolt-pistol",
    "op=resize&member=m3&by=1",
    "op=write-in&member=m1&name=Relic&points=5&text=Old&profile.WS=1",
    "op=enlist&model=sb.raptor&count=2",
    "op=raise&member=m1&stat=WS&by=1",
    "op=limit&limit=300",
]


def fuzz(read, seeds, refusal, runs=300):
    """The seeds must be read whole, and the damage must get some refused."""
    dice, refused = random.Random(1), 0
    for seed in seeds:
        read(seed)
    for _ in range(runs):
        try:
            read(mangled(dice.choice(seeds), dice))
        except refusal:
            refused += 1
    assert refused


def first_rows(data):
    return b"".join(data.splitlines(keepends=True)[:4])


def test_prices_and_profiles_as_csv(catalogue):
    files = [spreadsheets.export_profiles(catalogue, what) for what in ("profiles", "weapons")]
    files.append(spreadsheets.export(catalogue, "csv"))

    fuzz(lambda data: changes_in_file(data, catalogue), [first_rows(data) for data in files], SpreadsheetError)


def test_a_workbook_and_the_sheet_inside_it(catalogue):
    workbook, file, name = Workbook(), io.BytesIO(), "xl/worksheets/sheet1.xml"
    for row in (("key", "points"), ("sb.raptor", 30)):
        workbook.active.append(row)
    workbook.save(file)
    with zipfile.ZipFile(file) as archive:
        parts = {part: archive.read(part) for part in archive.namelist()}

    def read_with_sheet(sheet):
        changed = io.BytesIO()
        with zipfile.ZipFile(changed, "w") as archive:
            for part, content in (parts | {name: sheet}).items():
                archive.writestr(part, content)
        changes_in_file(changed.getvalue(), catalogue)

    fuzz(read_with_sheet, [parts[name]], SpreadsheetError, runs=100)
    fuzz(lambda data: changes_in_file(data, catalogue), [file.getvalue()], SpreadsheetError, runs=100)


def test_skills():
    fuzz(lambda data: rows_in(data, ("Combat", "Strength")), [SKILLS.encode()], SpreadsheetError)


def test_a_book(catalogue):
    def read(data):
        changes_in_book(catalogue.entries, "book.yaml", data.decode(errors="replace"))

    fuzz(read, [(CLUB_EXTRAS + ROLL_TABLE).encode()], BookError, runs=200)


def test_an_archive_of_rosters(catalogue):
    seeds = [zipped(json.dumps(twelve_members()).encode(), *list(FORMS.values())[:1])]

    fuzz(lambda data: formats.read_contents(catalogue, data), seeds, UnreadableError)


def test_an_edit(catalogue):
    roster = read_roster(catalogue, twelve_members())

    def read(data):
        edit = edits.parse(dict(parse_qsl(data.decode(errors="replace"), keep_blank_values=True)))
        judge(catalogue, edit.applied_to(roster, catalogue.army(roster.army_list)))

    fuzz(read, [edit.encode() for edit in EDITS], RefusedError, runs=1000)


def test_a_games_marks():
    fuzz(read_sending, [json.dumps(MARKS).encode()], RefusedError, runs=1000)


def test_attacks_for_the_odds(tmp_path):
    def read(data):
        (tmp_path / "attacks.json").write_bytes(data)
        for attack in odds._read_attacks(str(tmp_path / "attacks.json")):
            odds_of(attack)

    fuzz(read, [json.dumps([ATTACK]).encode()], SetupError, runs=500)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo(kind):
    file = io.BytesIO()
    Image.linear_gradient("L").resize((24, 16)).convert("RGB").save(file, kind)

    fuzz(encode, [file.getvalue()], RefusedError)
