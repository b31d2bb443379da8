from dataclasses import replace

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains

from rosters import allowances
from rosters.models import SavedRoster, Usage
from tests.campaigns.table import Table
from tests.factories import PASSWORD, SavedRosterFactory

pytestmark = pytest.mark.django_db

START = "/rosters/new/sb.iron-warriors/"
REQUESTS = {
    "SIGN_INS": lambda n: (reverse("login"), {"username": f"guess{n}", "password": "password"}),
    "SIGN_UPS": lambda n: (reverse("signup"), {"username": f"new{n}", "password1": PASSWORD, "password2": PASSWORD}),
    "RESET_MAILS": lambda n: (reverse("password_reset"), {"email": "ada@club.test"}),
    "GUEST_ROSTERS": lambda n: (START, {}),
    "API_CHECKS": lambda n: (reverse("api:check"), {"file": "Iron Warriors"}),
}


def post(name, number=0, **meta):
    return Client().post(*REQUESTS[name](number), **meta)


@pytest.fixture
def two_each(monkeypatch, settings):
    settings.SENDS_MAIL = True
    for name in REQUESTS:
        monkeypatch.setattr(allowances, name, replace(getattr(allowances, name), most=2))


@pytest.mark.parametrize("name", REQUESTS)
def test_an_address_over_its_rate_is_told_how_long_to_wait_and_others_go_on(two_each, name):
    assert all(post(name, number).status_code in (200, 302) for number in (1, 2))
    refused = post(name, 3)
    assertContains(refused, "from your network. Try again in", status_code=429)
    assert 0 < int(refused["Retry-After"]) <= 3600
    assert post(name, 4, REMOTE_ADDR="192.0.2.7").status_code in (200, 302)

    Usage.objects.update(until=timezone.now())
    assert post(name, 5).status_code in (200, 302)
    assert Usage.objects.count() == 1


@pytest.mark.slow
def test_a_hall_of_a_hundred_behind_one_router_meets_no_throttle():
    for name in ("SIGN_UPS", "SIGN_INS", "GUEST_ROSTERS"):
        assert 429 not in {post(name, number).status_code for number in range(100)}


def test_the_admins_sign_in_is_the_same_throttled_one(client):
    assert client.post("/admin/login/", {"username": "admin", "password": "guess"}).url == reverse("login")


@pytest.mark.parametrize(
    ("proxies", "forwarded", "shared"),
    [
        (0, "192.0.2.{}", True),
        (1, "192.0.2.{}", False),
        (1, "192.0.2.{}, 198.51.100.1", True),
        (2, "192.0.2.{}, 198.51.100.1", False),
        (1, "2001:db8::{}", True),
    ],
)
def test_only_our_own_proxies_are_believed_about_an_address(two_each, settings, proxies, forwarded, shared):
    settings.PROXIES = proxies
    replies = [post("API_CHECKS", HTTP_X_FORWARDED_FOR=forwarded.format(number)) for number in (1, 2, 3)]
    assert (replies[-1].status_code == 429) == shared


def test_a_full_account_is_refused_clearly_until_its_bin_is_emptied(signed_in, user, monkeypatch):
    monkeypatch.setattr(allowances, "MOST_ROSTERS", 2)
    kept, binned = SavedRosterFactory.create_batch(2, owner=user)
    theirs = SavedRosterFactory()
    signed_in.post(reverse("rosters:delete", args=[binned.id]))

    refused = signed_in.post(reverse("rosters:copy", args=[kept.id]))
    assertContains(refused, "may keep 2 rosters, counting the bin", status_code=422)
    assert "This is a copy" not in refused.text + signed_in.get("/").text

    assertContains(signed_in.get(reverse("rosters:empty_bin")), binned.name)
    signed_in.post(reverse("rosters:empty_bin"), {"rosters": f"{kept.id} {binned.id} {theirs.id}"})
    assert set(SavedRoster.objects.all()) == {kept, theirs}
    assert signed_in.post(START).status_code == 302


def test_emptying_the_bin_leaves_a_submission_standing():
    table = Table()
    seat = table.seat()
    sent = table.submit(seat)
    client = Client()
    client.force_login(seat.player, backend="django.contrib.auth.backends.ModelBackend")
    client.post(reverse("rosters:delete", args=[seat.roster_id]))
    client.post(reverse("rosters:empty_bin"), {"rosters": seat.roster_id})

    assert not SavedRoster.objects.exists()
    assertContains(table.get(table.olga, "submission", sent), "Vorx")
    assert table.get(seat.player, "seat", seat).status_code == 200
