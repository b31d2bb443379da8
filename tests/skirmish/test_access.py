"""Every address on the site has a stated rule, and keeps to it."""

import re

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from rosters.games import sides
from rosters.models import SavedRoster
from tests.campaigns.table import browser_of
from tests.campaigns.test_access import ADMITTED
from tests.factories import SavedRosterFactory, UserFactory

pytestmark = pytest.mark.django_db

ADMIN = {"admin"}
OWNER = {"owner"}
SIGNED_IN = {"owner", "stranger", "admin"}
ANYONE = SIGNED_IN | {"signed out"}
SECRET = "whoever holds the secret in the address"
ADMIN_SITES = ("admin:", "draft:")
GATE = "as tests/campaigns/test_access.py states"

NAMES = {
    "": [
        (ANYONE, "home healthz odds signup login logout password_reset"),
        (SIGNED_IN, "account delete_account password_change guest_rosters"),
        (ADMIN, "reset_link"),
        (SECRET, "admin_link password_reset_confirm"),
    ],
    "api:": [(ANYONE, "check schema")],
    "reference:": [(ANYONE, "index search list powers tables glossary scenarios rulings")],
    "prices:": [
        (ANYONE, "changes"),
        (ADMIN, "desk profiles preview rosters spreadsheet export merge versions compare version restore"),
        (ADMIN, "weapons export_profiles export_weapons books upload download cap skills"),
    ],
    "rosters:": [
        (ANYONE, "mine start import export_all empty_bin play_worker"),  # each visitor finds only their own there
        (OWNER, "sheet edit print history revision share export export_json export_text play copy delete restore"),
        (OWNER, "play_select"),
        (OWNER, "look change_photo photo variants compare games odds play_odds"),
    ],
    "games:": [
        (ANYONE, "mine play_worker"),
        (OWNER, "play odds options news marks ready accept choose"),
        (SECRET, "join move"),
    ],
    "shared:": [(SECRET, "sheet print json copy photo play")],
    "public:": [(SECRET, "page pairings standings round slips list standings-csv results-csv json")],
    "campaigns:": [(GATE, " ".join(ADMITTED))],
}
RULES = {app + name: rule for app, rules in NAMES.items() for rule, names in rules for name in names.split()}
RULES["admin_login"] = ANYONE


def walk(patterns=None, namespace=""):
    """Each route's name, with the arguments that it takes."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            inner = f"{pattern.namespace}:" if pattern.namespace else namespace
            yield from walk(pattern.url_patterns, inner)
        elif pattern.name or namespace not in ADMIN_SITES:  # Django's unnamed ones redirect to its named ones.
            yield f"{namespace}{pattern.name}", list(pattern.pattern.regex.groupindex)


ROUTES = dict(walk())


def rule_for(route):
    if route.startswith(ADMIN_SITES):  # Its own ways in and out only lead to ours.
        return None if route in ("admin:login", "admin:logout") else ADMIN
    return RULES[route]


@pytest.fixture
def address(user):
    saved = SavedRosterFactory(owner=user)
    SavedRoster.objects.update(share="the-real-secret")
    saved.photos.create(id="1", large=b"", small=b"")
    known = {"roster_id": saved.id, "list_key": saved.army_list, "kind": "csv", "app_label": "rules"}
    known["book_key"] = "sb"
    known["side_id"] = sides.start(sides.Brought.of(saved), "Ada", owner_id=user.pk).id
    return lambda route: reverse(route, kwargs={name: known.get(name, 1) for name in ROUTES[route]})


def is_let_in(client, url):
    with transaction.atomic():
        responses = [client.get(url), client.post(url)]
        transaction.set_rollback(True)
    assert all(response.status_code < 500 for response in responses), url
    return any(
        response.status_code not in (403, 404, 405, 410)
        and not re.match(r"/(accounts|admin)/login/\?next=", response.get("Location", ""))
        and b"no longer works" not in getattr(response, "content", b"")
        for response in responses
    )


def test_every_route_has_a_stated_rule():
    assert sorted(route for route in ROUTES if not route.startswith(ADMIN_SITES)) == sorted(RULES)


@pytest.mark.slow
def test_each_route_admits_only_those_in_its_rule(address, user):
    admin = UserFactory(is_staff=True, is_superuser=True)
    people = {"owner": user, "stranger": UserFactory(), "admin": admin, "signed out": None}
    for route in ROUTES:
        if (rule := rule_for(route)) not in (GATE, None):
            admitted = {who for who, person in people.items() if is_let_in(browser_of(person), address(route))}
            if route.startswith(ADMIN_SITES):  # The ids are made up, and some pages are shut even to admins.
                assert admitted <= ADMIN, route
            else:
                assert admitted == (set() if rule == SECRET else rule), route


def test_every_route_but_the_api_refuses_a_write_from_another_site(address, user):
    client = Client(enforce_csrf_checks=True)
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    unguarded = [route for route in ROUTES if "reload the page" not in client.post(address(route)).text]
    assert unguarded == ["api:check"]


def test_every_route_answers_under_the_strict_policy(address, signed_in):
    (policy,) = {signed_in.get(address(route))["Content-Security-Policy"] for route in ROUTES}
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
