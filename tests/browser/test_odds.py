"""Odds during a game."""

from playwright.sync_api import expect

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
    page.goto(f"{page.url}play/")
    page.evaluate(
        """() => {
          const own = document.getElementById("own-pieces");
          const theirs = Object.assign(own.cloneNode(true), { id: "theirs" });
          own.after(theirs);
          const [fallen, hurt] = [...theirs.children].map((piece) => piece.dataset.member);
          skirmishPlay.drawOnto(theirs, { members: { [fallen]: { 0: { damage: 8 } }, [hurt]: { 0: { damage: 6 } } } });
        }"""
    )
    page.locator(".piece-name").first.click()
    page.locator(".odds-link:visible").first.click()

    odds = page.get_by_role("dialog", name="Odds")
    expect(odds).to_contain_text("Jorun Vask against Kelermorph")
    expect(odds).to_contain_text("saved on 4+. Wounds left: 3.")
