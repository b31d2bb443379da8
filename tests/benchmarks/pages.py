"""Times a real server over HTTP against the targets in docs/performance.md: `python -m tests.benchmarks.pages`."""

import os
import random
import re
import secrets
import sqlite3
import statistics
import sys
import tempfile
import time
import timeit
from contextlib import closing, suppress
from functools import partial
from itertools import product
from pathlib import Path
from urllib.parse import quote

import django

from tests.benchmarks import sheets
from tests.benchmarks.measuring import measured_server, missed, report, session_of
from tests.driving import Browser
from tests.processes import address_of, serving_from_cold
from tests.twelve import twelve_members

SAMPLES = 100


def first_page():
    with tempfile.TemporaryDirectory() as folder:
        for work, target in (("Empty data folder to first page", 15), ("A later start to first page", 3)):
            start = time.perf_counter()
            with serving_from_cold(folder) as server:
                Browser(address_of(server)).get("/")
                report(work, time.perf_counter() - start, target, " s")


def judging():
    from rules.engine.judge import judge
    from rules.engine.roster_file import read_roster
    from rules.store import current_catalogue

    catalogue = current_catalogue()
    roster = read_roster(catalogue, twelve_members())
    runs = timeit.repeat(lambda: judge(catalogue, roster), number=100, repeat=15)
    report("Judge a 12-member roster", statistics.median(runs) * 10, 0.5, " ms")


def odds():
    """Every operative's ranged weapons, fit and injured, in cover and out. Each run starts with empty caches."""
    from rules.engine.odds import dice
    from rules.engine.odds.attacks import Attack, Target
    from rules.engine.odds.shooting import odds_of
    from rules.engine.odds.weapons import NoOddsError, shooting_of
    from rules.reference.lists import page
    from rules.store import current_catalogue

    def empty_the_caches():
        dice.roll.cache_clear()
        dice._commonest_face.cache_clear()

    times = {}
    for army in current_catalogue().armies_of("kt"):
        shown = page(army)
        lines = [*shown["granted"], *(line for unit in shown["units"] for line in unit.lines)]
        for weapon, injured, cover in product(
            (w for line in lines for w in line.weapons), (False, True), (False, True)
        ):
            with suppress(NoOddsError):
                attack = Attack(weapon=shooting_of(weapon, injured), target=Target(save=4, wounds=10, cover=cover))
                runs = timeit.repeat(partial(odds_of, attack), empty_the_caches, number=1, repeat=5)
                times[statistics.median(runs)] = weapon.name
    report("One attack's odds, uncached: the slowest weapon", max(times) * 1000, 5, " ms", times[max(times)])


def searching(server, user):
    """No query is asked twice. The first builds the index, and is reported apart."""
    from rules.store import current_catalogue

    browser = Browser(server, session_of(user))
    names = sorted({item.name for item in current_catalogue().entries.items.values()})
    queries = random.Random(1).sample(names, SAMPLES - 30)
    queries += random.Random(1).sample(sorted({name.split()[0].lower() for name in names}), 30)
    print(f"The first search after a start takes {browser.get('/rules/search/?q=cover').ms:.0f} ms.")
    pairs = [(browser.get("/nothing/").ms, browser.get(f"/rules/search/?q={quote(query)}").ms) for query in queries]
    nothing, search = map(statistics.median, zip(*pairs, strict=True))
    report("Search the reference", search / nothing, 4, "x", f"{search:.1f} ms")


def polling(server, user):
    """A shared game in which nothing has moved."""
    from rosters.games import sides
    from tests.factories import SavedRosterFactory

    brought = sides.Brought.of(SavedRosterFactory(owner=user, **twelve_members()))
    side = sides.start(brought, "Ada", owner_id=user.pk)
    sides.set_ready(sides.join(side.game, brought, "Bram", guest="bram"))
    sides.set_ready(side)
    browser, address = Browser(server, session_of(user)), f"{side.get_absolute_url()}news/"
    etag = browser.get(address).etag
    pairs = [(browser.get("/nothing/").ms, browser.revalidate(address, etag).ms) for _ in range(SAMPLES)]
    nothing, poll = map(statistics.median, zip(*pairs, strict=True))
    report("Poll a shared game that has no news", poll / nothing, 1, "x", f"{poll:.1f} ms")


def saving_in_the_admin(server):
    """A save, with the page that follows it, which compiles the catalogue again."""
    from tests.factories import UserFactory

    browser = Browser(server, session_of(UserFactory(is_staff=True, is_superuser=True)))
    for work, key in (("a team's rule", "kt-kasrkin.rapid-fire"), ("a rule of all 49 teams", "kt.hot")):
        address = f"/admin/rules/ruletext/{key}/change/"
        times = []
        for number in range(7):
            seen = re.search(r'name="seen" value="([^"]+)', browser.get(address).text)[1]
            fields = {"name": key, "section": "glossary", "text": number, "origin": "house", "seen": seen}
            times.append(browser.post(address, **fields).ms + browser.get(address).ms)
        report(f"An admin saves {work}", statistics.median(times) / 1000, 1, " s")


def store_rosters(total):
    """Other people's: twenty to an account."""
    from rosters.models import SavedRoster
    from skirmish.accounts.models import User

    like, wanted = SavedRoster.objects.all()[0], total - SavedRoster.objects.count()
    names = (secrets.token_hex(8) for _ in range(wanted // 20 + 1))
    owners = User.objects.bulk_create(User(username=name, folded_username=name) for name in names)
    same = {name: getattr(like, name) for name in ("document", "name", "army_list", "updated_at")}
    for start in range(0, wanted, 5000):
        batch = range(start, min(start + 5000, wanted))
        SavedRoster.objects.bulk_create(SavedRoster(owner=owners[n // 20], **same) for n in batch)


def growing(server, user, folder):
    """Two servers side by side, asked in turn, so that the machine's moods fall on both alike."""
    from django.conf import settings
    from django.db import connection

    from tests.campaigns.table import Table, fill

    table = Table()
    fill(table, 30)
    player, organiser = session_of(user), session_of(table.olga)
    pages = {"Home": (player, "/"), "My rosters": (player, "/rosters/"), "The board": (organiser, table.url("board"))}
    store_rosters(10_000)
    with closing(sqlite3.connect(Path(folder, "skirmish.sqlite3"))) as smaller:
        connection.connection.backup(smaller)
    store_rosters(100_000)
    with measured_server(folder, SKIRMISH_SECRET_KEY=settings.SECRET_KEY) as process:
        small = address_of(process)
        for name, (session, address) in pages.items():
            browsers = Browser(small, session), Browser(server, session)
            pairs = [[browser.get(address).ms for browser in browsers] for _ in range(200)]
            few, many = map(statistics.median, zip(*pairs, strict=True))
            report(f"{name}, with 100,000 rosters against 10,000", many / few, 1.2, "x", f"{many:.1f} ms")


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # a throwaway data folder, which the servers inherit
    django.setup()
    first_page()
    with measured_server(os.environ["SKIRMISH_DATA_DIR"]) as process, tempfile.TemporaryDirectory() as folder:
        from tests.factories import UserFactory

        server = address_of(process)
        user = UserFactory()
        judging()
        odds()
        sheets.measure(server)
        searching(server, user)
        polling(server, user)
        saving_in_the_admin(server)
        growing(server, user, folder)
        if (status := Path(f"/proc/{process.pid}/status")).exists():
            report(
                "Server memory at its peak", int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) / 1024, 200, " MB"
            )
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
