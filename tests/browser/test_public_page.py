"""The public page keeps itself up to date."""

import re

import pytest
from playwright.sync_api import expect

from campaigns import seating
from tests.campaigns.league.public_event import Event
from tests.campaigns.people import at

PHONE = {"width": 390, "height": 700}


@pytest.fixture
def event(transactional_db):
    event = Event()
    event.add_round(*[([f"Home {table}", f"Away {table}"], {}) for table in range(30)])
    return event


def rename_a_player(event):
    seating.rename(at(event, event.olga, event.campaign.seats.first()), "Renamed")


def test_it_refreshes_in_place_says_when_it_cannot_and_ends_with_its_link(event, new_context):
    page = new_context(viewport=PHONE).new_page()
    page.clock.install()
    page.goto(event.path)
    page.locator(".tie-breaks summary").first.click()
    position = page.evaluate("scrollY")
    rename_a_player(event)
    page.clock.fast_forward(15_000)
    expect(page.locator("#standings")).to_contain_text("Renamed")
    assert page.evaluate("scrollY") == position > 0
    expect(page.locator(".tie-breaks p").first).to_be_visible()

    page.context.set_offline(True)
    page.clock.fast_forward(15_000)
    expect(page.get_by_text("No connection")).to_be_visible()
    event.switch("off")
    page.context.set_offline(False)
    expect(page.get_by_role("heading", name="Nothing to show")).to_be_visible()


@pytest.mark.slow
@pytest.mark.parametrize("tab", ["", "Standings"], ids=["from the top", "after a tab"])
def test_it_refreshes_without_javascript_and_keeps_the_place(event, new_context, tab):
    def hurry(route):
        response = route.fetch()
        route.fulfill(response=response, body=response.text().replace('content="30"', 'content="2"'))

    page = new_context(viewport=PHONE, java_script_enabled=False).new_page()
    page.route("**/events/**", hurry)
    # Routing turns the cache off, so the font would come late to each load and move the text. A visitor's is cached.
    page.route("**/*.woff2", lambda route: route.abort())
    page.goto(event.path, wait_until="networkidle")
    if tab:
        page.get_by_role("link", name=tab, exact=True).click()
    position = page.evaluate("scrollBy(0, 500), scrollY")
    rename_a_player(event)
    expect(page.locator("#standings")).to_contain_text("Renamed", timeout=8000)
    page.wait_for_load_state()
    assert page.evaluate("scrollY") == position > 0
    page.unroute_all(behavior="ignoreErrors")


@pytest.mark.parametrize("address", ["pairings/", "standings/"])
def test_128_players_fit_one_screen_and_one_sheet_of_paper(transactional_db, new_context, address):
    event = Event()
    event.add_round(*[([f"Alexandra Home {table}", f"Christopher Away {table}"], {}) for table in range(64)])
    event.campaign.rounds.update(mission="Loot")
    page = new_context(viewport={"width": 1920, "height": 1080}).new_page()
    page.goto(event.path + address)
    expect(page.locator("#wall")).to_be_in_viewport(ratio=1)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
