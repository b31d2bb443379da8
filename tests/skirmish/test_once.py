"""A form acts once: what a repeat gets, who gets it, and what is locked meanwhile."""

import threading
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.auth.hashers import MD5PasswordHasher
from django.db import OperationalError, connection, connections
from django.http import HttpResponse
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains

from rosters import owners
from rosters.models import SavedRoster, Usage
from rosters.views import editor
from rosters.views.importing import Importer
from skirmish import background
from skirmish.accounts.models import User
from skirmish.accounts.views.passwords import _reset_path
from skirmish.once.models import Receipt
from skirmish.once.receipts import KEPT_FOR, SentForm
from skirmish.outbox.models import Letter
from tests.campaigns.table import Table
from tests.crawling import Page
from tests.factories import PASSWORD, SavedRosterFactory, UserFactory
from tests.rosters.importing import CLEAN
from tests.skirmish.test_failures import full, locked

pytestmark = pytest.mark.django_db
committing = pytest.mark.django_db(transaction=True)

NEW_ACCOUNT = {"username": "vorx", "password1": PASSWORD, "password2": PASSWORD}
START = "/rosters/new/sb.iron-warriors/"


def browser(like=None):
    client = Client(enforce_csrf_checks=True)
    if like:
        client.cookies = deepcopy(like.cookies)
    return client


def tokens(client, page="/accounts/login/"):
    """Return the hidden tokens of a fresh page."""
    values = Page(page, client.get(page)).forms[-1].values
    return {name: values[name] for name in ("csrfmiddlewaretoken", "form_token")}


def notices(response):
    return [str(message) for message in response.context["messages"]]


@pytest.mark.parametrize("kept_cookies", [True, False])
@pytest.mark.parametrize("route", ["signup", "login"])
def test_a_repeat_of_signing_up_or_in_leaves_the_browser_signed_in(route, kept_cookies):
    if route == "login":
        UserFactory(username="vorx")
    first = browser()
    first.post(START, tokens(first))
    fields = tokens(first) | NEW_ACCOUNT | {"password": PASSWORD}
    unanswered = browser(like=first)
    landing = first.post(reverse(route), fields)["Location"]

    second = first if kept_cookies else unanswered
    page = second.post(reverse(route), fields, follow=True)

    assert page.redirect_chain == [(landing, 302)]
    assert get_user(second).username == "vorx"
    assert notices(page) == (["Welcome, vorx.", "Moved 1 roster to your account."] if route == "signup" else [])
    assert second.post(START, tokens(second)).status_code == 302


def test_a_repeat_of_a_new_guests_first_roster_gives_the_browser_that_roster():
    first = browser()
    fields = tokens(first)
    second = browser(like=first)
    first.post(START, fields)
    assertContains(second.post(START, fields, follow=True), "Saved for this browser")
    assert SavedRoster.objects.count() == 1


def test_sending_it_again_after_signing_out_signs_nobody_in():
    client = browser()
    fields = tokens(client) | NEW_ACCOUNT
    unanswered = browser(like=client)
    client.post(reverse("signup"), fields)
    client.post(reverse("logout"), tokens(client))
    for each in (client, unanswered):
        assertContains(each.post(reverse("signup"), fields), "out of date", status_code=403)
        assert not get_user(each).is_authenticated


def test_another_browser_gets_nothing_from_a_copy_of_the_form():
    client = browser()
    fields = tokens(client) | NEW_ACCOUNT
    client.post(reverse("signup"), fields)
    stranger = browser()
    tokens(stranger)
    assert stranger.post(reverse("signup"), fields).status_code == 403
    assert not get_user(stranger).is_authenticated


def test_a_receipt_shows_no_secret():
    client = browser()
    fields = tokens(client) | NEW_ACCOUNT
    client.post(reverse("signup"), fields)
    key, outcome = Receipt.objects.values_list("key", "outcome").get()
    stored = key.encode() + outcome.encode() + b64decode(outcome)
    for secret in (PASSWORD, "vorx", fields["form_token"], client.cookies[settings.SESSION_COOKIE_NAME].value):
        assert secret.encode() not in stored


def test_another_page_another_button_or_no_token_is_another_act(client):
    fields = tokens(client)
    for sent in (fields, fields, fields | {"from": "sample"}, tokens(client), {}, {}):
        client.post(START, sent)
    assert SavedRoster.objects.count() == 5


def test_a_refused_form_can_be_sent_again(client):
    squatter = UserFactory(username="vorx")
    fields = tokens(client) | NEW_ACCOUNT
    assertContains(client.post(reverse("signup"), fields), "is taken")
    squatter.delete()
    assert client.post(reverse("signup"), fields).status_code == 302


def test_wrong_passwords_from_one_page_still_count_towards_the_lock_out(client, user):
    fields = tokens(client) | {"username": user.username, "password": "wrong"}
    statuses = [client.post(reverse("login"), fields).status_code for _ in range(settings.AXES_FAILURE_LIMIT)]
    assert (statuses[0], statuses[-1]) == (200, 429)


def test_old_receipts_are_cleared(client):
    client.post(START, tokens(client))
    Receipt.objects.update(created_at=timezone.now() - KEPT_FOR - timedelta(seconds=1))
    client.post(START, tokens(client))
    assert Receipt.objects.count() == 1


@committing
def test_a_view_that_fails_keeps_nothing_but_its_throttle(client, monkeypatch):
    fields = tokens(client)
    with monkeypatch.context() as patch:
        patch.setattr(owners, "remember_guest", lambda *details: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            client.post(START, fields)
    assert (SavedRoster.objects.count(), Receipt.objects.count(), Usage.objects.get().spent) == (0, 0, 1)
    assert client.post(START, fields).status_code == 302


@committing
@pytest.mark.parametrize("action", [START, "/accounts/signup/"])
def test_two_at_the_same_moment_act_once(action, monkeypatch):
    """Neither goes on until both have looked for a receipt and found none."""
    both_looked = threading.Barrier(2, timeout=20)
    thread = threading.local()
    look = SentForm.stored_outcome

    def look_and_wait(form):
        found = look(form)
        if not hasattr(thread, "waited"):
            thread.waited = both_looked.wait()
        return found

    def send(client):
        try:
            return client.post(action, fields)["Location"]
        finally:
            connections.close_all()

    first = browser()
    fields = tokens(first) | NEW_ACCOUNT
    clients = [first, browser(like=first)]
    monkeypatch.setattr(SentForm, "stored_outcome", look_and_wait)
    with ThreadPoolExecutor(2) as pool:
        (landing,) = set(pool.map(send, clients))

    assert SavedRoster.objects.count() + User.objects.count() == 1
    for client in clients:
        assertContains(client.get(landing), "Saved for this browser" if action == START else "Welcome, vorx.", count=1)


def can_write_elsewhere():
    """Return whether another connection could spend a throttle at this moment."""
    rival = connections.create_connection("default")
    try:
        with rival.cursor() as cursor:
            cursor.execute("PRAGMA busy_timeout = 50" if rival.vendor == "sqlite" else "SET lock_timeout = 50")
            cursor.execute("UPDATE rosters_usage SET spent = spent")
    except OperationalError:
        return False
    finally:
        rival.close()
    return True


@committing
def test_nothing_is_locked_while_a_password_is_hashed_or_an_import_is_read(client, monkeypatch):
    free = []

    def watched(slow):
        def work(*arguments):
            free.append(can_write_elsewhere())
            return slow(*arguments)

        return work

    monkeypatch.setattr(MD5PasswordHasher, "encode", watched(MD5PasswordHasher.encode))
    monkeypatch.setattr(Importer, "previews", watched(Importer.previews))
    client.post(reverse("signup"), tokens(client) | NEW_ACCOUNT)
    client.post(reverse("login"), tokens(client) | {"username": "vorx", "password": PASSWORD})
    client.post(reverse("rosters:import"), tokens(client) | {"text": CLEAN})
    assert free == [True, True, True]

    link = client.get(_reset_path(User.objects.get(username="vorx"))).url
    client.post(link, tokens(client) | {"new_password1": PASSWORD, "new_password2": PASSWORD})
    assert free == [True, True, True, True]


@committing
def test_nothing_is_locked_while_a_refusal_is_drawn(signed_in, user, monkeypatch):
    free = []
    monkeypatch.setattr(editor, "_respond", lambda *_, **__: free.append(can_write_elsewhere()) or HttpResponse())
    signed_in.post(
        reverse("rosters:edit", args=[SavedRosterFactory(owner=user).id]), tokens(signed_in) | {"op": "undo"}
    )
    assert free == [True]
    assert not Receipt.objects.exists()


@committing
def test_mail_goes_once_and_after_the_commit(client, settings, monkeypatch):
    settings.SENDS_MAIL = True
    in_transaction = []
    settings.EMAIL_BACKEND = "skirmish.outbox.backend.Outbox"
    monkeypatch.setattr(background, "send_mail_soon", lambda: in_transaction.append(connection.in_atomic_block))
    table = Table()
    seat = table.seat()
    client.force_login(seat.player, backend="django.contrib.auth.backends.ModelBackend")
    fields = tokens(client)
    for _ in range(2):
        client.post(table.url("submit", seat), fields)
    assert (in_transaction, Letter.objects.count()) == ([False], 2)  # one for each organiser


@committing
@pytest.mark.fault
@pytest.mark.parametrize(("trouble", "status"), [(locked, 503), (full, 507)])
def test_a_form_that_the_database_cannot_take_says_so_and_acts_when_sent_again(signed_in, user, trouble, status):
    saved = SavedRosterFactory(owner=user, members=[{"model": "Aspiring Champion", "notes": "Long. " * 800}])
    copy = (reverse("rosters:copy", args=[saved.id]), tokens(signed_in))
    with trouble():
        assertContains(signed_in.post(*copy), "That was not saved", status_code=status)
    assert notices(signed_in.post(*copy, follow=True)) == [f"This is a copy of {saved.name}."]
    assert SavedRoster.objects.count() == 2
