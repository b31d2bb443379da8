import pytest
from django.contrib import admin

from rules import store
from rules.models import TABLES, Item, PriceVersion
from tests.supplements import publish_table

PAGES = [table for table, model in TABLES.items() if admin.site.is_registered(model)]


def varied(table):
    """From each book, enough rows to fill every column that any of them fills."""
    covered = set()
    for key, row in store.read_rows(table).items():
        filled = {(row.get("book", key), column) for column, value in row.items() if value}
        filled |= set(row.get("effects") or ())
        if "\n" in row.get("text", ""):
            filled.add("several lines")
        if filled - covered:
            covered |= filled
            yield key


@pytest.mark.parametrize("table", PAGES)
@pytest.mark.slow
def test_an_untouched_save_leaves_every_row_as_shipped(secretary, table):
    for key in varied(table):
        assert secretary.edit(TABLES[table]._meta.model_name, key).save().saved, key
    for name in TABLES:
        for row in store.read_rows(name).values():
            shipped = row.pop("shipped")
            assert row == shipped
    assert PriceVersion.objects.count() == 1


@pytest.mark.parametrize("table", PAGES)
@pytest.mark.slow
def test_every_table_can_be_searched_and_nothing_deleted(secretary, table):
    if table == "roll_tables":  # None is shipped.
        publish_table("injury", "D6", (1, 6, "text", {"text": "Shaken"}))
    model = TABLES[table]
    page = model._meta.model_name
    assert "delete_selected" not in secretary.open(f"{page}/").text
    assert not secretary.open(f"{page}/?q=raptor").saved
    response = secretary.client.post(f"/admin/rules/{page}/{model.objects.first().key}/delete/", {"post": "yes"})
    assert response.status_code == 403


@pytest.mark.parametrize("table", [table for table in PAGES if table not in ("books", "limits")])
@pytest.mark.parametrize("book", ["sb", "kt", "roc"])
@pytest.mark.slow
def test_an_empty_form_asks_for_what_it_needs(secretary, table, book):
    assert "This field is required." in secretary.add(TABLES[table]._meta.model_name, book).save().text


def test_signing_in_is_the_sites_own_page(client, db):
    assert client.get("/admin/", follow=True).redirect_chain[-1][0] == "/accounts/login/?next=%2Fadmin%2F"


def test_a_player_cannot_copy_a_list(signed_in):
    response = signed_in.post("/admin/rules/armylist/sb.night-lords/copy/", {"name": "Mine"})
    assert response.url.startswith("/admin/login/")


@pytest.mark.parametrize("query", ["", "?book=nowhere"])
def test_adding_asks_for_the_book_first(secretary, query):
    assert "to which book?" in secretary.open(f"item/add/{query}").text


def test_choices_are_from_the_entrys_own_book(secretary):
    page = secretary.add("item", "kt").text
    assert 'value="kt.' in page
    assert 'value="sb.' not in page


def test_an_entry_is_retired_and_brought_back(secretary):
    for action, retired in (("retire", True), ("bring_back", False)):
        secretary.client.post("/admin/rules/item/", {"action": action, "_selected_action": "sb.lascannon"})
        assert Item.objects.get(pk="sb.lascannon").retired is retired
        assert store.current_catalogue().entries.items["sb.lascannon"].retired is retired


def test_retiring_a_limit_that_others_need_is_refused(secretary):
    chosen = {"action": "retire", "_selected_action": "sb.chaos-marine-lists.raptor-packs"}
    assert "Nothing was changed." in secretary.client.post("/admin/rules/limit/", chosen, follow=True).text
    assert not store.current_catalogue().entries.limits[chosen["_selected_action"]].retired
