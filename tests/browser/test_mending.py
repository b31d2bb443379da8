import pytest
from playwright.sync_api import expect

from tests.browser.sheet import button, card, link, open_sample, settled, stored


@pytest.fixture(autouse=True)
def _sample(page):
    open_sample(page)


def add_a_raptor(page):
    button(card(page, "Raptor"), "One model more").click()
    settled(page)


def expect_raptors(page, count):
    expect(card(page, "Raptor").locator(".stepper b")).to_have_text(str(count))
    settled(page)


def test_one_click_mends_a_problem(page):
    add_a_raptor(page)
    page.locator("#show-problems").click()
    button(page, "Remove one Raptor, −29 points").first.click()
    expect(page.locator("#bar .verdict")).to_have_text("Legal")
    expect_raptors(page, 2)


def test_undo_and_redo_work_by_button_and_by_key(page):
    add_a_raptor(page)
    button(page, "Undo").click()
    expect_raptors(page, 2)
    button(page, "Redo").click()
    expect_raptors(page, 3)
    page.keyboard.press("Control+z")
    expect_raptors(page, 2)
    page.keyboard.press("Control+Shift+z")
    expect_raptors(page, 3)
    assert stored().members[-1].count == 3


def test_a_revision_is_restored_from_the_history(page):
    add_a_raptor(page)
    link(page, "History").click()
    expect(page.get_by_text("Added one Raptor, +29 points")).to_be_visible()
    link(page, "Revision 1").click()
    button(page, "Restore this revision").click()
    expect_raptors(page, 2)


def test_a_friend_copies_a_shared_roster_and_then_the_link_is_revoked(page, new_context):
    link(page, "Share").click()
    button(page, "Make a link").click()
    address = page.get_by_role("textbox", name="Read-only link").input_value()
    friend = new_context().new_page()
    friend.goto(address)
    button(friend, "Take a copy").click()
    add_a_raptor(friend)
    expect_raptors(friend, 3)

    button(page, "Stop sharing").click()
    expect(button(page, "Make a link")).to_be_visible()
    assert friend.goto(address).status == 404
    expect(friend.get_by_role("heading", name="This link does not work")).to_be_visible()
