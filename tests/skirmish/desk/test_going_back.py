"""Restoring a version, and importing a spreadsheet that is older than the site's prices."""

import csv
import io
from pathlib import Path

import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains

from rules.changing import changing_the_catalogue
from rules.engine.entries import ENTRY_TYPES
from rules.models import Armoury, Book, Offer, PriceVersion
from rules.pricing import spreadsheets
from rules.pricing.draft import Draft
from rules.store import current_catalogue
from skirmish import cli, installation
from tests.pricing import LASCANNON, RAPTOR, draft, gunners, published, reprice
from tests.revising import add, raptors_capped_at, raptors_cost, revise
from tests.skirmish.desk.test_publishing import PREVIEW, answer, publish, upload

GUN = "sb.chaos.combi-bolter"  # 3 points, from the book


def restore(admin, number):
    return admin.post(reverse("prices:restore", args=[number]))


def test_restoring_brings_back_every_entry_and_retires_what_came_since(admin):
    first = current_catalogue().entries
    raptors_cost(20)
    raptors_capped_at(3)
    revise("items", "sb.power-fist", retired=True, text="Gone.")
    reprice({LASCANNON: 20})
    saved = gunners()

    restore(admin, 1)
    preview = admin.get(PREVIEW, {"rosters": ""})
    assert {(change.name, change.new or change.phrase) for change in preview.context["changes"]} >= {
        ("Lascannon", "15"),
        ("Raptor", "29"),
        ("Raptor Packs", "at most 1"),
        ("Power Fist", "Brought back"),
    }
    assert [(effect.saved, effect.after.points) for effect in preview.context["outcome"].legal] == [(saved, 248)]
    assert current_catalogue().price_version == 5
    publish(admin)

    now = current_catalogue().entries
    for table in ENTRY_TYPES:
        assert {key: now.table(table)[key] for key in first.table(table)} == first.table(table)
        assert all(now.table(table)[key].retired for key in now.table(table).keys() - first.table(table).keys())
    assert (current_catalogue().price_version, Draft.read().size) == (6, 0)


def test_a_price_typed_after_a_restore_is_published_with_it(admin):
    raptors_cost(20)
    restore(admin, 1)
    draft({LASCANNON: 17})
    publish(admin)
    assert published(LASCANNON).value == 17
    assert current_catalogue().army("sb.iron-warriors").datasheet(RAPTOR).price.points == 29


def test_a_restore_is_not_published_over_an_edit_that_its_preview_lacked(admin):
    raptors_cost(20)
    restore(admin, 1)
    seen = admin.get(PREVIEW).context["seen"]
    revise("items", "sb.power-fist", text="Reworded.")
    assert admin.post(PREVIEW, {"seen": seen, "note": "Back"}).status_code == 409


def test_discarding_the_draft_drops_a_restore(admin):
    raptors_cost(20)
    restore(admin, 1)
    publish(admin, discard="", note="")
    assert (Draft.read().size, PriceVersion.objects.count()) == (0, 2)


def exported_with(points):
    """Today's export, with these points typed over it."""
    rows = list(csv.DictReader(io.StringIO(spreadsheets.export(current_catalogue(), "csv").decode("utf-8-sig"))))
    file = io.StringIO()
    writer = csv.DictWriter(file, rows[0])
    writer.writeheader()
    writer.writerows(row | {"points": points.get(row["key"], row["points"])} for row in rows)
    return file.getvalue().encode()


def test_an_older_spreadsheet_changes_only_what_its_editor_did(admin):
    file = exported_with({GUN: 4})
    reprice({LASCANNON: 20})
    revise("items", "sb.power-fist", retired=True)
    assert upload(admin, file).url == PREVIEW
    assert Draft.read().changes == {GUN: (4, "house")}


def test_an_edit_to_a_price_that_has_since_been_retired_is_not_lost_in_silence(admin):
    file = exported_with({GUN: 4})
    revise("offers", GUN, retired=True)
    assertContains(upload(admin, file), "has been retired", status_code=422)


@pytest.mark.parametrize(("choice", "points"), [("keep", 20), ("replace", 18)])
def test_an_older_spreadsheet_asks_where_both_sides_changed_a_price(admin, choice, points):
    file = exported_with({GUN: 4, LASCANNON: 18, RAPTOR: 30})
    reprice({LASCANNON: 20, RAPTOR: 30})
    question = upload(admin, file)
    assertContains(question, "Both sides changed", status_code=409)
    assert [change.key for change, _ in question.context["clashes"]] == [LASCANNON]
    assert Draft.read().changes == {}
    answer(admin, question, choice)
    assert (Draft.read().figure(LASCANNON).value, Draft.read().figure(GUN).value) == (points, 4)


@pytest.mark.parametrize(("prefer", "points"), [("site", 20), ("file", 18)])
def test_the_shell_asks_too(db, monkeypatch, tmp_path, capsys, prefer, points):
    monkeypatch.setattr(installation, "prepare", lambda: None)
    Path(file := tmp_path / "old.csv").write_bytes(exported_with({GUN: 4, LASCANNON: 18}))
    reprice({LASCANNON: 20, RAPTOR: 30})
    assert cli.main(["prices", "import", str(file), "--publish"]) == 2
    assert "20 (house) here, 18 (house) in the file" in capsys.readouterr().err
    assert cli.main(["prices", "import", str(file), "--publish", "--prefer", prefer]) == 0
    assert [published(key).value for key in (GUN, LASCANNON, RAPTOR)] == [4, points, 30]


def test_restoring_is_not_stopped_by_later_entries_that_need_a_later_class_statistic_or_buyer(admin):
    book = Book.objects.get(key="sb")
    zeal = {"name": "Z", "title": "Zeal", "save": True}
    revise("books", "sb", classes=[*book.classes, {"name": "net", "title": "Nets"}], stats=[*book.stats, zeal])
    add("items", "sb.net", name="Net", item_class="net", effects={"add": {"S": 1}, "best": {"Z": "4+"}})
    with changing_the_catalogue("Sold nets to Cultists"):
        Armoury.objects.get(key="sb.chaos").buyers.add("sb.cultist")
        add("offers", "sb.chaos.net", armoury_id="sb.chaos", item_id="sb.net", points=3, origin="house")
        Offer.objects.get(key="sb.chaos.net").buyers.add("sb.cultist")

    restore(admin, 1)
    publish(admin)

    now = current_catalogue().entries
    assert now.items["sb.net"].retired
    assert now.offers["sb.chaos.net"].retired
    assert "sb.cultist" not in now.armouries["sb.chaos"].buyers
    assert "Z" not in [stat.name for stat in now.books["sb"].stats]


def test_restoring_the_same_version_again_says_that_it_changed_nothing(admin):
    revise("items", "sb.power-fist", text="Gone.")
    for made in ("1 change", "0 changes"):
        assertContains(admin.get(restore(admin, 1).url), f"Version 1 made {made} to the draft.")
