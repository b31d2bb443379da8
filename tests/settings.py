"""The site's settings, pointed at a throwaway folder so that tests and checks never touch real data."""

import atexit
import os
import shutil
import tempfile

_postgres = os.environ.get("SKIRMISH_TEST_DATABASE_URL")
for _name in [name for name in os.environ if name.startswith("SKIRMISH_") or name == "DATABASE_URL"]:
    if _name not in {"SKIRMISH_CHROMIUM", "SKIRMISH_REQUIRE_BROWSER", "SKIRMISH_TEST_DATABASE_URL"}:
        del os.environ[_name]

# Each xdist worker imports this afresh and gets its own folder. Subprocesses of a test inherit it.
os.environ["SKIRMISH_DATA_DIR"] = tempfile.mkdtemp(prefix="skirmish-tests-")
atexit.register(shutil.rmtree, os.environ["SKIRMISH_DATA_DIR"], ignore_errors=True)

from skirmish import databases  # noqa: E402
from skirmish.settings import *  # noqa: E402, F403
from skirmish.settings import DATA_DIR  # noqa: E402

if _postgres:  # The live server's threads are short-lived, and would leave their connections behind.
    _database = databases.configured(_postgres, DATA_DIR) | {"CONN_MAX_AGE": 0}
else:
    _database = databases.configured("", DATA_DIR)
    # A file, because those threads cannot safely share an in-memory database.
    _database["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    # No waiting for the disk. The servers that tests start and kill use the site's own settings, and do wait.
    _database["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
DATABASES = {"default": _database}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
