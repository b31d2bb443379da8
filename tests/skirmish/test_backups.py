"""`skirmish backup` and `restore`, as real commands, between the test database and a new SQLite site."""

import os
import shutil
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.conf import settings
from django.db import connection

from rosters.models import Photo, SavedRoster
from skirmish import backups, demo
from tests.factories import SavedRosterFactory, UserFactory
from tests.processes import python, skirmish, url_of_the_test_database
from tests.rows import rows_in

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def here(tmp_path):
    """Runs a command on the test database."""
    return lambda *arguments: skirmish(tmp_path / "here", *arguments, DATABASE_URL=url_of_the_test_database())


@pytest.fixture
def backup(tmp_path):
    """A site with one roster, and a backup of such a site. It is saved once, as that takes seconds on PostgreSQL."""
    SavedRosterFactory(name="Backed up")
    kept = settings.DATA_DIR / "backup-of-one-roster"
    if not kept.exists():
        backups.save(kept)
    return shutil.copy(kept, tmp_path / "backup")


def roster_names(path):
    return [row["name"] for row in rows_in(path)["rosters_savedroster"]]


def test_everything_comes_back_on_another_site_and_from_there_again(here, tmp_path):
    first, second, third, elsewhere = (tmp_path / name for name in ("first", "second", "third", "elsewhere"))
    demo.build()
    assert here("backup", first)[0] == 0
    assert os.name == "nt" or first.stat().st_mode & 0o777 == 0o600

    assert skirmish(elsewhere, "restore", first)[0] == 0
    assert (elsewhere / "secret-key").read_text() == (tmp_path / "here" / "secret-key").read_text()
    assert skirmish(elsewhere, "backup", second)[0] == 0
    assert here("restore", second, "--overwrite")[0] == 0
    assert here("backup", third)[0] == 0
    assert rows_in(first) == rows_in(second) == rows_in(third)
    assert rows_in(first)["campaigns_battle"]


def test_new_rows_find_free_ids_after_a_restore(tmp_path):
    UserFactory(id=5000)
    backups.save(tmp_path / "backup")
    with backups.opened(tmp_path / "backup") as backup:
        backup.restore()
    assert UserFactory().id > 5000


def test_a_photo_comes_back_byte_for_byte(tmp_path):
    every_byte = bytes(range(256))
    SavedRosterFactory().photos.create(large=every_byte, small=b"small")
    backups.save(tmp_path / "backup")
    Photo.objects.all().delete()
    with backups.opened(tmp_path / "backup") as backup:
        backup.restore()
    assert bytes(Photo.objects.get().large) == every_byte


def test_a_backup_taken_during_writes_is_one_moment(tmp_path):
    done = threading.Event()

    def keep_writing():
        with closing(connection):
            while not done.is_set():
                SavedRosterFactory()

    with ThreadPoolExecutor(1) as pool:
        writing = pool.submit(keep_writing)
        try:
            for number in range(3):
                backups.save(tmp_path / str(number))
        finally:
            done.set()
        writing.result()

    copies = [rows_in(tmp_path / str(number)) for number in range(3)]
    assert len(copies[0]["rosters_savedroster"]) < SavedRoster.objects.count()
    for rows in copies:
        assert {row["id"] for row in rows["rosters_savedroster"]} == {r["saved_id"] for r in rows["rosters_revision"]}


def test_data_is_overwritten_only_when_asked_and_then_a_copy_is_kept(here, backup, tmp_path):
    SavedRosterFactory(name="Made since")
    assert here("restore", backup) == (2, "skirmish: This site already has data. To replace it, add --overwrite.\n")
    assert SavedRoster.objects.count() == 2

    assert here("restore", backup, "--overwrite")[0] == 0
    assert SavedRoster.objects.get().name == "Backed up"
    (copy,) = (tmp_path / "here" / "backups").iterdir()
    assert "Made since" in roster_names(copy)


def test_a_damaged_database_is_set_aside_for_the_backup(backup, tmp_path):
    (site := tmp_path / "site").mkdir()
    (site / "skirmish.sqlite3").write_text("Not a database. " * 100)
    assert skirmish(site, "restore", backup)[0] == 2
    assert skirmish(site, "restore", backup, "--overwrite")[0] == 0
    assert roster_names(site / "skirmish.sqlite3") == ["Backed up"]
    assert [path.read_text()[:3] for path in site.glob("backups/damaged-*")] == ["Not"]


def from_the_future(path):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("INSERT INTO django_migrations VALUES (NULL, 'rosters', '9999_later', '2099-01-01')")


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: path.unlink(), "Cannot read"),
        (lambda path: path.write_bytes(b""), "was not made by"),
        (lambda path: path.write_bytes(path.read_bytes()[:-50_000]), "is damaged"),
        (from_the_future, "from a newer Skirmish"),
    ],
)
def test_a_bad_backup_is_refused_before_anything_changes(backup, spoil, reason):
    spoil(backup)
    with pytest.raises(backups.BackupError, match=reason), backups.opened(backup):
        pass


def test_a_backup_replaces_an_earlier_backup_but_no_other_file(backup, tmp_path):
    SavedRosterFactory()
    backups.save(backup)
    assert len(roster_names(backup)) == 2

    (notes := tmp_path / "notes.txt").write_text("Mine")
    for path, reason in ((notes, "is not a backup"), (tmp_path / "nowhere" / "backup", "Cannot write")):
        with pytest.raises(backups.BackupError, match=reason):
            backups.save(path)
    assert notes.read_text() == "Mine"


def test_the_wrong_data_folder_gives_no_empty_backup(tmp_path):
    status, printed = skirmish(tmp_path / "typo", "backup", tmp_path / "backup")
    assert (status, "There is no site in" in printed) == (2, True)
    assert not (tmp_path / "backup").exists()


def test_sqlite_is_backed_up_before_it_is_migrated_and_that_backup_restores(backup, prepared, tmp_path):
    skirmish(site := prepared, "restore", backup)
    assert not (site / "backups").exists()
    with python(site, settings.BASE_DIR / "manage.py", "migrate", "rosters", "0001") as going_back:
        assert going_back.wait() == 0

    assert "A backup is in" in skirmish(site, "prepare")[1]
    (before,) = (site / "backups").iterdir()
    assert "rosters_usage" not in rows_in(before)

    SavedRoster.objects.all().delete()
    with backups.opened(before) as older:
        older.restore()
    assert SavedRoster.objects.get().name == "Backed up"
