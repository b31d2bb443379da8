import pytest
from django.test import Client
from django.urls import reverse

from rosters.looks import photos
from rosters.models import SavedRoster
from rosters.owners import GUEST_COOKIE
from rosters.urls import urlpatterns
from rules.store import current_catalogue
from tests.factories import UserFactory
from tests.rosters.test_looks import picture

ROUTES = {route.name: route.pattern.converters for route in urlpatterns if "roster_id" in route.pattern.converters}


def start(client):
    url = reverse("rosters:start", args=[current_catalogue().armies[0].key])
    return client.post(url, follow=True).context["saved"]


def visitor(kind):
    client = Client()
    if kind == "user":
        client.force_login(UserFactory(), backend="django.contrib.auth.backends.ModelBackend")
    if kind == "guest":
        start(client)
    return client


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("stranger", ["user", "guest", "signed out"])
@pytest.mark.parametrize("owner", ["user", "guest"])
def test_anyone_but_the_owner_gets_404(db, owner, stranger, route):
    mine, theirs = visitor(owner), visitor(stranger)
    saved = start(mine)
    values = {"roster_id": saved.id, "number": 1}
    if "photo_id" in ROUTES[route]:
        photos.add(saved.id, "team", picture())
        values["photo_id"] = saved.photos.get().id
    url = reverse(f"rosters:{route}", kwargs={name: values[name] for name in ROUTES[route]})
    before = list(SavedRoster.objects.values())
    responses = [theirs.get(url), theirs.post(url), theirs.post(url, {"op": "name-roster", "name": "Mine now"})]
    assert {response.status_code for response in responses} - {405} == {404}
    assert list(SavedRoster.objects.values()) == before
    assert {mine.get(url).status_code, mine.post(url).status_code} - {404, 405}


def test_a_guest_keeps_their_rosters_when_the_browser_restarts(client, db):
    saved = start(client)
    cookie = client.cookies[GUEST_COOKIE]
    assert cookie["max-age"] > 365 * 24 * 60 * 60
    assert cookie["httponly"]
    restarted = Client()
    restarted.cookies[GUEST_COOKIE] = cookie.value
    assert restarted.get(saved.get_absolute_url()).status_code == 200


def test_an_unsigned_guest_cookie_opens_nothing(client, db):
    saved = start(client)
    client.cookies[GUEST_COOKIE] = saved.guest
    assert client.get(saved.get_absolute_url()).status_code == 404
