import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.conf import settings
from django.db import ConnectionHandler

from skirmish import datafolder
from skirmish import settings as site_settings


def run_with_settings(code, folder, **environment):
    return subprocess.run(
        [sys.executable, "-c", f"import django; django.setup(); from django.conf import settings; {code}"],
        env={
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "skirmish.settings",
            "SKIRMISH_DATA_DIR": str(folder),
            **environment,
        },
        capture_output=True,
        text=True,
        check=True,
    )


@pytest.mark.process
def test_debug_is_off_and_errors_still_reach_stderr(tmp_path):
    code = "import logging; print(settings.DEBUG); logging.getLogger('django.request').error('It broke')"
    result = run_with_settings(code, tmp_path)
    assert result.stdout == "False\n"
    assert result.stderr.count("It broke") == 1


@pytest.mark.process
def test_the_environment_can_turn_debug_on_and_choose_the_database(tmp_path):
    database = (tmp_path / "other.db").as_posix()
    code = "print(settings.DEBUG, settings.DATABASES['default']['NAME'])"
    result = run_with_settings(code, tmp_path, SKIRMISH_DEBUG="1", DATABASE_URL=f"sqlite:///{database}")
    assert result.stdout == f"True {database}\n"


def test_racing_first_starts_agree_on_one_secret_key_and_keep_it(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(datafolder.secret_key, [tmp_path] * 8))
    assert keys == {datafolder.secret_key(tmp_path)}
    assert settings.SECRET_KEY not in keys


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits.")
def test_only_its_owner_can_read_the_secret_key(tmp_path):
    datafolder.secret_key(tmp_path)
    assert (tmp_path / "secret-key").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(("pragma", "value"), [("journal_mode", "wal"), ("synchronous", 2), ("busy_timeout", 30_000)])
def test_sqlite_is_durable_and_patient(django_db_blocker, pragma, value):
    """Connects as the site does, since the test database does not wait for the disk."""
    connection = ConnectionHandler(site_settings.DATABASES)["default"]
    with django_db_blocker.unblock(), closing(connection), connection.cursor() as cursor:
        assert cursor.execute(f"PRAGMA {pragma}").fetchone() == (value,)
