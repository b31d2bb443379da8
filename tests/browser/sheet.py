"""What a player does on the team sheet."""

from django.conf import settings
from django.urls import reverse
from playwright.sync_api import expect

from rosters.models import SavedRoster
from tests.campaigns.table import browser_of
from tests.crawling import forms_in


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def link(within, name):
    return within.get_by_role("link", name=name, exact=True)


def card(page, name):
    return page.get_by_role("article", name=name, exact=True).first


def sign_in(page, user):
    """Gives the page's browser a session, for a test in which signing in is not the point."""
    session = browser_of(user).cookies[settings.SESSION_COOKIE_NAME]
    page.context.add_cookies([{"name": session.key, "value": session.value, "domain": "localhost", "path": "/"}])
    return page


def open_sample(page):
    """Opens a new Iron Warriors sample: Vorx, a Pack of five, two heavy weapons and two Raptors.

    The browser sends the same form as `start` does, but draws neither of the pages before the sheet.
    """
    address = reverse("rosters:start", args=["sb.iron-warriors"])
    form = forms_in(address, page.request.get(address).text())[-1]
    started = page.request.post(address, form=form.values | {"from": "sample"}, max_redirects=0)
    page.goto(started.headers["location"])


def start(page, how="Start from the sample"):
    """Starts Iron Warriors from the home page."""
    page.goto("/?find=iron")
    page.get_by_role("link", name="Iron Warriors").click()
    button(page, how).click()
    page.wait_for_url(lambda url: "/new/" not in url)


def settled(page):
    expect(page.locator("#editor")).not_to_have_attribute("aria-busy", "true", timeout=30_000)


def open_panel(page, name, tab="Wargear"):
    link(card(page, name), "Wargear").click()
    settled(page)
    link(page.locator("#panel"), tab).click()
    settled(page)


def stored():
    return SavedRoster.objects.get().roster


class SlowLine:
    """Holds the page's edits until released, so that a test can act while one is on its way."""

    def __init__(self, page):
        self.page, self.held, self.holding = page, [], True
        page.route("**/edit/", lambda route: self.held.append(route) if self.holding else route.continue_())

    def let_through(self):
        self.holding = False
        for route in self.held:
            route.continue_()

    def release(self):
        self.let_through()
        settled(self.page)
