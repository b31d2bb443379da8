"""Odds during a game."""

from playwright.sync_api import expect

from rosters.games import sides
from rosters.models import SavedRoster
from tests.browser.sheet import button
from tests.browser.test_other_games import begin


def test_a_player_taps_a_weapon_for_its_odds_and_is_told_when_offline(page):
    page.set_viewport_size({"width": 390, "height": 844})
    begin(page, "Wyrmblade", "Start from the sample")
    page.goto(f"{page.url}play/")
    page.locator(".piece-name").first.click()
    page.locator(".odds-link:visible").first.click()
    odds = page.get_by_role("dialog", name="Odds")
    chance = odds.locator("dd").first
    in_the_open = chance.inner_text()

    odds.get_by_label("In cover").check()
    expect(chance).not_to_have_text(in_the_open)

    page.route("**/odds/?*", lambda route: route.abort())
    odds.get_by_label("In cover").uncheck()
    expect(odds.get_by_role("alert")).to_contain_text("Odds need a connection")
    expect(chance).to_have_count(0)

    page.unroute("**/odds/?*")
    button(odds, "Try again").click()
    expect(chance).to_have_text(in_the_open)


def test_the_opponents_models_are_the_first_targets_with_the_wounds_that_they_have_left(page):
    begin(page, "Wyrmblade", "Start from the sample")
    saved = SavedRoster.objects.get()
    own = sides.start(sides.Brought.of(saved), "Ann", guest=saved.guest)
    theirs = sides.join(own.game, sides.Brought.of(saved), "Bo", guest=saved.guest)
    for side in (own, theirs):
        sides.set_ready(side)
    page.goto(theirs.get_absolute_url())
    expect(button(page, "Their side")).to_be_visible()
    button(page, "Wound Jorun Vask").first.click(click_count=8)
    button(page, "Wound Kelermorph").first.click(click_count=6)

    other_tab = page.context.new_page()
    other_tab.goto(own.get_absolute_url())
    expect(other_tab.locator("#their-cards [data-show=wounds]").nth(1)).to_have_text("3", timeout=15_000)
    other_tab.locator("#own-pieces .piece-name").first.click()
    other_tab.locator(".odds-link:visible").first.click()

    odds = other_tab.get_by_role("dialog", name="Odds")
    expect(odds).to_contain_text("Jorun Vask against Kelermorph")
    expect(odds).to_contain_text("saved on 4+. Wounds left: 3.")
