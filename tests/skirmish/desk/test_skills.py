import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from rules.loading.skill_rows import rows_in
from rules.pricing.spreadsheets import SpreadsheetError
from rules.store import current_catalogue
from tests.factories import SavedRosterFactory
from tests.skirmish.desk.proposing import accept

URL = "/prices/skills/import/"
CATEGORIES = ("Combat", "Shooting", "Strength", "Agility", "Intelligence")
SKILLS = [("Combat", "Parry", "Block one blow, once."), ("Combat", "Riposté", ""), ("Agility", "Leap", "Jump 3 more.")]


def workbook(rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        "Combat\tParry\tBlock one blow, once.\nCombat\tRiposté\nAgility\tLeap\tJump 3 more.",
        "combat, Parry, Block one blow, once.\r\n\r\nCombat, Riposté\r\nAgility Skills, Leap, Jump 3 more.\r\n",
        "Our skills\n\nName;Text;Category\n"
        'Parry;"Block one blow, once.";Combat\nRiposté;;Combat\nLeap;Jump 3 more.;Agility',
        "category,name,text\nCombat,,\n,Parry,Block one blow, once.\n,Riposté,\nAgility,Leap,Jump 3 more.".encode(
            "cp1252"
        ),
        "Category\tSkill\tEffect\nCombat\tParry\tBlock one blow, once.\n"
        "\tRiposté\t\nAgility\tLeap\tJump 3 more.".encode("utf-16"),
        workbook([("Skills",), (), ("Category", "Name", "Text", "Page"), *[(*skill, 12) for skill in SKILLS]]),
        workbook(SKILLS + SKILLS),
    ],
    ids=["tabs", "commas", "other order", "headings", "merged cells", "workbook", "bare workbook"],
)
def test_rows_are_read_as_people_write_them(data):
    assert rows_in(data, CATEGORIES) == SKILLS


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Combat,Parry\nAgilty,Leap", 'Row 2: the category "Agilty" is not Combat, Shooting'),
        ("Agilty,Leap\nCombat,Parry", 'Row 1: the category "Agilty"'),
        ("Combat,Parry\nCombat,,Some text", "Row 2: the name is blank."),
        ("Combat,Parry\nAgility,parry", "Row 2: parry is in an earlier row too"),
        ("Combat,Parry\nand a stray line", "Row 2"),
        (f"Combat,{'x' * 101}", "a name may have 100 characters"),
        ("Just some words", "No skills were found."),
        ("\n".join(f"Combat,Skill {number}" for number in range(501)), "A game may have 500 skills"),
    ],
    ids=lambda text: text[:20],
)
def test_a_faulty_row_is_named(text, told):
    with pytest.raises(SpreadsheetError, match=told):
        rows_in(text, CATEGORIES)


def test_skills_are_previewed_and_then_offered_to_players(admin, user):
    file = SimpleUploadedFile("skills.xlsx", workbook([*SKILLS, ("Strength", "'Ard", "<b>2</b>")]))
    preview = admin.post(URL, {"book": "sb", "origin": "book", "file": file})
    assert "Block one blow, once." in preview.text
    assert "sb.local-parry" not in current_catalogue().entries.skills
    accept(admin, preview)
    skills = current_catalogue().entries.skills
    assert (skills["sb.local-parry"].category, skills["sb.local-parry"].origin) == ("Combat", "book")
    assert (skills["sb.local-ard"].name, skills["sb.local-ard"].text) == ("'Ard", "<b>2</b>")

    saved = SavedRosterFactory(owner=user)
    admin.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    panel = admin.get(f"/rosters/{saved.id}/?open=m1&tab=skills").text
    assert "Riposté" in panel
    assert "we lack" not in panel.replace("item or power that we lack", "")


def test_a_second_import_updates_and_never_duplicates(admin):
    accept(admin, admin.post(URL, {"book": "sb", "origin": "house", "rows": "Combat,Parry,Old\nCombat,Feint,Same"}))
    count = len(current_catalogue().entries.skills)
    preview = admin.post(URL, {"book": "sb", "origin": "house", "rows": "Agility,PARRY,New\nCombat,Feint,Same"})
    assert preview.context["unchanged"] == 1
    accept(admin, preview)
    skills = current_catalogue().entries.skills
    assert (len(skills), skills["sb.local-parry"].text, skills["sb.local-parry"].category) == (count, "New", "Agility")


def test_a_refused_paste_is_kept_to_correct(admin):
    page = admin.post(URL, {"book": "sb", "origin": "house", "rows": "Combat,Parry\nMagic,Zap"})
    assert (page.status_code, "Magic,Zap" in page.text, "Row 2" in page.text) == (422, True, True)
