"""Archiving and deleting a campaign, and deadlines that have passed."""

from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns import ending, organising, submitting
from campaigns.access import ArchivedError
from campaigns.models import Campaign
from rosters import allowances, writer
from rosters.models import SavedRoster
from rules.engine.roster import Roster
from skirmish.accounts.models import User
from tests.campaigns.fighting import fight, visit_of
from tests.campaigns.people import at, kept_seat, send
from tests.campaigns.table import Table, browser_of
from tests.campaigns.test_access import ADMITTED, FIELDS, ROUTES, Scene
from tests.factories import PASSWORD, UserFactory

pytestmark = pytest.mark.django_db


def archive(table):
    ending.set_archived(visit_of(table, table.olga), True)


@pytest.mark.slow
def test_no_route_writes_to_an_archived_campaign():
    scene = Scene()
    archive(scene.table)
    for route in ROUTES.keys() - {"archive"}:
        client = scene.clients["organiser" if "organiser" in ADMITTED[route] else "owner"]
        with CaptureQueriesContext(connection) as queries:
            assert client.post(scene.url(route), FIELDS).status_code < 500
        writes = [query["sql"] for query in queries if query["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]
        assert not [sql for sql in writes if '"campaigns_' in sql], route
    assert "This campaign is archived" in scene.clients["owner"].get(scene.url("seat")).text


def test_an_archived_campaign_is_listed_apart_admits_nobody_and_comes_back():
    table = Table()
    links = [reverse("campaigns:join", args=[table.campaign.invitation])]
    links.append(reverse("campaigns:claim", args=[kept_seat(table, roster=False).claim]))
    newcomer = browser_of(UserFactory())
    table.post(table.olga, "archive")
    listed = browser_of(table.cora).get(reverse("campaigns:mine")).context
    assert (listed["campaigns"], listed["archived"]) == ([], [table.campaign])
    assert all("has been archived" in newcomer.post(link).text for link in links)
    assert "Nothing was changed" in table.post(table.olga, "reveal").text
    table.post(table.cora, "archive", bring_back="")
    assert all(newcomer.get(link).status_code == 200 for link in links)


def test_a_step_begun_before_the_archiving_is_refused():
    table = Table()
    visit = visit_of(table, table.cora)
    archive(table)
    with pytest.raises(ArchivedError):
        organising.change(visit, limit=1)


def test_accounts_can_leave_an_archived_campaign():
    table = Table()
    seat = table.seat()
    archive(table)
    table.post(table.olga, "organisers", username=UserFactory(username="heir").username)
    for user in (seat.player, table.olga, table.cora):
        browser_of(user).post(reverse("delete_account"), {"password": PASSWORD})
    assert list(User.objects.values_list("username", flat=True)) == ["heir"]
    assert table.campaign.seats.get().retired


def test_deleting_says_what_goes_and_needs_the_campaigns_name():
    table = Table(name="Iron Cage")
    send(table, table.seat())
    assert "1 seat, 1 submission, 2 log lines." in table.get(table.olga, "delete").text
    assert "Nothing was deleted" in table.post(table.olga, "delete", name="Iron").text
    archive(table)
    assert "Iron Cage is deleted" in table.post(table.olga, "delete", name="iron cage").text
    assert not Campaign.objects.exists()


def test_deleting_leaves_everyone_one_free_roster(monkeypatch):
    table = Table()
    ada, bram, cleo, dev = (table.seat(name) for name in ("ada", "bram", "cleo", "dev"))
    kept_seat(table)
    fight(table, ada, bram)
    send(table, cleo)
    send(table, dev)
    submitting.take_out(at(table, dev.player, dev))
    writer.delete_for_good(SavedRoster.objects.filter(owner__in=(bram.player, cleo.player)))
    monkeypatch.setattr(allowances, "MOST_ROSTERS", 0)

    ending.delete_campaign(visit_of(table, table.cora))

    left = sorted(SavedRoster.objects.values_list("owner__username", "imposed"))
    assert left == [(name, None) for name in ("ada", "bram", "cleo", "dev", "olga")]
    copy = SavedRoster.objects.get(owner=bram.player)
    assert copy.roster == Roster.model_validate(bram.veterans)
    assert browser_of(bram.player).get(copy.get_absolute_url()).status_code == 200


def test_a_new_campaigns_past_deadline_is_questioned_until_it_is_confirmed(signed_in):
    typed = {"name": "Iron Cage", "limit": 250, "deadline": "2020-01-01T12:00"}
    assert "deadline_is_meant" not in signed_in.get(reverse("campaigns:create")).text
    page = signed_in.post(reverse("campaigns:create"), typed).text
    assert "That time has passed" in page
    assert 'name="deadline_is_meant"' in page
    assert not Campaign.objects.exists()
    signed_in.post(reverse("campaigns:create"), typed | {"deadline_is_meant": "on"})
    assert Campaign.objects.get().past_deadline


def test_a_past_deadline_is_questioned_only_if_it_was_edited():
    table = Table(deadline=datetime(2020, 1, 1, 12, tzinfo=UTC))
    seen = table.get(table.olga, "settings").context["seen"]
    shown = {"name": "Iron Cage", "limit": 250, "deadline": "2020-01-01T07:00", "zone": "America/New_York"}
    assert "settings are saved" in table.post(table.olga, "settings", **shown).text
    edited = shown | {"deadline": "2020-02-02T07:00"}
    assert "That time has passed" in table.post(table.olga, "settings", **edited).text
    assert "settings are saved" in table.post(table.olga, "settings", deadline_is_meant="on", **edited).text
    assert "settings are saved" in table.post(table.cora, "settings", seen=seen, **shown).text
    assert Campaign.objects.get().deadline.month == 2
