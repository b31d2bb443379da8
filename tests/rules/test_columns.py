"""The catalogue takes nothing that PostgreSQL could not hold, whichever database it is on."""

import pytest

from rules.changing import InconsistentError, changing_the_catalogue
from rules.columns import column_flaws
from rules.loading.files import BookError
from rules.loading.install import load_own_book
from rules.models import Item
from tests.supplements import CLUB_EXTRAS, install

TOO_MUCH = [
    ("joins: [Iron Warriors]\nskills", f"base: {'x' * 21}\nskills", "Scrap Hulk: base may have 20 characters at most"),
    ("points: 40", f"points: 40\n    source: {'x' * 201}", "source may have 200 characters"),
    ("weapons: [{", f"weapons: [{{mode: {'x' * 51}, ", "mode may have 50 characters"),
    ("key: hulks", f"key: {'x' * 51}", "slug may have 50 characters"),
    ("It flakes.", "x" * 20_001, "Rust Cannon: text may have 20,000 characters"),
    ("It flakes.", '"It \\0 flakes."', "Rust Cannon: text cannot hold a NUL"),
    ("points: 40", "points: 3000000000", "points: must be at most 100,000"),
]


@pytest.mark.parametrize(("old", "new", "reason"), TOO_MUCH, ids=[reason for _, _, reason in TOO_MUCH])
def test_a_book_with_such_a_value_is_refused_whether_uploaded_or_loaded(db, tmp_path, old, new, reason):
    book = CLUB_EXTRAS.replace(old, new)
    (tmp_path / "book.yaml").write_text(book)

    with pytest.raises(BookError, match=reason):
        install(book)
    with pytest.raises(BookError, match=reason):
        load_own_book(tmp_path)


def test_so_is_an_edit(db):
    with pytest.raises(InconsistentError, match="20,000 characters"), changing_the_catalogue("Long"):
        Item.objects.filter(key="sb.power-fist").update(text="x" * 20_001)


def test_such_a_value_from_an_earlier_release_stops_no_other_edit(db):
    with changing_the_catalogue("As an earlier release allowed", fixtures=""):
        Item.objects.filter(key="sb.power-fist").update(text="x" * 20_001)

    with changing_the_catalogue("Short"):
        Item.objects.filter(key="sb.kai-gun").update(text="A gun.")

    assert Item.objects.get(key="sb.kai-gun").text == "A gun."


def test_every_shipped_entry_fits(shipped_catalogue):
    assert column_flaws(shipped_catalogue.entries) == []
