from playwright.sync_api import expect

from campaigns.models import Campaign
from tests.browser.sheet import button, link
from tests.browser.test_campaign import sign
from tests.campaigns.league.playing import League
from tests.factories import UserFactory

PHONE = {"viewport": {"width": 390, "height": 844}}
COUNT_TAPS = "addEventListener('pointerdown', () => localStorage.taps = Number(localStorage.taps ?? 0) + 1, true)"


def type_scores(page, *scores):
    """Type into the grid, which starts with the cursor in its first box."""
    page.wait_for_load_state()
    expect(page.get_by_role("spinbutton").first).to_be_focused()
    for score in scores:
        page.keyboard.type(str(score))
        page.keyboard.press("Tab")


def test_a_round_runs_from_pairing_to_table(new_context):
    league = League(2, ["ada", "bram"], lists_hidden=False)
    olga = new_context().new_page()
    ada = new_context(**PHONE, java_script_enabled=False).new_page()
    for page, name in ((olga, "olga"), (ada, "ada")):
        page.goto(league.campaign.get_absolute_url())
        sign(page, name, "Sign in")

    link(olga, "Rounds").click()
    button(olga, "Pair round 1").click()
    expect(olga.get_by_text("Draft", exact=True)).to_be_visible()
    for place, name in enumerate(("Player 1", "Player 2")):  # Swap these two onto table 1.
        there = olga.locator(".games .player").nth(place)
        if name not in there.inner_text():
            there.press("Enter")
            button(olga, name).press("Enter")
            expect(olga.get_by_text("have changed places")).to_be_visible()
    olga.get_by_label("Mission or scenario").fill("Ambush")
    button(olga, "Publish round 1").click()
    expect(olga.get_by_text("2 not reported", exact=True)).to_be_visible()

    ada.goto("/")
    expect(ada.get_by_text("You play bram at table 2")).to_be_visible()
    expect(link(ada, "Their sheet")).to_be_visible()
    link(ada, "Report").click()
    expect(ada.get_by_label("Scenario")).to_have_value("Ambush")
    ada.get_by_label("Result").select_option(label="ada won")
    button(ada, "Send for confirmation").click()
    expect(link(ada, "Amend")).to_be_visible()

    type_scores(olga, 15, 9, "", "")
    olga.keyboard.press("Enter")
    expect(olga.get_by_text("Player 1 beat Player 2, 15 to 9")).to_be_visible()
    button(olga, "Save and confirm 1 report").click()
    expect(olga.get_by_text("Every result is in")).to_be_visible()
    olga.get_by_role("link", name="Standings").press("Enter")
    table = olga.locator("table.standings tbody tr")
    expect(table).to_contain_text(["Player 1", "ada", "Player 2", "bram"])


def test_twelve_players_and_four_rounds_take_an_organiser_under_sixty_taps(new_context):
    UserFactory(username="olga")
    context = new_context(**PHONE)
    context.add_init_script(COUNT_TAPS)
    page = context.new_page()
    page.goto("/accounts/login/")
    sign(page, "olga", "Sign in")
    page.evaluate("localStorage.taps = 0")

    def tap(control):
        page.wait_for_timeout(400)  # Any sooner, and in the same place, it would be half of a double tap.
        control.click()

    tap(link(page, "Campaigns"))
    tap(link(page, "New campaign"))
    tap(link(page, "Kill Team"))
    tap(page.get_by_label("Name", exact=True))
    page.keyboard.type("Winter League")
    page.get_by_label("Format").select_option(label="Swiss")
    tap(button(page, "Create campaign"))
    tap(link(page, "Players"))
    tap(page.get_by_label("One player a line"))
    page.keyboard.insert_text("\n".join(f"Player {number}" for number in range(1, 13)))
    tap(button(page, "Add them all"))
    tap(link(page, "Rounds"))
    tap(button(page, "Pair round 1"))
    for number in range(1, 5):
        tap(page.get_by_label("Mission or scenario"))
        page.keyboard.type(f"Mission {number}")
        tap(button(page, f"Publish round {number}"))
        expect(page.get_by_text("6 not reported", exact=True)).to_be_visible()
        type_scores(page, *[15, 9] * 6)
        tap(button(page, f"Save and pair round {number + 1}" if number < 4 else "Save results"))
    tap(link(page, "Standings"))

    expect(page.locator("table.standings tbody tr")).to_have_count(12)
    assert Campaign.objects.get().battles.filter(state="confirmed").count() == 24
    taps = int(page.evaluate("localStorage.taps")) + 2  # The format's menu, which the script chose from without a tap.
    assert 2 < taps < 60
