"""Play mode on a public site: a real server behind real TLS, at a name that is not localhost."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.sheet import button, link
from tests.browser.test_play import kept_for_offline, wound, wounds
from tests.https_proxy import https_proxy
from tests.mail_server import free_port, tls_for
from tests.processes import address_of, serving


def test_a_game_reloads_over_https_once_the_site_has_gone(browser_type, browser_type_launch_args, prepared, tmp_path):
    port = free_port()
    site = f"https://club.test:{port}"
    environment = {"SKIRMISH_SITE_URL": site, "DATABASE_URL": f"sqlite:///{prepared}/skirmish.sqlite3"}
    # A service worker needs a trusted certificate, and only this flag makes the browser trust the test's own.
    arguments = [*browser_type_launch_args["args"], "--ignore-certificate-errors"]
    with browser_type.launch(**browser_type_launch_args | {"args": arguments}) as browser:
        page = browser.new_page()
        with (
            serving(prepared, environment=environment) as server,
            https_proxy(port, tls_for("club.test", tmp_path / "authority.pem"), urlsplit(address_of(server)).netloc),
        ):
            page.goto(f"{site}/rosters/new/kt.wyrmblade/")
            button(page, "Start from the sample").click()
            link(page, "Play").click()
            kept_for_offline(page)
            expect(page.get_by_text("Safari forgets it after seven days")).to_be_visible()
            wound(page, "Locus")

        page.reload()

        expect(wounds(page, "Locus")).to_have_text("8")
        expect(page.get_by_role("listitem", name="Locus", exact=True)).to_have_css("display", "flex")
