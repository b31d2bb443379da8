"""Whatever is typed into any form stays text, or is refused."""

import csv
import io
from urllib.parse import urlsplit

import pytest
from django.db import transaction
from django.test.signals import template_rendered
from django.urls import resolve

from campaigns.models import Campaign
from rosters.models import SavedRoster
from skirmish import demo
from skirmish.accounts.models import User
from tests.campaigns.table import browser_of
from tests.crawling import Page, crawl

pytestmark = [pytest.mark.slow, pytest.mark.django_db]

HOSTILE = "=1+1\"'><b injected>\r\nX-Injected: {{ 7 }}%s</textarea><b injected=a>"


@pytest.fixture(autouse=True)
def no_template_contexts(monkeypatch):
    """Stop the test client copying the context of each template, of which a long form has thousands."""
    monkeypatch.setattr(template_rendered, "send", lambda **details: [])


@pytest.fixture
def clients(settings):
    """An organiser who is also the admin, and players at different stages of a campaign."""
    settings.SENDS_MAIL, settings.SITE_URL = True, "http://localhost"
    _, organiser, players = demo.build()
    User.objects.update(email="someone@club.test")
    User.objects.filter(username=organiser.username).update(is_staff=True, is_superuser=True)
    for saved in SavedRoster.objects.all():
        SavedRoster.objects.filter(id=saved.id).update(share=saved.id)
    chosen = [who for who in players if who.username.startswith(("edda", "ines", "mara", "nico"))]
    return [*(browser_of(User.objects.get(username=who.username)) for who in (*chosen, organiser)), browser_of(None)]


def every_form(clients):
    """Each kind of form once, for each of its buttons."""
    seen = set()
    for client in clients:
        for page in crawl(client, "/", each=3):
            for form in page.forms:
                route = resolve(urlsplit(form.action).path).view_name
                for button in () if route.endswith("logout") else form.buttons[:3] or [{}]:
                    kind = (route, form.values.get("op"), *[name for name in form.values if "/" not in name], *button)
                    kind += tuple(button.values()) * bool(form.typed)
                    if kind not in seen:
                        seen.add(kind)
                        yield client, form, button


def send(client, form, fields, follow=False):
    response = getattr(client, form.method)(form.action, fields, follow=follow)
    assert response.status_code < 500, (form.action, fields)
    return Page(response.request["PATH_INFO"], response)


def test_a_nul_in_any_field_or_address_is_never_a_fault(clients):
    for client, form, button in every_form(clients):
        fields = form.values | button | dict.fromkeys(form.typed, "Words")
        names = [name for name in fields if name != "csrfmiddlewaretoken"]
        # The admin's long forms and the desk's grids are the same kind of field over and over.
        for name in names[: 3 if form.action.startswith(("/admin/", "/prices/")) else None]:
            with transaction.atomic():
                send(client, form, fields | {name: "a\0b"})
                transaction.set_rollback(True)
    for path in ("/rules/lists/%00/", "/admin/rules/item/?book__key__exact=%00", "/admin/rules/item/%00/change/"):
        assert clients[-2].get(path).status_code < 500


def test_markup_formulas_and_newlines_stay_text_in_every_page_header_mail_and_export(
    clients, mailoutbox, django_capture_on_commit_callbacks
):
    Campaign.objects.update(name=HOSTILE)  # before any mail goes
    pages = []
    with django_capture_on_commit_callbacks(execute=True):
        for client, form, button in list(every_form(clients)):
            for typed in [form.typed, *([name] for name in form.typed[1:3])] if form.typed else ():
                fields = form.values | button | dict.fromkeys(typed, HOSTILE)
                pages.append(send(client, form, fields, follow=True))
    pages += (page for client in clients for page in crawl(client, "/", each=4))

    showing = {page.route for page in pages if b"&lt;b injected&gt;" in page.response.content}
    assert showing >= {"rosters:sheet", "rosters:print", "rosters:play", "rosters:history", "shared:sheet"}
    assert showing >= {f"campaigns:{name}" for name in ("board", "submission", "log", "pack", "battle", "pool")}
    assert [page.url for page in pages if "injected" in page.attributes] == []
    assert [page.url for page in pages if "X-Injected" in page.response.headers] == []
    assert any("injected" in letter.subject for letter in mailoutbox)
    assert all("X-Injected" not in letter.message() for letter in mailoutbox)
    sheets = [page.response.content.decode() for page in pages if page.route == "campaigns:board-csv"]
    cells = [cell for sheet in sheets for row in csv.reader(io.StringIO(sheet)) for cell in row if "1+1" in cell]
    assert cells
    assert not [cell for cell in cells if cell.startswith("=")]
