import pytest
from django.urls import reverse

from skirmish.desk.urls import urlpatterns

pytestmark = pytest.mark.django_db

ARGUMENTS = {"number": 1, "kind": "csv", "book_key": "sb"}
ROUTES = [
    reverse(f"prices:{route.name}", kwargs={name: ARGUMENTS[name] for name in route.pattern.converters})
    for route in urlpatterns
    if route.name != "changes"
]


@pytest.mark.parametrize("url", ROUTES)
def test_only_an_admin_reaches_the_desk(client, user, url):
    for ask in (client.get, client.post):
        assert ask(url).url == f"{reverse('login')}?next={url}"
        assert ask(url, headers={"HX-Request": "true"}).status_code == 403
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    assert [ask(url).status_code for ask in (client.get, client.post)] == [403, 403]


@pytest.mark.parametrize("url", ROUTES)
def test_an_admin_gets_an_answer_to_an_empty_or_senseless_request(admin, url):
    nonsense = dict.fromkeys(["page", "old", "new", "book", "q", "seen", "note", "waiting", "seen/x", "insist"], "\0é")
    for answer in (admin.get(url), admin.post(url), admin.get(url, nonsense), admin.post(url, nonsense)):
        assert answer.status_code in (200, 302, 400, 405, 409, 422)


def test_the_menu_offers_the_desk_only_to_admins(admin, user):
    assert "Price desk" in admin.get("/").text
    admin.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    page = admin.get("/").text
    assert "Price desk" not in page
    assert reverse("prices:changes") in page
