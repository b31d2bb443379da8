"""Kill Teams with recorded choices, and a campaign that spans many teams."""

import pytest
from playwright.sync_api import expect

from campaigns.models import Campaign
from tests.browser.sheet import button, link, settled
from tests.browser.test_accessibility import Audit
from tests.browser.test_other_games import begin, press


@pytest.fixture
def audit(page, every_team):
    audit = Audit(page)
    yield audit
    assert not audit.violations, "\n\n".join(audit.violations)


def test_a_player_records_chapter_tactics_and_finds_them_in_play(page, audit):
    page.set_viewport_size({"width": 390, "height": 844})
    begin(page, "Angels of Death", "Start from the sample")
    press(page, "Remove Aggressive")
    audit.here()
    page.locator("#equip-team").click()
    settled(page)
    press(page, "Take Stealthy")
    audit.here()

    page.goto(page.url.partition("?")[0] + "play/")
    button(page, "Equipment and choices").click()

    expect(page.get_by_role("heading", name="Chapter Tactics")).to_be_visible()
    expect(page.get_by_role("heading", name="Hardy (primary)")).to_be_visible()
    expect(page.get_by_role("heading", name="Stealthy (secondary)")).to_be_visible()
    audit.here()


def test_an_organiser_allows_teams_by_faction_and_bans_for_one(page, audit, user):
    audit.sign_in(user)
    audit("campaigns:create", query="?game=kt")
    page.get_by_label("Name").first.fill("League")
    page.get_by_text("Allowed lists").click()
    page.get_by_role("checkbox", name="Chaos", exact=True).check()
    page.get_by_label("Find a list").fill("brood")
    page.get_by_role("checkbox", name="Brood Brothers").check()
    audit.here()
    page.get_by_label("Name").first.press("Enter")
    page.wait_for_url(lambda url: "game=" not in url)
    page.goto(Campaign.objects.get().get_absolute_url())
    expect(page.get_by_text("Chaos and Brood Brothers")).to_be_visible()

    link(page, "House rules").first.click()
    page.get_by_role("combobox", name="Team").select_option(label="Blooded")
    button(page, "Show its options").click()
    page.wait_for_url(lambda url: "team=" in url)
    page.get_by_label("Model or item").select_option(label="Blooded: Traitor Chieftain")
    button(page, "Set ban").click()

    expect(page.get_by_text("We found no legal Blooded kill team")).to_be_visible()
    audit.here()
