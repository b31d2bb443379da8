import json

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from jsonschema import Draft202012Validator

from rosters import formats
from rosters.formats.writing import as_json
from rules.engine.roster_file import read_roster, sample_roster
from skirmish import cli, installation
from tests.rosters.importing import CLEAN, HEADLESS, as_upload
from tests.rules.test_cases import CASES

pytestmark = pytest.mark.django_db


@pytest.fixture
def script():
    return Client(enforce_csrf_checks=True)


@pytest.mark.parametrize(("text", "status"), [(CLEAN, 200), ("Iron Warriors", 200), (CLEAN + ", zzz", 400), ("{", 400)])
def test_it_answers_as_the_command_does(script, tmp_path, monkeypatch, capsys, text, status):
    monkeypatch.setattr(installation, "prepare", lambda: None)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text(text)
    cli.main(["check", "--json", "a.txt"])
    response = script.post("/api/check", as_upload(text.encode(), "a.txt"))
    assert (response.status_code, response.json()) == (status, json.loads(capsys.readouterr().out))


@pytest.mark.parametrize("path", ["/api/check", "/api/check/"])
@pytest.mark.parametrize("content_type", ["application/json", "application/x-www-form-urlencoded", ""])
def test_the_body_is_the_file_whatever_its_type_and_nothing_is_stored(script, path, content_type):
    with CaptureQueriesContext(connection) as queries:
        response = script.generic("POST", path, CLEAN.encode("utf-16"), content_type)
    assert (response.json()["file"], response.json()["legal"]) == ("-", True)
    writes = [query["sql"] for query in queries if query["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]
    assert all("rosters_usage" in write for write in writes)  # the throttle's count
    assert not response.cookies


@pytest.mark.parametrize(("name", "status"), [("sb.iron-warriors", 200), ("Iron+Warriors", 200), ("nobody", 400)])
def test_the_address_may_give_the_list(script, name, status):
    assert script.post(f"/api/check?list={name}", HEADLESS, "text/plain").status_code == status


def test_a_form_without_one_file_is_refused_in_json(script):
    broken = script.generic("POST", "/api/check", b"x", "multipart/form-data")
    for response in (
        broken,
        script.post("/api/check", {"other": "x"}),
        script.post("/api/check", {"file": [CLEAN] * 2}),
    ):
        assert (response.status_code, set(response.json())) == (400, {"file", "error"})
    assert script.post("/api/check", {"file": CLEAN}).json()["legal"]


@pytest.mark.parametrize(("extra", "status"), [(0, 200), (1, 413), (formats.LARGEST_FILE, 413)])
def test_the_limit_is_five_megabytes(script, extra, status):
    data = b'{"list": "Iron Warriors", "members": []}'.ljust(formats.LARGEST_FILE + extra)
    for response in (script.post("/api/check", data, "text/plain"), script.post("/api/check", as_upload(data))):
        assert response.status_code == status
        assert ("error" in response.json()) == (status == 413)


@pytest.fixture
def schema(script):
    served = script.get("/api/roster.schema.json").json()
    Draft202012Validator.check_schema(served)
    return Draft202012Validator(served)


def test_the_schema_accepts_every_case_and_export(schema, shipped_catalogue):
    catalogue = shipped_catalogue
    files = [case.values[0]["roster"] for case in CASES]
    rosters = [*(read_roster(catalogue, file) for file in files), *map(sample_roster, catalogue.armies)]
    for file in [*files, *(json.loads(as_json(catalogue, roster)) for roster in rosters)]:
        schema.validate(file)


@pytest.mark.parametrize(
    "fault", [{"items": [3]}, {"items": [{"on": "x"}]}, {"count": 0}, {"name": "x" * 101}, {"x": 1}]
)
def test_the_schema_refuses_a_faulty_member(schema, fault):
    member = {"model": "Raptor", "items": ["Flamer", {"item": "Flamer"}]}
    assert schema.is_valid({"list": "Night Lords", "members": [member]})
    assert not schema.is_valid({"list": "Night Lords", "members": [member | fault]})
