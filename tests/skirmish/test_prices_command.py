"""`skirmish prices export` and `skirmish prices import`."""

from pathlib import Path

import pytest

from rules.engine.prices import SourcedValue
from rules.models import PriceVersion
from rules.pricing import versions
from rules.pricing.draft import Draft, stage
from skirmish import cli, installation, price_files
from tests.factories import SavedRosterFactory

GUN = "sb.chaos.combi-bolter"  # 3 points, from the book
BLADE = "sb.tzeentch.warp-blade"


@pytest.fixture(autouse=True)
def _installed(db, monkeypatch, tmp_path):
    monkeypatch.setattr(installation, "prepare", lambda: None)  # The test database is ready.
    monkeypatch.chdir(tmp_path)


def import_(rows, *options):
    Path("new.csv").write_text(f"key,points,origin\n{rows}", encoding="utf-8")
    return cli.main(["prices", "import", "new.csv", *options])


@pytest.mark.parametrize(("name", "start"), [("prices.csv", b"\xef\xbb\xbfkey,name,points"), ("Prices.XLSX", b"PK")])
def test_an_untouched_export_changes_nothing(capsys, name, start):
    assert cli.main(["prices", "export", name]) == 0
    assert Path(name).read_bytes().startswith(start)
    assert cli.main(["prices", "import", name, "--publish"]) == 0
    assert "Nothing to change" in capsys.readouterr().out
    assert PriceVersion.objects.count() == 1


def test_without_the_flag_an_import_only_previews(capsys):
    members = [{"model": "Aspiring Champion", "items": ["Combi-Bolter"]}, {"model": "Chaos Space Marine", "count": 4}]
    SavedRosterFactory(name="Siege Host", members=members)
    SavedRosterFactory(name="Unarmed")
    before = Draft.read()

    assert import_(f"{GUN},900,book") == 0

    printed = capsys.readouterr().out
    for expected in ["Combi-Bolter 3 → 900", "book → house", "Night Lords", "1 saved roster ", "Siege Host", "illegal"]:
        assert expected in printed
    assert (Draft.read(), PriceVersion.objects.count()) == (before, 1)


def test_publishing_takes_the_files_figures_and_leaves_the_desks_draft():
    drafted = {GUN: SourcedValue(4, "codex"), BLADE: SourcedValue(50, "house")}
    stage(drafted, {key: Draft.read().seen(key) for key in drafted}, "secretary")

    assert import_(f"{GUN},4,book", "--publish", "--note", "Spring prices") == 0

    draft = Draft.read()
    assert (draft.published[GUN], draft.published[BLADE], draft.changes) == ((4, "house"), (5, "book"), drafted)
    assert (PriceVersion.objects.first().number, PriceVersion.objects.first().note) == (2, "Spring prices")


def test_one_bad_row_stops_the_whole_file(capsys):
    assert import_(f"{GUN},4\n{BLADE},-1", "--publish") == 2
    assert "Row 3, column B (points)" in capsys.readouterr().err
    assert Draft.read().published[GUN].value == 3


def test_prices_published_during_the_preview_are_not_overwritten(capsys, monkeypatch):
    def rival(*previewed):
        versions.publish({GUN: SourcedValue(9, "house")}, "First")
        return []

    monkeypatch.setattr(price_files, "preview", rival)
    assert import_(f"{GUN},4", "--publish") == 2
    assert "somebody else" in capsys.readouterr().err
    assert Draft.read().published[GUN].value == 9


@pytest.mark.parametrize(
    ("action", "name", "cause"),
    [("import", "none.csv", "Cannot read"), ("export", "none/a.csv", "Cannot write"), ("export", "a.pdf", ".xlsx")],
)
def test_an_unusable_path_is_named(capsys, action, name, cause):
    assert cli.main(["prices", action, name]) == 2
    assert cause in capsys.readouterr().err
