"""Input past a limit is refused for about the cost of a small file."""

import json
import sys

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from rosters import allowances, formats
from rules.engine.roster_file import UnreadableError
from tests.processes import python
from tests.rosters.formats.bombs import BOMBS, misnamed_model, unknown_names, zipped


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces a cap on memory.")
def test_each_bomb_is_refused_under_a_cap_on_memory_and_on_processor_time(prepared):
    with python(prepared, "-m", "tests.rosters.formats.bombs") as process:
        printed, errors = process.communicate(timeout=200)

    refusals = dict(line.split(": ", 1) for line in printed.splitlines())
    assert (process.returncode, list(refusals)) == (0, list(BOMBS)), errors
    assert refusals["twenty megabytes of elements"] == "A file in the archive is larger than 5 MB."
    assert refusals["elements"].startswith("The XML has more than 100,000 elements")
    assert refusals["lists"].startswith("The JSON has more than 250,000 values")
    assert refusals["lists of unknown names"].startswith("More than 500 things fit nothing")


def test_commas_and_brackets_inside_notes_are_no_values(catalogue):
    members = [{"model": "Raptor", "notes": ',[{"' * 1250}] * 100

    roster = formats.read(catalogue, json.dumps({"list": "Iron Warriors", "members": members}).encode())

    assert len(roster.members) == 100


@pytest.mark.parametrize(("make", "files_read"), [(unknown_names, 13), (misnamed_model, 21)])
def test_an_archive_is_read_no_further_than_its_limit_on_faults(catalogue, monkeypatch, make, files_read):
    read, read_one = [], formats._Reader.read
    monkeypatch.setattr(formats._Reader, "read", lambda *given: read.append(1) or read_one(*given))

    with pytest.raises(UnreadableError, match="More than"):
        formats.read_contents(catalogue, zipped(*map(make, range(100))))

    assert len(read) <= files_read


def test_the_api_refuses_an_archive_of_several_rosters_without_reading_them(client, db, monkeypatch):
    monkeypatch.delattr(formats._Reader, "read")

    answer = client.post("/api/check", zipped(*map(unknown_names, range(3))), "application/zip")

    assert (answer.status_code, answer.json()["error"][:29]) == (400, "This archive holds 3 rosters.")


def test_previews_are_throttled_and_a_large_file_counts_as_several(client, db, monkeypatch):
    monkeypatch.setattr(allowances, "IMPORTS", allowances.Throttle("imports", 4, minutes=10))
    paste = "Iron Warriors\nAspiring Champion"
    large = SimpleUploadedFile("list.json", b'{"list": "Iron Warriors", "members": []}'.ljust(200_000))

    assert client.post(reverse("rosters:import"), {"file": large}).status_code == 200
    assert client.post(reverse("rosters:import"), {"text": paste}).status_code == 200
    refused = client.post(reverse("rosters:import"), {"text": paste})

    assert "Too many imports from your network. Try again in 10 minutes." in refused.text
    assert paste in refused.text
