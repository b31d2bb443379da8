"""Every form on the site, found by one crawl: it acts once, and whatever is typed into it stays text or is refused."""

import csv
import io
import re
from collections import defaultdict
from contextlib import contextmanager, nullcontext
from copy import deepcopy
from dataclasses import dataclass
from urllib.parse import urlencode

import pytest
from django.contrib.auth.hashers import make_password
from django.db import connection, transaction
from django.test import Client
from django.test.signals import template_rendered
from django.urls import reverse

from campaigns.models import Campaign
from rosters import writer
from rosters.models import SavedRoster
from skirmish import demo
from skirmish.accounts.models import User
from tests.campaigns.table import browser_of
from tests.crawling import Form, Page, crawl, route_of
from tests.factories import PASSWORD, SavedRosterFactory, UserFactory
from tests.pricing import RAPTOR, draft
from tests.rosters.importing import CLEAN

# The group keeps these tests on one worker, so that the site is crawled once.
pytestmark = [pytest.mark.slow, pytest.mark.django_db, pytest.mark.xdist_group("every_form")]

HOSTILE = "=1+1\"'><b injected>\r\nX-Injected: {{ 7 }}%s</textarea><b injected=a>"
TOKENS = ("csrfmiddlewaretoken", "form_token")
# A refused form still counts towards throttles and lock-outs, and any page may renew its session.
COUNTERS = {"rosters_usage", "axes_accessattempt", "django_session"}
# What a form needs in order to act, where any words will not do.
ANSWERS = {
    "login": {"username": "spare"},
    "reset_link": {"username": "spare"},
    "rosters:import": {"text": CLEAN},
    "campaigns:import": {"text": CLEAN},
    "campaigns:organisers": {"username": "spare"},
}
# A form that was only refused would prove little.
MUST_ACT = {
    *("signup", "login", "logout", "password_change", "delete_account", "shared:copy"),
    *("rosters:start", "rosters:copy", "rosters:delete", "rosters:edit", "rosters:import"),
    *("campaigns:create", "campaigns:players", "campaigns:submit", "campaigns:decide", "campaigns:comment"),
    *("campaigns:battle", "campaigns:aftermath", "campaigns:adjust-pool", "campaigns:import"),
    *("campaigns:report", "campaigns:join"),
    *("prices:desk", "prices:preview", "admin:rules_armylist_copy", "admin:rules_offer_change"),
}


@dataclass
class Press:
    """One button of one form, as a client met it."""

    client: Client
    form: Form
    action: str
    fields: dict

    @property
    def route(self):
        return route_of(self.action)

    def send(self, fields, follow=False, client=None):
        request = getattr(client or self.client, self.form.method)
        if self.form.method == "post" and not self.form.multipart:
            response = request(self.action, urlencode(fields), "application/x-www-form-urlencoded", follow=follow)
        else:
            response = request(self.action, fields, follow=follow)
        assert response.status_code < 500, (self.action, fields)
        return Page(response.request["PATH_INFO"], response)


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@pytest.fixture(scope="module")
def site(django_db_setup, django_db_blocker):
    """The clients and all that they can press. Each test starts from the rows that the crawl saw."""
    with pytest.MonkeyPatch.context() as patch, django_db_blocker.unblock(), undone():
        # Stop the test client copying the context of each template, of which a long form has thousands.
        patch.setattr(template_rendered, "send", lambda **details: [])
        patch.setattr("django.conf.settings.SENDS_MAIL", True)
        patch.setattr("django.conf.settings.SITE_URL", "http://localhost")
        clients = people()
        yield clients, list(every_press(clients))


@pytest.fixture
def clients(site):
    cookies = [deepcopy(client.cookies) for client in site[0]]
    yield site[0]
    for client, kept in zip(site[0], cookies, strict=True):
        client.cookies = kept


@pytest.fixture
def presses(site, clients):
    return site[1]


def people():
    """Return clients for players at different stages of a campaign, an organiser who is the admin, and a guest."""
    _, organiser, players = demo.build()
    UserFactory(username="spare")
    draft({RAPTOR: 31})
    User.objects.update(email="someone@club.test", password=make_password(PASSWORD))
    User.objects.filter(username=organiser.username).update(is_staff=True, is_superuser=True)
    for saved in SavedRoster.objects.all():
        SavedRoster.objects.filter(id=saved.id).update(share=saved.id)
    writer.move_to_bin(SavedRosterFactory(owner=User.objects.get(username=organiser.username)).id)
    chosen = [who for who in players if who.username.startswith(("edda", "ines", "mara", "nico"))]
    return [*(browser_of(User.objects.get(username=who.username)) for who in (*chosen, organiser)), browser_of(None)]


def every_press(clients):
    """Yield each kind of form once, for each kind of button that it has."""
    seen = set()
    for client, page in every_page(clients):
        for press in presses_on(client, page):
            names = [name for name in press.fields if "/" not in name]
            edit = re.match(r"op=[\w-]+", press.fields.get("do", ""))
            kind = (press.route, press.fields.get("op"), *names, edit and edit[0])
            if press.form.typed:
                kind += tuple(value for name, value in press.fields.items() if name not in press.form.values)
            if kind not in seen:
                seen.add(kind)
                yield press


def every_page(clients):
    """Yield each client with the pages that its links reach, and then the pages to which no link leads."""
    for client in clients:
        for page in crawl(client, "/", each=3):
            yield client, page
    campaign = Campaign.objects.get()
    first, second = (campaign.seats.get(name__startswith=name).id for name in ("bram", "gita"))
    report = reverse("campaigns:report", args=[campaign.id], query={"a": first, "b": second})
    invitation = reverse("campaigns:join", args=[campaign.invitation])
    for client, address in ((clients[-2], report), (browser_of(User.objects.get(username="spare")), invitation)):
        yield client, Page(address, client.get(address))


def presses_on(client, page):
    for form in page.forms:
        if not form.buttons:
            yield Press(client, form, form.action, form.values)
        for button in form.buttons[:3] if form.typed else form.buttons:
            # The admin's other two Save buttons differ only in the page after, so one short form stands for all.
            if button.values.keys() & {"_addanother", "_continue"} and page.route != "admin:rules_skill_change":
                continue
            yield Press(client, form, button.action or form.action, form.values | button.values)


def filled_in(press):
    """Return the form's fields as somebody who meant it would send them."""
    fields = dict(press.fields)
    for name, kind in press.form.kinds.items():
        if kind == "password":
            fields[name] = PASSWORD
        elif kind == "email":
            fields[name] = "someone@club.test"
        elif not fields.get(name) and (name in press.form.required or name in ("name", "notes", "reason", "text")):
            fields[name] = "Words"
    cell = next((name for name in fields if name.startswith("cell/")), None)
    if cell:  # The desk saves only the figures that differ.
        fields[cell] = "3" if fields[cell] == "4" else "4"
    for name, answer in ANSWERS.get(press.route, {}).items():
        if name in fields:
            fields[name] = answer
    return fields


@contextmanager
def tables_written():
    tables = set()

    def note(execute, sql, *details):
        tables.update(re.findall(r'^(?:INSERT(?: OR IGNORE)? INTO|UPDATE|DELETE FROM) "(\w+)"', sql))
        return execute(sql, *details)

    with connection.execute_wrapper(note):
        yield tables


def rows_of(tables):
    rows = {}
    with connection.cursor() as cursor:
        for table in tables - COUNTERS:
            cursor.execute(f'SELECT * FROM "{table}"')
            rows[table] = sorted(map(repr, cursor.fetchall()))
    return rows


def send_twice(press, keeps_cookies):
    """Return the first reply's page, and what the second did that it should not have."""
    client = browser_of(None)
    client.cookies = deepcopy(press.client.cookies)
    fields = filled_in(press)
    with undone():
        with tables_written() as first_wrote:
            first = press.send(fields, client=client)
        rows = rows_of(first_wrote)
        if not keeps_cookies:
            client.cookies = deepcopy(press.client.cookies)
        with tables_written() as second_wrote:
            second = press.send(fields, client=client)
        faults = []
        if rows_of(first_wrote | second_wrote) != rows:
            faults.append("changed rows")
    ends = [(page.response.status_code, page.response.get("Location")) for page in (first, second)]
    if ends[0] != ends[1]:
        faults.append(f"ended at {ends[1]}, not {ends[0]}")
    return first, bool(rows) or "django_session" in first_wrote, faults


def test_every_form_sent_twice_acts_once_and_ends_on_the_same_page(presses):
    waiting = [press for press in presses if press.form.method == "post"]
    assert [press.action for press in waiting if not press.fields.get("form_token")] == []
    faults = defaultdict(list)
    acted = set()
    for number, press in enumerate(waiting):
        first, wrote, found = send_twice(press, keeps_cookies=number % 2)
        for fault in found:
            faults[press.route].append(fault)
        if wrote and first.response.status_code == 302:
            acted.add(press.route)
        elif "text" in press.fields and press.route.endswith(":import") and "upload" in first.html:
            waiting += [saving for saving in presses_on(press.client, first) if "save" in saving.fields]
    assert faults == {}
    assert acted >= MUST_ACT


def test_the_walk_notices_a_form_that_acts_twice(presses, settings):
    settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if not name.endswith("ActOnce")]
    copy = next(press for press in presses if press.route == "rosters:copy")
    _, _, faults = send_twice(copy, keeps_cookies=True)
    assert "changed rows" in faults


def test_a_nul_in_any_field_or_address_is_never_a_fault(clients, presses):
    tried = set()  # The sheet's buttons share one form.
    for press in presses:
        kind = (press.route, press.fields.get("op"), *press.fields)
        if press.route.endswith("logout") or (press.route == "rosters:edit" and kind in tried):
            continue
        tried.add(kind)
        fields = press.fields | dict.fromkeys(press.form.typed, "Words")
        names = [name for name in fields if name not in TOKENS]
        # The admin's long forms and the desk's grids are the same kind of field over and over.
        for name in names[: 3 if press.action.startswith(("/admin/", "/prices/")) else None]:
            with undone():
                press.send(fields | {name: "a\0b"})
    for path in ("/rules/lists/%00/", "/admin/rules/item/?book__key__exact=%00", "/admin/rules/item/%00/change/"):
        assert clients[-2].get(path).status_code < 500


def test_markup_formulas_and_newlines_stay_text_in_every_page_header_mail_and_export(
    clients, presses, mailoutbox, django_capture_on_commit_callbacks
):
    Campaign.objects.update(name=HOSTILE)  # before any mail goes
    pages = []
    with django_capture_on_commit_callbacks(execute=True):
        for press in presses:
            names = press.form.typed
            for typed in [names, *([name] for name in names[1:3])] if names else ():
                # Typing a campaign's own name deletes it, and its pages are still to be read.
                with undone() if press.route == "campaigns:delete" else nullcontext():
                    pages.append(press.send(press.fields | dict.fromkeys(typed, HOSTILE), follow=True))
    for client in clients:
        pages += crawl(client, "/", each=4)

    showing = {page.route for page in pages if b"&lt;b injected&gt;" in page.response.content}
    assert showing >= {"rosters:sheet", "rosters:print", "rosters:play", "rosters:history", "shared:sheet"}
    assert showing >= {f"campaigns:{name}" for name in ("board", "submission", "log", "pack", "battle", "pool")}
    assert [page.url for page in pages if page.has_attribute("injected")] == []
    assert [page.url for page in pages if "X-Injected" in page.response.headers] == []
    assert any("injected" in letter.subject for letter in mailoutbox)
    assert all("X-Injected" not in letter.message() for letter in mailoutbox)
    sheets = [page.response.content.decode() for page in pages if page.route == "campaigns:board-csv"]
    cells = [cell for sheet in sheets for row in csv.reader(io.StringIO(sheet)) for cell in row if "1+1" in cell]
    assert cells
    assert not [cell for cell in cells if cell.startswith("=")]
