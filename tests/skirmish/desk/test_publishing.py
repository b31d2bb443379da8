"""From the draft to a version: previews, spreadsheets, restoring, and what players read."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from rules.changing import changing_the_catalogue
from rules.models import ArmyList, ListPrice, Offer, PriceVersion
from rules.pricing.draft import Draft
from tests.pricing import LASCANNON, RAPTOR, draft, gunners, published, reprice

PREVIEW, CHANGES = reverse("prices:preview"), reverse("prices:changes")


def publish(admin, **fields):
    return admin.post(PREVIEW, {"seen": admin.get(PREVIEW).context["seen"], "note": "New season"} | fields)


def upload(admin, data):
    return admin.post(reverse("prices:spreadsheet"), {"file": SimpleUploadedFile("prices", data)})


def answer(admin, question, choice):
    return admin.post(reverse("prices:merge"), {"waiting": question.context["waiting"], choice: ""})


@pytest.mark.parametrize(
    ("points", "groups"), [(20, [["Tight"], [], ["Over", "Roomy"]]), (10, [[], ["Over"], ["Roomy", "Tight"]])]
)
def test_the_preview_sorts_rosters_by_what_happens_to_them(admin, points, groups):
    for name, spare in {"Tight": 2, "Roomy": 50, "Over": -1}.items():
        gunners(spare, name=name)
    draft({LASCANNON: points})
    page = admin.get(PREVIEW + "?rosters")
    assert [[effect.saved.name for effect in found] for _, found in page.context["outcome"].groups] == groups
    assert f"15 → <b>{points}</b>" in page.text
    assert "Night Lords" in page.text


def test_publishing_needs_a_note(admin):
    draft({LASCANNON: 20})
    assert "Write a note" in publish(admin, note=" ").text
    assert published(LASCANNON).value == 15


@pytest.mark.parametrize("button", [{}, {"discard": ""}])
def test_a_draft_that_changed_after_its_preview_is_neither_published_nor_discarded(admin, button):
    draft({LASCANNON: 20})
    seen = admin.get(PREVIEW).context["seen"]
    draft({RAPTOR: 30})
    assert "The draft has changed" in admin.get(reverse("prices:rosters"), {"seen": seen}).text
    refusal = publish(admin, seen=seen, **button)
    assert (refusal.status_code, len(Draft.read().changes), PriceVersion.objects.count()) == (409, 2, 1)
    assert "New season" in refusal.text


def test_the_preview_warns_of_a_price_published_since_it_was_drafted(admin):
    draft({LASCANNON: 20})
    reprice({LASCANNON: 18})
    assert "Lascannon was published as 18 after it was drafted" in admin.get(PREVIEW).text


def test_discarding_empties_the_draft_and_makes_no_version(admin):
    draft({LASCANNON: 20})
    publish(admin, discard="", note="")
    assert (Draft.read().rows, PriceVersion.objects.count()) == ({}, 1)


def test_anybody_reads_what_was_published_and_nothing_of_the_draft(admin):
    draft({LASCANNON: 20})
    assert "Lascannon" not in Client().get(CHANGES).text
    publish(admin, note="<b>Too good</b>")
    page = Client().get(CHANGES).text
    assert "15 → <b>20</b>" in page
    assert "&lt;b&gt;Too good" in page


def test_players_read_nothing_of_a_hidden_list(db, client):
    with changing_the_catalogue("Secret prices"):
        ArmyList.objects.create(
            key="sb.secret", book_id="sb", name="Secret", extends_id="sb.iron-warriors", hidden=True
        )
        ListPrice.objects.create(
            key="sb.secret.raptor", book_id="sb", army_list_id="sb.secret", model_id=RAPTOR, points=9, origin="house"
        )
    reprice({LASCANNON: 20})
    assert "Secret" not in client.get(CHANGES).text


def test_any_two_versions_compare_even_once_an_offer_is_retired(admin):
    reprice({LASCANNON: 20})
    reprice({LASCANNON: 25, RAPTOR: 30})
    with changing_the_catalogue("Retired"):
        Offer.objects.filter(key=LASCANNON).update(retired=True)
    changes = admin.get(reverse("prices:compare"), {"old": 3, "new": 1}).context["changes"]
    assert [(c.name, c.old, c.new) for c in changes] == [("Lascannon", "25", "15"), ("Raptor", "30", "29")]
    figures = admin.get(reverse("prices:version", args=[2])).context["figures"]
    assert [figure.new for figure in figures if figure.key in (LASCANNON, RAPTOR)] == ["20", "29"]


def test_a_version_is_restored_through_the_draft_as_a_new_one(admin):
    reprice({LASCANNON: 20})
    assert admin.post(reverse("prices:restore", args=[1])).url == PREVIEW
    assert published(LASCANNON).value == 20
    publish(admin)
    assert PriceVersion.objects.get(number=3).figures == PriceVersion.objects.get(number=1).figures


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_an_untouched_export_drafts_nothing_and_leaves_the_draft(admin, kind):
    draft({LASCANNON: 20})
    assert upload(admin, admin.get(reverse("prices:export", args=[kind])).content).url == PREVIEW
    assert Draft.read().changes == {LASCANNON: (20, "house")}


def test_a_faulty_file_drafts_nothing(admin):
    refusal = upload(admin, f"key,points\n{LASCANNON},20\n{RAPTOR},-3".encode())
    assert (refusal.status_code, Draft.read().rows) == (422, {})
    assert "Row 3" in refusal.text


@pytest.mark.parametrize(("choice", "points"), [("keep", 18), ("replace", 20)])
def test_a_file_asks_before_it_replaces_a_drafted_price(admin, choice, points):
    draft({LASCANNON: 18})
    question = upload(admin, f"key,points\n{LASCANNON},20\n{RAPTOR},30".encode())
    assert "house · ann" in question.text
    assert Draft.read().changes == {LASCANNON: (18, "house")}
    assert answer(admin, question, choice).url == PREVIEW
    assert Draft.read().changes == {LASCANNON: (points, "house"), RAPTOR: (30, "house")}


def test_a_file_asks_again_if_the_draft_moves_before_the_answer(admin):
    draft({LASCANNON: 18})
    question = upload(admin, f"key,points\n{LASCANNON},20".encode())
    draft({LASCANNON: 19})
    assert answer(admin, question, "replace").status_code == 409
    assert Draft.read().figure(LASCANNON).value == 19


def test_the_rosters_that_a_draft_reaches_are_counted_in_full_and_listed_by_the_page(admin, monkeypatch):
    monkeypatch.setattr("skirmish.desk.preview.ROSTERS_A_PAGE", 2)
    for name in "EDCBA":
        gunners(spare=50, name=name)
    draft({LASCANNON: 20})

    pages = [admin.get(PREVIEW, {"rosters": asked}) for asked in ("", 2, 3)]

    assert [[each.saved.name for each in page.context["outcome"].repriced] for page in pages] == [
        ["A", "B"],
        ["C", "D"],
        ["E"],
    ]
    assert all("This affects 5 saved rosters" in page.text for page in pages)
    assert ["More rosters" in page.text for page in pages] == [True, True, False]
