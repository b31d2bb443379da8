"""The price table and the profile grid, as plain forms."""

import pytest
from django.urls import reverse

from rules.pricing.draft import Draft
from tests.pricing import LASCANNON, RAPTOR, RAPTOR_PROFILE, draft, published, reprice

DESK, GRID = reverse("prices:desk"), reverse("prices:profiles")
POINTS = f"cell/{LASCANNON}/points"


def boxes(response):
    """What a browser would post from this page."""
    fields = {}
    for row in response.context["rows"]:
        fields |= {f"seen/{row.key}": row.seen, f"origin/{row.key}": row.origin}
        fields |= {f"cell/{row.key}/{column}": text for column, text in row.cells.items()}
    return fields


@pytest.fixture
def page(admin):
    return boxes(admin.get(DESK, {"q": "Lascannon"})) | boxes(admin.get(DESK, {"q": "raptor"}))


def lines(admin, **filters):
    return admin.get(DESK, filters).context["page"].paginator.object_list


def test_each_filter_narrows_the_table(admin):
    assert [line.key for line in lines(admin, q="LASCANNON marine")] == [LASCANNON]
    assert {line.origin for line in lines(admin, origin="not-book")} == {"codex", "house"}
    assert {line.origin for line in lines(admin, origin="book", book="sb")} == {"book"}
    assert {line.where for line in lines(admin, armoury="sb.chaos-space-marine-options", q="las")} == {
        "Chaos Space Marine Options"
    }
    assert [len(lines(admin, q="Lascannon", list=key)) for key in ("sb.iron-warriors", "sb.ork-bikers")] == [1, 0]
    assert {row.book.key for row in admin.get(GRID, {"book": "kt"}).context["rows"]} == {"kt-wyrmblade"}


@pytest.mark.parametrize("url", [DESK, GRID])
def test_a_whole_page_posted_untouched_drafts_nothing(admin, url):
    assert admin.post(url, boxes(admin.get(url))).status_code == 302
    assert not Draft.read().rows


@pytest.mark.parametrize(
    ("typed", "figure"),
    [
        ({POINTS: " 20 "}, (20, "house")),
        ({POINTS: "20", "source": "book"}, (20, "book")),
        ({POINTS: "20", f"origin/{LASCANNON}": "book"}, (20, "book")),
        ({f"origin/{LASCANNON}": "book"}, (15, "book")),
    ],
)
def test_an_edit_is_drafted_with_its_origin(admin, page, typed, figure):
    assert admin.post(DESK, page | typed | {"preview": ""}).url == reverse("prices:preview")
    assert Draft.read().changes == {LASCANNON: figure}
    assert published(LASCANNON) == (15, "codex")


def test_typing_the_published_price_back_takes_it_out_of_the_draft(admin):
    draft({LASCANNON: 20})
    admin.post(DESK, boxes(admin.get(DESK, {"q": "Lascannon"})) | {POINTS: "15"})
    assert not Draft.read().rows


def test_a_price_pasted_in_scientific_format_is_understood(admin, page):
    admin.post(DESK, page | {f"cell/{RAPTOR}/points": "3.2E+01"})
    assert Draft.read().changes == {RAPTOR: (32, "house")}


@pytest.mark.parametrize("text", ["", "-1", "1.5", "3.25E+01", "1,000", "twenty", "100001", "9" * 5000, "²"])
def test_a_bad_price_is_named_and_kept_and_holds_up_no_other_row(admin, page, text):
    answer = admin.post(DESK, page | {POINTS: text, f"cell/{RAPTOR}/points": "30"})
    assert (answer.status_code, boxes(answer)[POINTS]) == (422, text)
    assert "A price must be a whole number from 0 to 100,000." in answer.text
    assert Draft.read().changes == {RAPTOR: (30, "house")}


@pytest.mark.parametrize("meanwhile", [draft, reprice])
def test_a_second_editor_sees_the_first_ones_price_and_keeps_their_own(admin, page, meanwhile):
    meanwhile({LASCANNON: 18})
    answer = admin.post(DESK, page | {POINTS: "20"})
    assert (answer.status_code, boxes(answer)[POINTS]) == (409, "20")
    assert "has changed this to 18 (house)" in answer.text
    assert admin.post(DESK, boxes(answer)).status_code == 409
    assert admin.post(DESK, boxes(answer) | {"give_way": LASCANNON}).status_code == 302
    assert Draft.read().figure(LASCANNON).value == 18
    insist = next(row.insist for row in answer.context["rows"] if row.key == LASCANNON)
    admin.post(DESK, boxes(answer) | {"insist": insist})
    assert Draft.read().changes == {LASCANNON: (20, "house")}


def test_a_stale_page_leaves_rows_that_it_did_not_touch(admin, page):
    draft({LASCANNON: 18})
    assert admin.post(DESK, page | {f"cell/{RAPTOR}/points": "30"}).status_code == 302
    assert Draft.read().changes == {LASCANNON: (18, "house"), RAPTOR: (30, "house")}


def test_the_grid_drafts_a_profile(admin):
    typed = {f"cell/{RAPTOR_PROFILE}/{stat}": text for stat, text in {"WS": "5", "Sv": "", "Inv": "4"}.items()}
    admin.post(GRID, boxes(admin.get(GRID, {"q": "Raptor"})) | typed | {"source": "book"})
    profile, origin = Draft.read().changes[RAPTOR_PROFILE]
    assert (profile["WS"], profile.get("Sv"), profile["Inv"], origin) == (5, None, "4+", "book")
    assert "WS 4, Sv 3+, Inv" in admin.get(reverse("prices:preview")).text


@pytest.mark.parametrize(
    ("stat", "text", "reason"),
    [("S", "11", "S must be a whole number from 0 to 10"), ("Sv", "1+", "Sv must be a save")],
)
def test_the_grid_refuses_a_figure_that_the_game_cannot_have(admin, stat, text, reason):
    answer = admin.post(GRID, boxes(admin.get(GRID, {"q": "Raptor"})) | {f"cell/{RAPTOR_PROFILE}/{stat}": text})
    assert reason in answer.text
    assert not Draft.read().rows
