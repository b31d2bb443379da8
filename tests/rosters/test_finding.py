import pytest
from django.urls import reverse
from django.utils import timezone

from rosters import finding
from rosters.models import SavedRoster
from rules.reference.search import find
from tests.factories import SavedRosterFactory


@pytest.mark.parametrize(
    ("name", "typed"),
    [("Élan Brûlé", "elan BRULE"), ("ЧЁРНЫЙ", "черный"), ("Ψυχές", "ΨΥΧΕΣ"), ("Łódź", "lodz"), ("Rust★", "★")],
)
def test_a_roster_is_found_whatever_the_case_and_accents(catalogue, saved, name, typed):
    SavedRosterFactory()
    SavedRoster.objects.filter(id=saved.id).update(name=name)
    assert list(finding.matching(catalogue, SavedRoster.objects.all(), typed)) == [saved]


@pytest.mark.parametrize("route", ["history", "share", "export"])
def test_a_page_of_a_binned_roster_offers_to_restore_it_to_its_owner_alone(signed_in, saved, route):
    anothers = SavedRosterFactory()
    SavedRoster.objects.update(deleted_at=timezone.now())
    page = signed_in.get(reverse(f"rosters:{route}", args=[saved.id]), follow=True).text
    assert reverse("rosters:restore", args=[saved.id]) in page
    assert signed_in.get(reverse(f"rosters:{route}", args=[anothers.id])).status_code == 404


@pytest.mark.parametrize(
    ("query", "first", "also"),
    [
        ("Piercing 1", "Piercing", "Krak Grenade"),
        ("Lethal 5+", "Lethal", "Lethal"),
        ("Rapid Fire", "Rapid Fire", "Boltgun"),
        ("iron warriors skill table", "Iron Warriors skill table", "Iron Warriors skill table"),
    ],
)
def test_the_reference_finds_weapon_rules_and_skill_tables(catalogue, query, first, also):
    names = [article.name for article in find(catalogue, query)["results"]]
    assert names[0] == first
    assert also in names


def test_the_home_page_searches_without_javascript(client, db):
    page = client.get("/", {"find": "traitor iron"}).text
    assert "Iron Warriors" in page
    assert "Wyrmblade" not in page
