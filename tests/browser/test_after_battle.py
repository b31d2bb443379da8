"""What becomes of play mode's marks once their battle is confirmed."""

import pytest
from playwright.sync_api import expect

from tests.browser.sheet import button
from tests.browser.test_battles import group
from tests.browser.test_campaign import sign
from tests.campaigns.fighting import approve, fight
from tests.campaigns.table import Table


@pytest.fixture
def table(new_context):
    """Ada has marked her Leader killed, and one of her Pack killed and another out of action."""
    table = Table()
    table.ada, table.bram = table.seat("ada"), table.seat("bram")
    approve(table, table.ada, table.bram)
    table.play = f"/rosters/{table.ada.roster_id}/play/"
    table.page = page = new_context().new_page()
    page.goto(f"/accounts/login/?next={table.play}")
    sign(page, "ada", "Sign in")
    page.get_by_label("State of Vorx").select_option("Killed")
    page.get_by_label("State of Chaos Space Marine 1").select_option("Killed")
    page.get_by_label("State of Chaos Space Marine 2").select_option("Out of action")
    return table


def test_a_confirmed_battles_marks_are_cleared_and_still_fill_in_its_aftermath(table):
    page = table.page
    fight(table, table.ada, table.bram, a={"killed": 2, "out_of_action": 1})
    page.reload()
    expect(page.get_by_text("Battle 1 is confirmed, so its marks are cleared")).to_be_visible()
    expect(page.get_by_label("State of Vorx")).to_have_value("Standing")
    page.get_by_label("State of Vorx").select_option("Pinned")
    page.reload()
    expect(page.get_by_label("State of Vorx")).to_have_value("Pinned")
    expect(button(page, "Start a new game")).to_be_hidden()

    page.goto(table.ada.sides.get().aftermath_address)
    button(page, "Roll for me").click()
    pack = group(page, "4 × Chaos Space Marine")
    expect(group(page, "Vorx").get_by_label("Died")).to_be_checked()
    expect(pack.get_by_label("Deaths")).to_have_value("1")
    expect(pack.get_by_text("Out of action: 1")).to_be_visible()


def test_a_game_that_may_be_another_is_kept_and_a_new_one_is_offered(table):
    page = table.page
    fight(table, table.ada, table.bram, a={"killed": 1})
    page.reload()
    button(page, "Keep this game").click()
    page.reload()
    expect(page.get_by_label("State of Vorx")).to_have_value("Killed")
    expect(button(page, "Keep this game")).to_be_hidden()


def test_a_game_saved_by_the_last_release_opens_and_is_offered_a_new_one(table):
    page = table.page
    page.evaluate(
        """key => {
          const { members, counters, tallies } = JSON.parse(localStorage[key]);
          localStorage[key] = JSON.stringify({ members, counters, tallies });
        }""",
        f"skirmish:play:{table.ada.roster_id}",
    )
    fight(table, table.ada, table.bram, a={"killed": 2, "out_of_action": 1})
    page.reload()
    expect(page.get_by_label("State of Vorx")).to_have_value("Killed")
    button(page, "Start a new game").click()
    expect(page.get_by_label("State of Vorx")).to_have_value("Standing")
