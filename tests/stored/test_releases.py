"""What each release stored opens whole in this one."""

import gzip
import json
import shutil
from pathlib import Path

import pytest
from django.conf import global_settings
from django.contrib.auth import authenticate
from django.urls import reverse
from pytest_django.asserts import assertContains

from campaigns.models import Battle, Seat, Submission
from rosters.models import GameSide, Revision, SavedRoster
from rules.loading import load_shipped_books
from skirmish import backups
from tests.books import SHIPPED
from tests.campaigns.table import browser_of
from tests.pricing import LASCANNON
from tests.processes import skirmish
from tests.rows import rows_in

HERE = Path(__file__).parent
RELEASES = sorted(path.stem for path in HERE.glob("*.json"))
TEAM = "kt-wyrmblade"


# A release's tests stay on one worker, so that its database is migrated once.
@pytest.fixture(params=[pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in RELEASES])
def release(request):
    return request.param


@pytest.fixture
def stored(release, tmp_path):
    path = tmp_path / "skirmish.sqlite3"
    path.write_bytes(gzip.decompress((HERE / f"{release}.sqlite3.gz").read_bytes()))
    return path


@pytest.fixture
def restored(transactional_db, release, stored, settings):
    """Restores the release's backup. That migrates a copy of it, which is kept for the release's other tests."""
    migrated = settings.DATA_DIR / f"migrated-{release}"
    with backups.opened(migrated if migrated.exists() else stored) as backup:
        backup.restore()
        backup.database.close()
        shutil.copyfile(backup.database.settings_dict["NAME"], migrated)
    settings.SECRET_KEY = backup.secret_key


def _put_wyrmblade_back(tables):
    """Until 0.3.0 the team and its game were one book. Add each row that moved again, in the form that it had then."""
    books = {row["key"]: row for row in tables["rules_book"]}
    play = books["kt"]["play"] | books[TEAM]["play"]
    tables["rules_book"].append(books["kt"] | {"play": play, "shipped": books["kt"]["shipped"] | {"play": play}})
    for rows in tables.values():
        for row in [row for row in rows if row.get("book_id") == TEAM]:
            rows.append(row | {"book_id": "kt", "shipped": row["shipped"] | {"book": "kt"}})
    for row in list(tables["rules_priceversion"]):
        others = {key: digest for key, digest in row["books"].items() if key != TEAM}
        for whole in _snapshots_that_were_split_into(tables, row["books"]):
            tables["rules_priceversion"].append(row | {"books": others | {"kt": whole}})


def _snapshots_that_were_split_into(tables, books):
    snapshots = {row["digest"]: row["entries"] for row in tables["rules_booksnapshot"]}
    game, team = snapshots[books["kt"]], snapshots[books[TEAM]]
    joined = {}
    for table in game.keys() - {"books"}:
        joined[table] = {key: entry | {"book": "kt"} for key, entry in (game[table] | team[table]).items()}
    return [digest for digest, entries in snapshots.items() if joined.items() <= entries.items()]


def test_every_value_of_every_row_is_still_there(restored, release, stored, tmp_path):
    """A migration that moves a value must teach this test where it went."""
    backups.save(tmp_path / "now")
    then, now = rows_in(stored), rows_in(tmp_path / "now")
    assert len(then["rosters_revision"]) > 20
    if release in ("0.1.0", "0.2.0"):
        _put_wyrmblade_back(now)
    for table, rows in then.items():
        kept = [{column: row[column] for column in rows[0]} for row in now[table]] if rows else []
        kept = {json.dumps(row, sort_keys=True, default=repr) for row in kept}
        assert [row for row in rows if json.dumps(row, sort_keys=True, default=repr) not in kept] == [], table


def test_everyone_gets_back_in(restored, release, client, rf, settings):
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    ways_in = json.loads((HERE / f"{release}.json").read_text())
    for username, password in ways_in["passwords"].items():
        assert authenticate(rf.post("/"), username=username, password=password)
    client.cookies.load(ways_in["guest_cookies"])
    assert client.get(ways_in["guest_roster"]).status_code == 200


def test_every_roster_revision_submission_and_battle_opens_with_todays_books(restored, client, settings):
    settings.FIXTURES_DIR = SHIPPED
    # Its admin changed one price, so nothing else can have been changed on both sides.
    assert [clash for clash in load_shipped_books().clashes if not clash.startswith(LASCANNON)] == []
    for revision in Revision.objects.filter(saved__deleted_at=None).exclude(saved__owner=None):
        address = reverse("rosters:revision", args=[revision.saved_id, revision.number])
        assert browser_of(revision.saved.owner).get(address).status_code == 200
    for saved in SavedRoster.objects.filter(deleted_at=None).exclude(share=None):
        assertContains(client.get(reverse("shared:sheet", args=[saved.share])), "名前")
    organiser = browser_of(Seat.objects.first().campaign.organisers.get())
    for row in (*Seat.objects.all(), *Submission.objects.all(), *Battle.objects.all()):
        assert organiser.get(row.get_absolute_url()).status_code == 200
    assert all(sent.sheet.points == sent.points for sent in Submission.objects.filter(team=""))
    for side in GameSide.objects.exclude(owner=None):
        assert browser_of(side.owner).get(side.get_absolute_url()).status_code == 200


def test_a_data_folder_is_upgraded_where_it_stands(stored):
    rosters = len(rows_in(stored)["rosters_savedroster"])
    assert skirmish(stored.parent, "prepare")[0] == 0
    assert len(rows_in(stored)["rosters_savedroster"]) == rosters
