import pytest

from rules.engine.judge import judge
from rules.engine.roster_file import read_roster


def outcome(catalogue, rule, word, roster):
    sheet = judge(catalogue, read_roster(catalogue, roster))
    if any(problem.rule == rule for problem in sheet.problems):
        return "problem"
    return "reminder" if any(word in reminder.message for reminder in sheet.reminders) else "nothing"


@pytest.mark.parametrize(
    ("equipment", "expected"),
    [
        ([], "nothing"),
        (["Explosive Grenades"], "reminder"),
        (["Explosive Grenades", "Frag and Krak"], "nothing"),
        (["Explosive Grenades", "Two Frags", "Two Kraks"], "problem"),
        (["Two Frags"], "problem"),
    ],
)
def test_a_team_with_grenades_records_which_two(catalogue, equipment, expected):
    roster = {"list": "Wyrmblade", "members": [], "equipment": equipment}
    assert outcome(catalogue, "explosive-pair", "Explosive", roster) == expected


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        ([], "nothing"),
        (["Mark of Tzeentch"], "reminder"),
        (["Mark of Tzeentch", "General Discipline"], "nothing"),
        (["Mark of Tzeentch", "General Discipline", "Undivided Discipline"], "problem"),
        (["General Discipline"], "problem"),
    ],
)
def test_a_psyker_of_tzeentch_records_a_second_discipline(catalogue, items, expected):
    roster = {"list": "Thousand Sons", "members": [{"model": "Aspiring Champion", "items": items}]}
    assert outcome(catalogue, "second-discipline", "discipline", roster) == expected
