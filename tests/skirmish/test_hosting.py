"""The club's laptop and the public site."""

import io

import pytest
import segno
from django.conf import settings

from skirmish import club
from skirmish.installation import SetupError
from tests.driving import Browser
from tests.processes import address_of, python, serving, skirmish

PUBLIC = {"SKIRMISH_SITE_URL": "https://skirmish.club.example"}


def test_the_club_is_shown_its_address_and_qr_code_and_links_use_it(prepared):
    with serving(prepared, "--club", "--host", "127.0.0.1") as server:
        address = address_of(server)
        printed = "".join(iter(server.stdout.readline, f"Your data is in {prepared}. Press Ctrl+C to stop.\n"))
    segno.make(f"{address}/", micro=False).terminal(code := io.StringIO(), compact=True)
    assert printed == f"Players on this network open {address}/ or scan this:\n{code.getvalue()}"
    assert f"{address}/accounts/" in skirmish(prepared, "admin-link")[1]


def test_the_clubs_address_is_never_loopback(monkeypatch):
    monkeypatch.setattr(club, "_routed_address", list)
    monkeypatch.setattr(club, "_named_addresses", lambda: ["127.0.1.1", "192.168.4.1"])
    assert club.network_address() == "192.168.4.1"
    monkeypatch.setattr(club, "_named_addresses", lambda: ["127.0.1.1"])
    with pytest.raises(SetupError, match="on no network"):
        club.network_address()


def test_the_public_set_up_passes_djangos_deployment_checks(tmp_path, monkeypatch):
    monkeypatch.delenv("DJANGO_ALLOW_ASYNC_UNSAFE", raising=False)  # which only the browser tests set
    with python(tmp_path, settings.BASE_DIR / "manage.py", "check", "--deploy", environment=PUBLIC) as check:
        printed, warned = check.communicate()
    assert printed == "System check identified no issues (0 silenced).\n", warned


def test_the_public_site_insists_on_https_except_for_its_health_check(prepared):
    with serving(prepared, environment=PUBLIC) as server, Browser(address_of(server)) as browser:
        assert browser.get("/healthz").text == "ok\n"
        assert "Skirmish" in browser.get("/", **{"X-Forwarded-Proto": "https"}).text
        with pytest.raises(AssertionError, match="301"):
            browser.get("/")


@pytest.mark.parametrize(
    ("name", "value"),
    [("DATABASE_URL", "club:hunter2@db"), ("DATABASE_URL", "mysql://club:hunter2@db/x"), ("SKIRMISH_PROXIES", "yes")],
)
def test_a_bad_setting_gets_one_line_that_shows_no_password(tmp_path, name, value):
    status, printed = skirmish(tmp_path, "prepare", **{name: value})
    assert (status, printed.count("\n")) == (2, 1)
    assert name in printed
    assert "hunter2" not in printed
