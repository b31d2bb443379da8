import io
import json
import sys

import pytest

from skirmish import cli, installation

TYPED = "Iron Warriors\nŻółć 鉄 (Aspiring Champion): power fist\n2x Chaos Space Marines"


@pytest.fixture
def convert(db, monkeypatch):
    """Through a console that has only ASCII."""
    monkeypatch.setattr(installation, "prepare", lambda: None)

    def run(data, to, file="-", options=()):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), "ascii"))
            patch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii"))
            return cli.main(["convert", file, "--to", to, *options]), sys.stdout.buffer.getvalue()

    return run


def test_it_writes_utf8_that_converts_back(convert, tmp_path):
    (tmp_path / "list").write_text(TYPED, "utf-16")
    status, as_json = convert(b"", "json", str(tmp_path / "list"))
    assert (status, json.loads(as_json)["members"][0]["name"]) == (0, "Żółć 鉄")
    _, as_text = convert(as_json, "text")
    assert "Żółć 鉄" in as_text.decode()
    assert convert(as_text, "json") == (0, as_json)


def test_it_takes_a_list_and_tells_what_it_left_out(convert, capsys):
    status, written = convert(b"Aspiring Champion\n~~Raptor~~\nTotal: 99", "json", options=["--list", "Black Legion"])
    assert (status, json.loads(written)["list"]) == (0, "Black Legion")
    told = capsys.readouterr().err
    assert "Raptor" in told
    assert "the file says 99" in told


def test_an_illegal_roster_converts_too(convert):
    status, text = convert(b"Iron Warriors", "text")
    assert (status, b"2 problems" in text) == (0, True)


@pytest.mark.parametrize(("file", "reason"), [("-", "zzz"), ("absent.json", "Cannot read it")])
def test_what_is_unreadable_writes_only_its_reason(convert, capsys, file, reason):
    assert convert(TYPED.encode() + b" with zzz", "json", file) == (2, b"")
    assert reason in capsys.readouterr().err
