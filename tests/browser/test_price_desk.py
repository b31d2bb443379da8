"""An admin changes prices, and a player hears of it."""

import pytest
from playwright.sync_api import expect

from rules.pricing.draft import Draft
from tests.browser.sheet import sign_in
from tests.browser.test_campaign import sign
from tests.factories import UserFactory
from tests.pricing import LASCANNON, RAPTOR, RAPTOR_PROFILE, draft, gunners, published


@pytest.fixture
def desk(page):
    return sign_in(page, UserFactory(is_staff=True))


def hold(page, pattern):
    """Keeps requests waiting, and gives the function that lets them go."""
    held, released = [], []
    page.route(pattern, lambda route: route.continue_() if released else held.append(route))

    def release():
        released.append(True)
        for route in held:
            route.continue_()

    return release


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def saved(page):
    expect(page.locator("#figures")).not_to_have_attribute("aria-busy", "true", timeout=30_000)


def test_an_edited_price_goes_through_preview_and_publish_to_the_players_notice(desk, new_context):
    roster = gunners(name="The Iron Tithe")
    desk.goto("/rosters/")
    desk.locator(".masthead summary").click()
    desk.get_by_role("link", name="Price desk").click()
    desk.get_by_label("Search").fill("lascannon")
    desk.get_by_role("button", name="Filter").click()
    desk.wait_for_url("**/?q=lascannon*")
    release = hold(desk, "**/preview/rosters/*")
    desk.get_by_label("Lascannon points").fill("20")
    desk.get_by_role("button", name="Preview").click()

    expect(desk.get_by_role("row", name="Lascannon")).to_contain_text("15 → 20")
    expect(desk.get_by_text("Checking the saved rosters")).to_be_visible()
    release()
    expect(desk.get_by_text("Become illegal: 1")).to_be_visible()
    expect(desk.get_by_role("row", name="The Iron Tithe")).to_contain_text("248 → 253")
    desk.get_by_label("Note for players").fill("Lascannons were too cheap.")
    desk.get_by_role("button", name="Publish version 2").click()
    expect(desk.get_by_text("Version 2 is published.")).to_be_visible()

    player = sign_in(new_context().new_page(), roster.owner)
    player.goto(roster.get_absolute_url())
    news = player.locator("#news")
    expect(news).to_contain_text(
        "Prices changed: Lascannon 15 → 20. Your roster went from 248 to 253, and is now 3 over."
    )
    news.get_by_role("link", name="What changed").click()
    expect(player.get_by_text("Lascannons were too cheap.")).to_be_visible()


def test_quick_tabbing_on_a_slow_line_loses_no_edit(desk):
    desk.goto("/prices/profiles/?list=sb.iron-warriors")
    release = hold(desk, "**/profiles/*")
    desk.get_by_label("What I type is").select_option("book")
    desk.get_by_label("Raptor WS", exact=True).select_text()
    press(desk, "5 Tab 6 Tab 7 Tab 8")
    desk.get_by_label("Aspiring Champion WS", exact=True).select_text()
    press(desk, "9 Tab 2")
    release()
    saved(desk)
    expect(desk.get_by_label("Aspiring Champion BS", exact=True)).to_be_focused()
    desk.get_by_role("link", name="Draft", exact=True).click()
    desk.wait_for_url("**/preview/")
    changes = Draft.read().changes
    raptor, champion = changes[RAPTOR_PROFILE], changes["profile:sb.aspiring-champion"]
    assert [raptor.value[stat] for stat in ("WS", "BS", "S", "T")] == [5, 6, 7, 8]
    assert (champion.value["WS"], champion.value["BS"], raptor.origin, champion.origin) == (9, 2, "book", "book")


@pytest.mark.parametrize(("choice", "points"), [("Use mine", 20), ("Keep theirs", 18)])
def test_a_second_editor_chooses_between_the_two_prices(desk, choice, points):
    desk.goto("/prices/?q=lascannon")
    draft({LASCANNON: 18}, author="ann")
    box = desk.get_by_label("Lascannon points")
    box.fill("20")
    box.press("Enter")
    expect(desk.get_by_text("ann has changed this to 18")).to_be_visible()
    expect(box).to_have_value("20")
    desk.get_by_role("button", name=choice).click()
    expect(desk.get_by_text("Was 15 (codex)")).to_be_visible()
    expect(box).to_have_value(str(points))
    assert Draft.read().figure(LASCANNON).value == points


def test_an_edit_that_the_site_never_got_can_be_sent_again(desk):
    desk.goto("/prices/?q=lascannon")
    desk.route("**/prices/*", lambda route: route.abort(), times=1)
    desk.get_by_label("Lascannon points").fill("20")
    desk.keyboard.press("Tab")
    desk.get_by_role("button", name="Try again").click()
    expect(desk.locator("#drafted")).to_have_text("1 change in the draft")
    expect(desk.get_by_label("Lascannon origin")).to_have_value("house")


def test_the_desk_works_with_javascript_off(new_context):
    gunners()
    page = new_context(java_script_enabled=False).new_page()
    page.goto("/accounts/login/")
    sign(page, UserFactory(is_staff=True).username, "Sign in")
    page.wait_for_url(lambda url: "login" not in url)
    page.goto("/prices/")
    page.locator(f'[name="cell/{RAPTOR}/points"]').fill("35")
    page.get_by_role("button", name="Save to the draft").click()
    expect(page.get_by_text("Was 29 (codex)")).to_be_visible()
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("link", name="Check the saved rosters").click()
    expect(page.get_by_text("Become illegal: 1")).to_be_visible()
    page.get_by_label("Note for players").fill("Dearer Raptors.")
    page.get_by_role("button", name="Publish").click()
    expect(page.get_by_text("Version 2 is published.")).to_be_visible()
    assert published(RAPTOR) == (35, "house")
