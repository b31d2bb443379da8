"""The catalogue's forms, saving into the draft."""

import pytest

from rules.engine.entries import Entries
from rules.loading.uploads import changes_in_book
from rules.loading.writer import book_as_yaml
from rules.models import DraftEntry, PriceVersion
from rules.pricing.draft import Draft, discard, publish
from rules.store import current_catalogue, read_entries
from tests.pricing import RAPTOR, draft, gunners
from tests.rules.admin.filling import Secretary
from tests.supplements import CLUB


@pytest.fixture
def drafter(secretary):
    return Secretary(secretary.client, "/admin/draft/")


def publish_the_draft():
    return publish(Draft.read().seen_whole, "Winter balance", "secretary")


def test_many_changes_wait_unseen_and_are_published_as_one_version(drafter):
    before = read_entries()
    assert drafter.edit("item", "sb.power-fist").save(text="Slow.").saved
    assert drafter.edit("modeltype", RAPTOR).save(points=31, name="Warp Raptor").saved
    assert drafter.edit("armylist", "sb.iron-warriors").save({"limit_heavy-weapons_max": 1}).saved
    assert drafter.add("skill").save(name="Parry", category="Combat").saved
    assert (read_entries(), current_catalogue().entries, PriceVersion.objects.count()) == (before, before, 1)
    assert Draft.read().changes.keys() == {RAPTOR}  # so that the desk shows it too

    version = publish_the_draft()
    catalogue = current_catalogue()
    raptor = catalogue.entries.models[RAPTOR]
    assert (version.number, version.note, Draft.read().size) == (2, "Winter balance", 0)
    assert (raptor.name, raptor.points, catalogue.entries.items["sb.power-fist"].text) == ("Warp Raptor", 31, "Slow.")
    assert catalogue.army("sb.iron-warriors").limits["heavy-weapons"].max == 1
    assert "sb.local-parry" in catalogue.entries.skills


def test_the_drafts_pages_show_what_is_drafted_and_can_build_on_it(drafter, secretary):
    draft({RAPTOR: 33})
    assert drafter.add("item").save(name="Hell Hook", item_class="gear").saved
    raptor = drafter.edit("modeltype", RAPTOR)
    assert raptor.values["points"] == "33"
    assert raptor.save(kit=[*raptor.values["kit"], "sb.local-hell-hook"]).saved
    assert drafter.edit("item", "sb.local-hell-hook").save(text="Barbed.").saved
    assert secretary.edit("modeltype", RAPTOR).values["points"] == "29"
    assert "Hell Hook" in secretary.client.get("/prices/preview/?rosters").text
    publish_the_draft()
    assert "Barbed." in [line.text for line in current_catalogue().army("sb.iron-warriors").datasheet(RAPTOR).kit_lines]


def test_an_ordinary_form_has_a_button_that_saves_it_to_the_draft(secretary):
    form = secretary.edit("item", "sb.power-fist")
    address = "/admin/draft/rules/item/sb.power-fist/change/"
    assert f'formaction="{address}"' in form.text
    page = secretary.client.post(address, form.values | {"text": "Slow."}, follow=True)
    assert "working in the draft, which has <b>1 change</b>" in page.text
    assert current_catalogue().entries.items["sb.power-fist"].text != "Slow."


def test_a_change_that_is_taken_back_leaves_the_draft(drafter):
    form = drafter.edit("modeltype", RAPTOR)
    form.save(base="40mm")
    drafter.edit("modeltype", RAPTOR).save(base=form.values["base"])
    assert Draft.read().size == 0


def test_a_refused_save_drafts_nothing(drafter):
    assert "Another list is called" in drafter.edit("armylist", "sb.iron-warriors").save(name="Wyrmblade").text
    assert not DraftEntry.objects.exists()


def test_a_second_tab_cannot_overwrite_a_drafted_change_unseen(drafter):
    old_tab = drafter.edit("item", "sb.power-fist")
    drafter.edit("item", "sb.power-fist").save(text="First.")
    assert "Changed since you opened this form" in old_tab.save(text="Second.").text


def test_what_is_published_meanwhile_stands_unless_the_draft_changes_the_same_field(drafter, secretary):
    drafter.edit("item", "sb.power-fist").save(text="Drafted.")
    secretary.edit("item", "sb.power-fist").save(weight=2)
    assert secretary.client.get("/prices/preview/").context["replaced"] == []
    secretary.edit("item", "sb.power-fist").save(text="Direct.")
    assert secretary.client.get("/prices/preview/").context["replaced"] == ["Power Fist"]
    publish_the_draft()
    fist = current_catalogue().entries.items["sb.power-fist"]
    assert (fist.text, fist.weight) == ("Drafted.", 2)


def test_the_preview_shows_the_rosters_that_a_drafted_form_would_break(drafter):
    saved = gunners()
    drafter.edit("armylist", "sb.iron-warriors").save({"limit_heavy-weapons_max": 0})
    outcome = drafter.client.get("/prices/preview/?rosters").context["outcome"]
    assert [effect.saved.id for effect in outcome.illegal] == [saved.id]


def test_retiring_from_a_table_and_copying_a_list_go_to_the_draft_too(drafter):
    before = read_entries()
    drafter.client.post("/admin/draft/rules/item/", {"action": "retire", "_selected_action": ["sb.power-fist"]})
    copy = drafter.client.post(
        "/admin/draft/rules/armylist/sb.iron-warriors/copy/", {"name": "Rust Lords"}, follow=True
    )
    assert copy.request["PATH_INFO"].startswith("/admin/draft/")
    assert read_entries() == before
    assert {"Power Fist", "Rust Lords"} <= {change.name for change in Draft.read().differences}
    discard(Draft.read().seen_whole)
    assert Draft.read().size == 0


def test_related_limits_stand_together_and_raising_only_one_is_warned_of(secretary):
    form = secretary.edit("armylist", "sb.iron-warriors")
    assert "Limits that work together: Raptor Packs, Raptors and Raptors in one Pack" in form.text
    page = secretary.client.post(form.url, form.values | {"limit_raptors_max": 6}, follow=True)
    assert "Raptors (at most 6) cannot be reached with Packs" in page.text
    form = secretary.edit("armylist", "sb.iron-warriors")
    page = secretary.client.post(form.url, form.values | {"limit_raptor-pack-size_max": 6}, follow=True)
    assert "(at most 6)" not in page.text


def test_a_supplement_made_in_the_forms_downloads_whole(secretary):
    secretary.client.post("/prices/books/", {"name": "Club Extras", "game": "sb"})
    figures = {f"stat_{stat}": 4 for stat in ("WS", "BS", "S", "T", "W", "I", "A", "Ld")}
    joining = {"joins": ["sb.iron-warriors"], "buys_from": ["sb.chaos"], "upgradable": ["on"]}
    assert secretary.add("modeltype", CLUB).save(figures | joining, name="Scrap Hulk", points=40).saved
    price = {"offers-0-armoury": "sb.chaos", "offers-0-points": 9}
    assert secretary.add("item", CLUB).save(price, name="Rust Hook", item_class="gear").saved
    catalogue = current_catalogue()
    hulk = catalogue.army("sb.iron-warriors").datasheet(f"{CLUB}.local-scrap-hulk", upgraded=True)
    assert {"sb.power-fist", f"{CLUB}.local-rust-hook"} <= hulk.offers.keys()
    assert all(offer.key.startswith(CLUB) for offer in catalogue.entries.offers.values() if offer.book == CLUB)
    text = book_as_yaml(catalogue.entries, CLUB).decode()
    assert changes_in_book(catalogue.entries, "club.yaml", text)[1] == Entries()
