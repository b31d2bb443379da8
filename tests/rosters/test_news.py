"""A roster outside any campaign is told once of each change that reaches it."""

import re
from html import unescape

import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from rules.admin.copying import copy_list
from rules.models import ModelType, WeaponProfile
from tests.campaigns.table import Table, browser_of
from tests.factories import SavedRosterFactory
from tests.pricing import LASCANNON, gunners, reprice
from tests.revising import raptors_capped_at, raptors_cost, revise

pytestmark = pytest.mark.django_db


def notice_on(client, saved):
    found = re.search(r'id="news".*?</div>', client.get(saved.get_absolute_url()).text, re.DOTALL)[0]
    words = unescape(re.sub(r"<a .*?</a>|<[^>]*>|^[^>]*>", "", found, flags=re.DOTALL))
    return " ".join(words.split())


def toughen_raptors():
    revise("models", "sb.raptor", profile=ModelType.objects.get(key="sb.raptor").profile | {"T": 5})


def weaken_the_lascannon():
    weapon = WeaponProfile.objects.get(item="sb.lascannon")
    revise("weapons", weapon.key, stats=weapon.stats | {"S": 8})


@pytest.mark.parametrize(
    ("change", "notice"),
    [
        (toughen_raptors, "The rules changed: Raptor (profile) T 4 → T 5. Your roster is still 248."),
        (weaken_the_lascannon, "The rules changed: Lascannon (weapon profile) S 9 → S 8. Your roster is still 248."),
        (lambda: raptors_cost(20), "Prices changed: Raptor 29 → 20. Your roster went from 248 to 230."),
        (
            lambda: raptors_capped_at(0),
            "The rules changed: Raptor Packs (limit in Iron Warriors) at most 1 → at most 0. "
            "Your roster is still 248. It has 2 new problems.",
        ),
        (
            lambda: revise("items", "sb.power-fist", retired=True),
            "The rules changed: Power Fist (item) retired. Your roster went from 248 to 233. It has 1 new problem.",
        ),
    ],
    ids=["profile", "weapon", "list price", "cap", "retired item"],
)
def test_the_notice_says_once_what_changed_and_what_that_did(signed_in, user, change, notice):
    saved = gunners(owner=user)
    change()
    assert notice_on(signed_in, saved) == notice
    assert notice_on(signed_in, saved) == ""


def test_a_roster_hears_nothing_of_what_it_lacks_or_of_other_lists(signed_in, user):
    saved = SavedRosterFactory(owner=user)
    toughen_raptors()
    weaken_the_lascannon()
    raptors_capped_at(0, "sb.black-legion")
    assert notice_on(signed_in, saved) == ""


def test_copying_a_list_in_private_tells_no_player(signed_in, user):
    saved = SavedRosterFactory(owner=user, members=[{"model": "Aspiring Champion", "items": ["Servo Arm"]}])
    copy_list("sb.iron-warriors", "Secret Legion", "ann")
    assert notice_on(signed_in, saved) == ""
    assertNotContains(signed_in.get(reverse("prices:changes")), "Secret")


def test_a_roster_whose_list_is_retired_says_so_and_is_not_legal(signed_in, user):
    saved = gunners(owner=user)
    revise("lists", "sb.iron-warriors", retired=True)
    assert "Iron Warriors (list) retired" in notice_on(signed_in, saved)
    assertContains(signed_in.get(saved.get_absolute_url()), "The Iron Warriors list is retired.")
    assertNotContains(signed_in.get(reverse("rosters:mine")), "Legal")


def test_a_copy_of_a_pinned_roster_is_told_how_todays_books_differ():
    seat = Table().seat(members=[{"model": "Chaos Space Marine", "items": ["Lascannon"]}])
    reprice({LASCANNON: 20})
    copied = browser_of(seat.player).post(reverse("rosters:copy", args=[seat.roster_id]), follow=True)
    assertContains(copied, "Prices changed: Lascannon 15 → 20.")
