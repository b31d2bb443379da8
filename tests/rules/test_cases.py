"""Every file in tests/cases: a roster, its codes or just its verdict, and perhaps its points, size and profiles."""

import json
import re
from pathlib import Path

import pytest
import yaml

from rosters.reports import as_data
from rules.engine.judge import judge
from rules.engine.roster_file import read_roster, sample_roster
from tests.rules.judging import codes


def cases_in(path):
    text = path.read_text("utf-8")
    if path.suffix == ".json":
        return json.loads(text)
    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


CASES = [
    pytest.param(case, id=f"{path.stem}: {case['name']}")
    for path in sorted((Path(__file__).parent.parent / "cases").iterdir())
    for case in cases_in(path)
]


@pytest.mark.parametrize("case", CASES)
def test_the_judge_gives_the_expected_verdict(shipped_catalogue, case):
    sheet = judge(shipped_catalogue, read_roster(shipped_catalogue, case["roster"]))
    verdict = as_data(sheet)

    if "codes" in case:
        assert codes(sheet) == sorted(case["codes"]), verdict["problems"]
    assert verdict["legal"] == (not case["codes"] if "codes" in case else case["legal"]), verdict["problems"]
    for total in case.keys() & {"points", "models"}:
        assert verdict[total] == case[total], total
    for index, expected in case.get("profiles", {}).items():
        profile = verdict["members"][int(index)]["profile"]
        assert {stat: profile.get(stat) for stat in expected} == expected
    for problem in sheet.problems:
        assert re.search(r"\. [A-Z0-9][^{}]*\.$", problem.message), "a problem states the fault, then a way out"
        assert not re.search(r"[{}]|\bNone\b|  ", problem.message)


def test_every_list_has_a_legal_sample(shipped_catalogue):
    assert len(shipped_catalogue.armies) == 75
    for army in shipped_catalogue.armies:
        sample = sample_roster(army)
        assert sample, army.name
        assert [problem.message for problem in judge(shipped_catalogue, sample).problems] == [], army.name
