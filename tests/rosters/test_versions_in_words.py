"""How each kind of change reads, and that none moves a pinned roster's files or names a hidden list."""

import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from rules.admin.copying import copy_list
from rules.changing import changing_the_catalogue
from rules.models import Armoury, Book, ModelType
from rules.pricing.versions import differences_on_moving
from rules.store import current_catalogue
from tests.campaigns.table import Table, browser_of
from tests.pricing import gunners
from tests.revising import raptors_capped_at, revise
from tests.rosters.test_news import notice_on

pytestmark = pytest.mark.django_db


def latest_changes():
    today = current_catalogue()
    return [change.brief for change in differences_on_moving(today, today.price_version - 1, today.price_version)]


def open_the_armoury_to(*lists):
    with changing_the_catalogue("Changed an armoury"):
        Armoury.objects.get(key="sb.chaos").lists.set(lists)


def test_a_pinned_rosters_files_keep_their_names_when_an_entry_is_renamed_or_retired():
    seat = Table().seat(members=[{"model": "Raptor"}, {"model": "Chaos Space Marine", "items": ["Heavy Bolter"]}])
    client = browser_of(seat.player)
    addresses = [reverse(name, args=[seat.roster_id]) for name in ("rosters:export_json", "rosters:export_text")]
    before = [client.get(address).text for address in addresses]
    revise("models", "sb.raptor", name="Sky Hunter", aliases=["Raptor"])
    revise("items", "sb.heavy-bolter", retired=True)
    assert [client.get(address).text for address in addresses] == before


def test_a_renaming_is_told_once_without_the_alias_that_it_leaves():
    aliases = ModelType.objects.get(key="sb.raptor").aliases
    revise("models", "sb.raptor", name="Sky Hunter", aliases=[*aliases, "Raptor"])
    assert latest_changes() == ["Raptor is now called Sky Hunter"]


def test_effects_read_as_they_do_on_a_profile():
    revise("items", "sb.power-fist", effects={"add": {"S": 1}, "best": {"Sv": "2+"}, "match": {"Inv": "Sv"}})
    assert latest_changes() == ["Power Fist (item: effects) none → +1 S, Sv 2+ or better, Inv matches Sv"]


def test_a_skill_cap_is_told_with_its_table_and_category():
    category = Book.objects.get(key="sb").skill_categories[2]
    revise("skill_rows", "sb.chaos-space-marine.leader", caps=["A", "A", 3, 1, 2])
    assert latest_changes() == [f"Leader (skill caps in Chaos Space Marine) {category} 2 → {category} 3"]


def test_a_books_new_class_is_told_by_its_title():
    revise("books", "sb", classes=[*Book.objects.get(key="sb").classes, {"name": "net", "title": "Nets"}])
    assert latest_changes() == ["Skirmish Battles Chaos Source Book (book: classes) gains Nets"]


def test_a_hidden_list_is_told_as_released():
    revise("lists", copy_list("sb.iron-warriors", "Steel Legion", "ann").key, hidden=False)
    assert latest_changes() == ["Steel Legion (list) released"]


def test_keeping_an_armoury_for_a_hidden_list_is_told_to_those_who_lose_it_without_naming_that(signed_in, user):
    saved = gunners(owner=user)
    secret = copy_list("sb.iron-warriors", "Secret Legion", "ann")
    for lists, words in (([secret], "Closes to"), ([], "Opens to")):
        open_the_armoury_to(*lists)
        notice = notice_on(signed_in, saved)
        assert "Chaos (armoury: lists)" in notice
        assert "Secret" not in notice
        page = signed_in.get(reverse("prices:changes"))
        assertContains(page, words)
        assertNotContains(page, "Secret")


def test_a_roster_is_not_told_of_the_same_limit_in_another_list(signed_in, user):
    saved = gunners(owner=user)
    raptors_capped_at(2)
    copy_list("sb.iron-warriors", "Secret Legion", "ann")
    raptors_capped_at(3, "sb.black-legion")
    assert notice_on(signed_in, saved) == (
        "The rules changed: Raptor Packs (limit in Iron Warriors) at most 1 → at most 2. Your roster is still 248."
    )


def test_a_statistic_that_leaves_the_book_is_told_on_the_profiles_that_lose_it():
    stats = Book.objects.get(key="sb").stats
    profile = ModelType.objects.get(key="sb.raptor").profile
    revise("books", "sb", stats=[*stats, {"name": "Z", "title": "Zeal", "save": True}])
    revise("models", "sb.raptor", profile=profile | {"Z": "4+"})
    with changing_the_catalogue("Dropped Zeal"):
        Book.objects.filter(key="sb").update(stats=stats)
        ModelType.objects.filter(key="sb.raptor").update(profile=profile)
    assert latest_changes()[0] == "Raptor (profile) Z 4+ → Z –"


def test_one_changed_part_of_a_field_is_told_by_its_own_name():
    words = current_catalogue().entries.books["sb"].words
    revise("books", "sb", words=words.model_dump() | {"roster": "mob"})
    assert latest_changes() == ["Skirmish Battles Chaos Source Book (book: roster) warband → mob"]
