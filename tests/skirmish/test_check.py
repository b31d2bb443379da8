"""`skirmish check` and the roster file, which organisers' scripts rely on."""

import io
import json
import os
import subprocess
import sys

import pytest

from skirmish import cli, installation

MEGABYTE = 1024 * 1024


def roster(leader=None, pack=None, **fields):
    members = [
        {"model": "Aspiring Champion", **(leader or {})},
        {"model": "Chaos Space Marine", "count": 2, **(pack or {})},
    ]
    return {"list": "Iron Warriors", "members": members, **fields}


LEGAL, ILLEGAL = roster(), roster(limit=54)


def as_bytes(content):
    return content if isinstance(content, bytes) else json.dumps(content).encode()


@pytest.fixture
def run(db, monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(installation, "prepare", lambda: None)  # The test database is ready.
    monkeypatch.chdir(tmp_path)

    def run(*arguments, files=()):
        names = [f"{number}.json" for number in range(len(files))]
        for name, content in zip(names, files, strict=True):
            (tmp_path / name).write_bytes(as_bytes(content))
        return cli.main(["check", *arguments, *names]), capsys.readouterr().out

    return run


@pytest.fixture
def check(run):
    return lambda content: json.loads(run("--json", files=[content])[1])


@pytest.mark.parametrize(
    ("files", "status"), [([LEGAL, LEGAL], 0), ([ILLEGAL, LEGAL], 1), ([b"{", ILLEGAL], 2), ([LEGAL, b"{"], 2)]
)
@pytest.mark.parametrize("options", [[], ["--json"]])
def test_the_exit_status_is_that_of_the_worst_file(run, options, files, status):
    assert run(*options, files=files)[0] == status


def test_it_goes_on_after_a_bad_file_with_one_line_for_each(run):
    _, out = run("--json", "absent.json", ".", files=[b"{", ILLEGAL, LEGAL])
    lines = [json.loads(line) for line in out.splitlines()]
    assert [line["file"] for line in lines] == ["absent.json", ".", "0.json", "1.json", "2.json"]
    assert [set(line) for line in lines[:3]] == [{"file", "error"}] * 3
    assert [line["legal"] for line in lines[3:]] == [False, True]


def test_a_verdict_has_the_published_fields(check):
    verdict = check(roster({"name": "Vorx", "items": ["Power Fist"], "raises": {"WS": 1}}, limit=69))
    profile = {"WS": 5, "BS": 4, "S": 4, "T": 4, "W": 1, "I": 4, "A": 2, "Ld": 10, "Sv": "3+", "Inv": None}
    assert (verdict["legal"], verdict["points"], verdict["models"]) == (False, 70, 3)
    assert [(problem["code"], problem["member"]) for problem in verdict["problems"]] == [("points", None)]
    weapons = verdict["members"][0].pop("weapons")
    assert verdict["members"][0] == {"name": "Vorx", "points": 42, "profile": profile}
    assert {tuple(weapon) for weapon in weapons} == {("name", "mode", "class", "stats", "rules")}
    assert verdict["reminders"] == []


def test_a_dash_is_standard_input(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(as_bytes(ILLEGAL))))
    status, out = run("--json", "-")
    assert (status, json.loads(out)["file"], json.loads(out)["points"]) == (1, "-", 55)


def test_the_report_for_a_person_has_the_total_the_problems_and_no_control_codes(run):
    _, out = run(files=[roster({"name": "Vorx\x1b[2J"}, limit=54), b"{"])
    for phrase in ("0.json: illegal", "55 of 54 points", "Vorx", "1 over its limit", "1.json: unreadable"):
        assert phrase in out
    assert "\x1b" not in out


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (roster(list="Iron Wariors"), 'Did you mean "Iron Warriors"'),
        (roster(list="Chaos Marine Lists"), "no book has a list"),
        (roster({"model": "Aspirin Champion"}), 'Did you mean "Aspiring Champion"'),
        (roster({"items": ["Power Fsit"]}), 'Did you mean "Power Fist"'),
        (roster({"items": [{"item": "Chaos-Crafted Weapon", "on": "Boltgnu"}]}), 'Did you mean "Boltgun"'),
        (roster({"powers": ["Fleshcag"]}), 'Did you mean "Fleshcage"'),
        (roster({"raises": {"Luck": 1}}), '"Luck" is not a statistic'),
        (roster(colour="red"), "colour: is not a known field"),
        (roster(pack={"itmes": []}), "members[1].itmes: is not a known field"),
        ({"members": []}, "list: is missing"),
        ({"list": "Iron Warriors"}, "members: is missing"),
        (roster(members=[{}]), "members[0].model: is missing"),
        (roster(members={}), "must be a list"),
        (roster(members=["Raptor"]), "must be an object"),
        (roster(limit="250"), "limit: must be a whole number"),
        (roster(pack={"count": True}), "count: must be a whole number"),
        (roster(pack={"count": 2.5}), "count: must be a whole number"),
        (roster({"upgraded": "yes"}), "true or false"),
        (roster({"items": "Power Fist"}), "items: must be a list"),
        (roster({"items": [7]}), "must be a name"),
        (roster({"name": 7}), "name: must be text"),
        (roster({"name": "\ud800"}), "Unicode"),
        (roster({"\ud800": 1}), "Unicode"),
        (roster({"raises": {"\ud800": 1}}), "Unicode"),
        (roster({"notes": "\0"}), "NUL"),
        (roster(pack={"count": 0}), "count: must be at least 1"),
        (roster({"count": 2}), "a Leader, so its count must be 1"),
        (roster(pack={"upgraded": True}), "an Upgraded model, so its count must be 1"),
        (roster({"raises": {"WS": -1}}), "WS: must be at least 0"),
        (roster(format=2, novelty=1), "newer than format 1"),
        ([], "one JSON object"),
        (b" \n", "empty"),
        (b'{\n"list": }', "line 2"),
        (b'{"list": "A", "list": "B"}', "given twice"),
        pytest.param(b"[" * 200_000, "nested too deeply", id="deep"),
        pytest.param(b'{"limit": ' + b"9" * 5000 + b"}", "too long", id="long number"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\r", "not a text file"),
    ],
)
def test_an_unreadable_file_names_its_cause(check, content, cause):
    assert cause in check(content)["error"]


@pytest.mark.parametrize(
    ("make", "most", "cause"),
    [
        (lambda n: as_bytes(LEGAL).ljust(n), 5 * MEGABYTE, "5 MB"),
        (lambda n: roster(members=[{"model": "Raptor"}] * n), 100, "100 entries"),
        (lambda n: roster(pack={"count": n}), 100, "at most 100"),
        (lambda n: roster({"items": ["Chaos Hound"] * n}), 100, "100 entries"),
        (lambda n: roster({"skills": [{"category": "Combat", "name": "Parry"}] * n}), 100, "100 entries"),
        (lambda n: roster({"powers": ["Nullify"] * n}), 100, "100 entries"),
        (lambda n: roster({"injuries": ["Scar"] * n}), 100, "100 entries"),
        (lambda n: roster({"write_ins": [{"name": "Relic"}] * n}), 100, "100 entries"),
        (lambda n: roster(name="é" * n), 100, "100 characters"),
        (lambda n: roster({"name": "é" * n}), 100, "100 characters"),
        (lambda n: roster({"write_ins": [{"name": "é" * n}]}), 100, "100 characters"),
        (lambda n: roster({"notes": "é" * n}), 5000, "5,000 characters"),
    ],
)
def test_input_is_read_up_to_each_limit_and_no_further(check, make, most, cause):
    assert check(make(most)).get("error") is None
    assert cause in check(make(most + 1))["error"]


@pytest.mark.parametrize("name", ["emperors children", "EMPEROR\u2019S  CHILDREN", " Emperor`s\u00a0Children "])
def test_names_match_whatever_their_case_spacing_hyphens_or_apostrophes(check, name):
    items = ["powerfist", "combi bolter", {"item": "CHAOS\u2013CRAFTED weapon", "on": "Power-Fist"}]
    verdict = check(roster({"model": "aspiring-champion", "items": items, "raises": {"ws": 1}}, list=name))
    assert (verdict["legal"], verdict["points"], verdict["members"][0]["profile"]["WS"]) == (True, 88, 5)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_a_file_is_read_however_it_was_saved(check, encoding):
    text = json.dumps(roster({"name": "Zoë\u2019s"}), ensure_ascii=False, indent=1).replace("\n", "\r\n")
    assert check(text.encode(encoding))["members"][0]["name"] == "Zoë\u2019s"


@pytest.mark.process
def test_it_needs_no_set_up_and_prints_nothing_but_the_verdict(tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", "skirmish", "check", "--json", "-"],
        input=as_bytes(LEGAL),
        env={**os.environ, "SKIRMISH_DATA_DIR": str(tmp_path / "new")},
        capture_output=True,
        check=False,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert json.loads(done.stdout)["points"] == 55


def test_the_list_may_be_given_by_name(run):
    status, out = run("--list", "black legion", files=[b"Aspiring Champion\n2x Chaos Space Marine"])
    assert (status, "(Black Legion)" in out) == (0, True)
    status, out = run("--list", "Black Legoin", files=[LEGAL])
    assert (status, "Black Legion" in out) == (2, True)


def test_what_was_left_out_and_a_differing_total_are_remarks(check, tmp_path, capsys):
    assert check(LEGAL)["remarks"] == []
    struck, total = check(b"Iron Warriors\nAspiring Champion\n~~Raptor~~\nTotal: 99")["remarks"]
    assert ("Raptor" in struck, total) == (True, "Our total is 27; the file says 99.")
    cli.main(["check", "0.json"])
    assert capsys.readouterr().err == f"0.json: {struck}\n0.json: {total}\n"
