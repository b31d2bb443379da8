"""A real server and a real mail server, on loopback."""

import socket
import sqlite3
from contextlib import closing

import pytest

from tests.driving import Browser
from tests.mail_server import PASSWORD, QUOTED_PASSWORD, free_port, smtp_server, tls_for
from tests.processes import address_of, python, serving, skirmish

SIGN_UP = {"username": "ada", "email": "ada@club.test", "password1": "iron within 1", "password2": "iron within 1"}


@pytest.fixture
def tls(tmp_path):
    return tls_for("127.0.0.1", tmp_path / "authority.pem")


@pytest.fixture
def mailing(prepared, tmp_path):
    def environment(scheme, port, password=QUOTED_PASSWORD):
        return {
            "DATABASE_URL": f"sqlite:///{prepared}/skirmish.sqlite3",
            "SKIRMISH_SITE_URL": "http://club.test",
            "EMAIL_URL": f"{scheme}://club:{password}@127.0.0.1:{port}",
            "SSL_CERT_FILE": str(tmp_path / "authority.pem"),
        }

    return environment


def forget_password(server, times=1):
    with Browser(address_of(server)) as browser:
        browser.post("/accounts/signup/", **SIGN_UP)
        for _ in range(times):
            browser.post("/accounts/forgotten/", email="ada@club.test")
        return browser.get("/healthz").text


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"])
def test_a_reset_link_arrives_over_tls_after_a_sign_in(prepared, mailing, tls, scheme):
    port = free_port()
    with (
        smtp_server(port, tls, scheme == "smtp+ssl") as inbox,
        serving(prepared, environment=mailing(scheme, port)) as server,
    ):
        forget_password(server)
        letter = inbox.get(timeout=20)

    assert letter["To"] == "ada@club.test"
    assert "http://club.test/accounts/" in letter.get_content()


@pytest.mark.fault
def test_a_mail_server_that_hangs_holds_no_page_and_the_mail_outlasts_a_kill(prepared, mailing, tls):
    with socket.create_server(("127.0.0.1", 0)) as hanging:
        port = hanging.getsockname()[1]
        with serving(prepared, environment=mailing("smtp+tls", port)) as server:
            assert forget_password(server, times=9) == "ok\n"
            hanging.settimeout(20)
            with hanging.accept()[0] as first_try:
                first_try.setblocking(False)
                with pytest.raises(BlockingIOError):  # It is still waiting for a greeting, so no page waited for it.
                    first_try.recv(1)
                server.kill()
                server.wait()
    with closing(sqlite3.connect(prepared / "skirmish.sqlite3")) as database, database:
        database.execute("UPDATE outbox_letter SET due_at = written_at")  # as if the pause before a retry had passed

    with smtp_server(port, tls) as inbox, serving(prepared, environment=mailing("smtp+tls", port)):
        assert [inbox.get(timeout=30)["To"] for _ in range(9)] == ["ada@club.test"] * 9


def test_a_test_mail_with_the_wrong_password_says_why_and_does_not_print_it(prepared, mailing, tls):
    port = free_port()
    environment = mailing("smtp+tls", port, f"wrong{QUOTED_PASSWORD}")
    command = ("-m", "django", "sendtestemail", "you@club.test")
    with smtp_server(port, tls), python(prepared, *command, environment=environment) as process:
        printed = "".join(process.communicate(timeout=60))

    assert (process.returncode, "SMTPAuthenticationError" in printed) == (1, True)
    assert "s3cret" not in printed


def test_a_bad_address_stops_the_start_in_one_line_without_its_password(tmp_path, mailing):
    status, printed = skirmish(tmp_path / "new", "prepare", **mailing("smtp+tls", 587, PASSWORD))

    assert (status, len(printed.splitlines())) == (2, 1)
    assert "EMAIL_URL must look like" in printed
    assert "s3cret" not in printed
