import pytest
from playwright.sync_api import expect

from rosters.models import Revision
from tests.browser.sheet import SlowLine, button, card, link, open_panel, open_sample, settled, stored


@pytest.fixture(autouse=True)
def _sample(page):
    open_sample(page)


@pytest.fixture
def other_tab(page, _sample):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def grow(page, name):
    button(card(page, name), "One model more").click()


@pytest.mark.parametrize(
    ("names", "counts"), [(["Raptor"] * 20, [5, 22]), (["Raptor", "Chaos Space Marine"] * 10, [15, 12])]
)
def test_twenty_quick_clicks_are_twenty_edits(page, names, counts):
    line = SlowLine(page)
    for name in names:
        grow(page, name)
    line.release()
    assert [stored().members[index].count for index in (1, -1)] == counts
    assert Revision.objects.count() == 21
    expect(card(page, "Raptor").locator(".stepper b")).to_have_text(str(counts[1]))


def test_two_tabs_lose_nothing(page, other_tab):
    grow(page, "Raptor")
    settled(page)
    grow(other_tab, "Chaos Space Marine")
    expect(card(other_tab, "Raptor").locator(".stepper b")).to_have_text("3")
    assert [member.count for member in stored().members] == [1, 6, 1, 1, 3]


def test_two_tabs_in_the_same_notes_lose_neither_text(page, other_tab):
    for tab, notes in ((page, "First thoughts"), (other_tab, "Second thoughts")):
        open_panel(tab, "Vorx", "Details")
        tab.get_by_label("Notes").fill(notes)
    for tab in (page, other_tab):
        grow(tab, "Raptor")
        settled(tab)
    assert stored().members[0].notes == "First thoughts"
    expect(other_tab.get_by_label("Notes")).to_have_value("First thoughts")
    expect(other_tab.locator("#refusal")).to_contain_text("Second thoughts")
    button(other_tab, "Dismiss").click()
    expect(other_tab.locator("#refusal")).to_be_empty()


def test_clicks_on_a_member_removed_in_another_tab_are_explained_once(page, other_tab):
    button(card(page, "Raptor"), "Remove").click()
    settled(page)
    line = SlowLine(other_tab)
    for name in ("Raptor", "Raptor", "Chaos Space Marine"):
        grow(other_tab, name)
    line.release()
    expect(other_tab.locator("#refusal .notice")).to_have_count(1)
    expect(other_tab.locator("#refusal")).to_contain_text("has been removed")
    assert [member.count for member in stored().members] == [1, 6, 1, 1]


@pytest.mark.parametrize("failure", ["request lost", "reply lost", "server fault"])
def test_a_failed_request_says_so_and_trying_again_saves_it_once(page, failure):
    def fail(route):
        if failure == "reply lost":
            route.fetch()
        if failure == "server fault":
            route.fulfill(status=500, body="Broken")
        else:
            route.abort()

    page.route("**/edit/", fail, times=1)
    grow(page, "Raptor")
    expect(page.locator("#unsaved")).to_contain_text("1 edit is not saved")
    button(page, "Try again").click()
    expect(card(page, "Raptor").locator(".stepper b")).to_have_text("3")
    expect(page.locator("#unsaved")).to_be_hidden()
    assert Revision.objects.count() == 2


def test_typing_a_name_then_clicking_something_else_saves_both(page):
    open_panel(page, "Vorx", "Details")
    page.get_by_label("Name", exact=True).fill("Krag")
    grow(page, "Raptor")
    settled(page)
    assert (stored().members[0].name, stored().members[-1].count) == ("Krag", 3)


def test_typing_a_name_then_leaving_the_page_saves_it(page):
    page.get_by_label("Roster name").fill("Rust")
    page.get_by_role("link", name="My rosters").click()
    expect(page.locator(".tile strong")).to_have_text("Rust")


def test_a_link_waits_for_the_edits_on_their_way_and_asks_nothing(page):
    line, questions = SlowLine(page), []
    page.on("dialog", lambda dialog: (questions.append(dialog.type), dialog.accept()))
    grow(page, "Raptor")
    page.get_by_label("Roster name").fill("Rust")
    link(page, "Play").click()
    line.let_through()
    expect(page.locator("#play")).to_contain_text("Raptor 3")
    assert (stored().name, questions) == ("Rust", [])


def test_a_link_is_not_followed_once_the_edit_that_it_waited_for_fails(page):
    line = SlowLine(page)
    grow(page, "Raptor")
    link(page, "Play").click()
    line.held.pop().abort()
    expect(page.locator("#unsaved")).to_contain_text("1 edit is not saved")
    line.release()
    button(page, "Try again").click()
    expect(card(page, "Raptor").locator(".stepper b")).to_have_text("3")
    grow(page, "Raptor")
    expect(card(page, "Raptor").locator(".stepper b")).to_have_text("4")


def test_a_reply_leaves_half_typed_text_alone(page):
    line = SlowLine(page)
    grow(page, "Raptor")
    page.get_by_label("Roster name").fill("Half a na")
    line.release()
    page.keyboard.type("me\n")
    settled(page)
    assert stored().name == "Half a name"
