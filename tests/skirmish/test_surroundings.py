"""What the server assumes of the system, the proxy and the network around it."""

import http.client
import json
import re
import socket
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.db import OperationalError

from rules.engine.roster import Member, Roster
from skirmish.failures import database_failure
from tests.driving import Browser
from tests.factories import PASSWORD
from tests.processes import address_of, gunicorn, python, serving, skirmish

MANUAL = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text(encoding="utf-8")
ROSTER = json.dumps({"list": "Iron Warriors", "members": [{"model": "Aspiring Champion"}]}).encode()
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="It needs a POSIX system.")


@pytest.fixture
def on_sqlite(prepared):
    return {"DATABASE_URL": f"sqlite:///{prepared}/skirmish.sqlite3"}


def test_the_manual_keeps_gunicorns_connections_for_longer_than_caddys_two_minutes():
    assert int(re.search(r"ExecStart=.*gunicorn .*--keep-alive (\d+)", MANUAL)[1]) > 120


@posix_only
def test_the_manuals_settings_survive_a_shell_whatever_the_password_holds():
    settings = re.search(r"```sh\n(SKIRMISH_DATA_DIR=.*?)```", MANUAL, re.DOTALL)[1].replace(":password@", ":$a b&c@")

    shell = subprocess.run(["sh", "-c", f'{settings}\necho "$EMAIL_URL"'], capture_output=True, text=True, check=True)

    assert ":$a b&c@" in shell.stdout


def test_a_secret_key_that_starts_with_a_dollar_is_taken_as_it_is(tmp_path):
    code = "from django.conf import settings; print(settings.SECRET_KEY)"
    with python(tmp_path, "-c", code, environment={"SKIRMISH_SECRET_KEY": "$HOME"}) as process:
        assert process.communicate(timeout=60)[0] == "$HOME\n"


@posix_only
@pytest.mark.parametrize(("hard", "visitors"), [(4096, 400), (256, 60)])
def test_a_hall_of_connections_is_served_where_a_process_starts_with_256_files(prepared, on_sqlite, hard, visitors):
    start = (
        f"import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (256, {hard})); "
        "from skirmish import cli; cli.main(['serve', '--port', '0'])"
    )
    with python(prepared, "-c", start, environment=on_sqlite) as server, ExitStack() as stack:
        address = address_of(server)
        browsers = [stack.enter_context(Browser(address)) for _ in range(visitors)]
        assert {browser.get("/healthz").text for browser in browsers} == {"ok\n"}
        for _ in range(400 - visitors):  # These wait their turn, and take no file that the others need.
            stack.enter_context(socket.create_connection(("127.0.0.1", urlsplit(address).port)))
        assert {browser.get("/static/favicon.svg").text[:4] for browser in browsers} == {"<svg"}


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="This computer has no IPv6.")
def test_every_interface_of_ipv6_answers_ipv4_too(prepared, on_sqlite):
    with serving(prepared, "--host", "::", environment=on_sqlite) as server:
        port = urlsplit(address_of(server)).port
        with Browser(f"http://127.0.0.1:{port}") as browser:
            assert browser.get("/healthz").text == "ok\n"


def posted_in_chunks(address):
    with closing(http.client.HTTPConnection(urlsplit(address).netloc, timeout=60)) as connection:
        connection.request("POST", "/api/check", iter([ROSTER[:9], ROSTER[9:]]), {"Content-Type": "application/json"})
        response = connection.getresponse()
        return response.status, json.load(response)


def test_our_server_reads_a_chunked_post(prepared, on_sqlite):
    with serving(prepared, environment=on_sqlite) as server:
        status, answer = posted_in_chunks(address_of(server))

    assert (status, answer["models"]) == (200, 1)


@posix_only
def test_under_gunicorn_a_chunked_post_is_refused_with_the_reason_and_so_is_a_restore(prepared, on_sqlite, tmp_path):
    skirmish(prepared, "backup", tmp_path / "backup", **on_sqlite)
    with gunicorn(prepared, **on_sqlite) as address:
        status, answer = posted_in_chunks(address)
        restored, printed = skirmish(prepared, "restore", tmp_path / "backup", "--overwrite", **on_sqlite)

    assert (status, answer["error"][:42]) == (411, "This server needs a Content-Length header.")
    assert (restored, "The site is running" in printed) == (2, True)


def test_a_restore_is_refused_while_the_site_runs_and_works_once_it_is_killed(prepared, on_sqlite, tmp_path):
    restore = ("restore", tmp_path / "backup", "--overwrite")
    skirmish(prepared, "backup", tmp_path / "backup", **on_sqlite)
    with serving(prepared, environment=on_sqlite) as server, Browser(address_of(server)) as browser:
        browser.post("/rosters/new/sb.iron-warriors/")
        refusal = skirmish(prepared, *restore, **on_sqlite)
        with closing(sqlite3.connect(prepared / "skirmish.sqlite3")) as database:
            assert database.execute("SELECT count(*) FROM rosters_savedroster").fetchone() == (1,)

    assert refusal == (2, "skirmish: The site is running, so nothing was changed. Stop it first, and then try again.\n")
    assert skirmish(prepared, *restore, **on_sqlite)[0] == 0


@pytest.mark.parametrize(
    ("name", "status"),
    [("SQLITE_IOERR_WRITE", 507), ("SQLITE_IOERR_SHMSIZE", 507), ("SQLITE_FULL", 507), ("SQLITE_BUSY", 503)],
)
def test_each_way_in_which_sqlite_meets_a_full_disk_is_told_apart_from_a_busy_one(rf, name, status):
    error = OperationalError("disk I/O error")
    error.__context__ = sqlite3.OperationalError()
    error.__context__.sqlite_errorname = name

    assert database_failure(rf.post("/"), error).status_code == status


def test_wrong_passwords_count_against_a_whole_ipv6_network_and_no_other(client, user):
    def sign_in(address, password):
        return client.post("/accounts/login/", {"username": user.username, "password": password}, REMOTE_ADDR=address)

    for number in range(8):
        sign_in(f"2001:db8:0:1::{number + 1}", "wrong")

    assert sign_in("2001:db8:0:1::99", PASSWORD).status_code == 429
    assert sign_in("2001:db8:0:2::1", PASSWORD).status_code == 302


def test_a_rosters_digest_does_not_depend_on_the_order_in_which_a_database_gives_its_keys():
    def raised(**raises):
        return Roster(army_list="sb.iron-warriors", members=[Member(id="m1", model="sb.raptor", raises=raises)])

    assert raised(WS=1, S=2).digest == raised(S=2, WS=1).digest != raised(S=1, WS=2).digest
