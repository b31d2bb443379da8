"""Real servers on the test database, under a crowd and under `kill`."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from itertools import count

import pytest
from django.conf import settings
from django.db import connection

from rosters.models import Revision, SavedRoster
from tests.campaigns.table import browser_of
from tests.driving import Browser
from tests.factories import SavedRosterFactory
from tests.processes import address_of, gunicorn, serving, url_of_the_test_database

pytestmark = [pytest.mark.fault, pytest.mark.django_db(transaction=True)]


class Player:
    """Each edit records an injury with a name of its own, so a lost or doubled one shows."""

    def __init__(self, name, saved):
        self.name, self.saved, self.acknowledged = name, saved, []
        self.session = browser_of(saved.owner).cookies["sessionid"].value

    def edit(self, browser, number):
        injury = f"{self.name}n{number}"
        browser.edit(f"/rosters/{self.saved.id}/edit/", op="injure", member="m1", name=injury, token=injury)
        self.acknowledged.append(injury)


def injuries_in(saved):
    stored = SavedRoster.objects.get(id=saved.id)
    revisions = list(Revision.objects.filter(saved=saved).order_by("number"))
    assert [revision.number for revision in revisions] == list(range(1, stored.number + 1))
    assert revisions[-1].document == stored.document
    return stored.roster.members[0].injuries


def start_server():
    return serving(settings.DATA_DIR, environment={"DATABASE_URL": url_of_the_test_database()}, stderr=None)


@pytest.fixture
def address():
    """Each database on the server that it is meant for."""
    if connection.vendor == "sqlite":
        with start_server() as server:
            yield address_of(server)
    else:
        with gunicorn(settings.DATA_DIR, DATABASE_URL=url_of_the_test_database()) as address:
            yield address


def test_fifty_players_edit_at_once_and_every_edit_is_there(address):
    rosters = SavedRosterFactory.create_batch(32)
    players = [Player(f"p{number}", saved) for number, saved in enumerate(rosters + rosters[:2] * 9)]
    together = threading.Barrier(len(players))

    def play(player):
        with Browser(address, player.session) as browser:
            together.wait()
            for number in range(8):
                player.edit(browser, number)

    with ThreadPoolExecutor(len(players)) as pool:
        list(pool.map(play, players))

    assert sum(len(player.acknowledged) for player in players) == 50 * 8
    for saved in rosters:
        acknowledged = [edit for player in players if player.saved == saved for edit in player.acknowledged]
        assert sorted(injuries_in(saved)) == sorted(acknowledged)


def test_a_server_killed_twenty_times_in_mid_edit_keeps_every_acknowledged_edit():
    dice, everyone = random.Random(20), []

    def play_until_cut_off(player, address):
        with Browser(address, player.session) as browser, pytest.raises((OSError, HTTPException)):  # noqa: PT012
            for number in count():
                player.edit(browser, number)

    for _ in range(20):
        players = [Player(f"p{number}", SavedRosterFactory()) for number in range(4)]
        connection.close()  # so that the next server is the one to recover the database
        with ThreadPoolExecutor(len(players)) as pool, start_server() as server:
            address = address_of(server)
            playing = [pool.submit(play_until_cut_off, player, address) for player in players]
            while not all(player.acknowledged for player in players) and not any(each.done() for each in playing):
                time.sleep(0.005)
            time.sleep(dice.uniform(0, 0.05))
        for each in playing:
            each.result()
        everyone += players

    for player in everyone:
        kept = list(injuries_in(player.saved))
        assert player.acknowledged
        assert kept[: len(player.acknowledged)] == player.acknowledged
        assert len(kept) <= len(player.acknowledged) + 1  # the one whose reply was cut off
