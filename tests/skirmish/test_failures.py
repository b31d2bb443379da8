"""A database that is locked, full or gone."""

from contextlib import contextmanager

import pytest
from django.db import OperationalError, connection, connections
from django.urls import reverse
from pytest_django.asserts import assertContains

from rosters.models import SavedRoster
from tests.factories import SavedRosterFactory

pytestmark = [pytest.mark.fault, pytest.mark.django_db(transaction=True)]


def run(database, sqlite, postgresql):
    with database.cursor() as cursor:
        cursor.execute({"sqlite": sqlite, "postgresql": postgresql}[database.vendor])


@contextmanager
def locked():
    rival = connections.create_connection("default")
    run(rival, "BEGIN IMMEDIATE", "BEGIN; LOCK rosters_savedroster IN EXCLUSIVE MODE")
    run(connection, "PRAGMA busy_timeout = 50", "SET lock_timeout = 50")
    try:
        yield
    finally:
        rival.close()
        connection.close()


@contextmanager
def full():
    """PostgreSQL has no quota, so there a trigger raises the error that a full disk does."""
    run(
        connection,
        "VACUUM",
        "CREATE FUNCTION no_room() RETURNS trigger AS 'BEGIN RAISE disk_full; END' LANGUAGE plpgsql",
    )
    trigger = "CREATE TRIGGER no_room BEFORE INSERT ON rosters_revision EXECUTE FUNCTION no_room()"
    run(connection, "PRAGMA max_page_count = 1", trigger)
    try:
        yield
    finally:
        run(connection, "SELECT 1", "DROP FUNCTION no_room CASCADE")
        connection.close()


@pytest.mark.parametrize(("trouble", "status", "reason"), [(locked, 503, "busy"), (full, 507, "run out of storage")])
def test_a_write_that_fails_says_so_and_works_when_tried_again(signed_in, user, trouble, status, reason):
    saved = SavedRosterFactory(owner=user, members=[{"model": "Aspiring Champion", "notes": "Long. " * 800}])
    edit = (reverse("rosters:edit", args=[saved.id]), {"op": "duplicate", "member": "m1", "token": "click"})

    with trouble():
        for response in (signed_in.post(*edit), signed_in.post(reverse("rosters:copy", args=[saved.id]))):
            assertContains(response, "That was not saved", status_code=status)
            assertContains(response, reason, status_code=status)
        page = signed_in.get(saved.get_absolute_url())
        assertContains(page, saved.name)
        assert "This is a copy" not in page.text
    assert SavedRoster.objects.get().roster == saved.roster

    signed_in.post(*edit)
    assert len(SavedRoster.objects.get().roster.members) == 2


def test_with_the_database_gone_healthz_fails_and_pages_say_why(signed_in):
    def gone(*query):
        raise OperationalError("the connection is closed")

    assert signed_in.get("/healthz").status_code == 200
    with connection.execute_wrapper(gone):
        assert signed_in.get("/healthz").status_code == 503
        assertContains(signed_in.get(reverse("rosters:mine")), "busy or unavailable", status_code=503)
        assert "unavailable" in signed_in.post(reverse("api:check"), {"file": "Iron Warriors"}).json()["error"]
