"""Double taps, Back, Undo in a stale tab, and Discard."""

import pytest
from playwright.sync_api import expect

from rosters.models import Revision, SavedRoster
from tests.browser.sheet import SlowLine, button, card, link, open_panel, open_sample, settled, sign_in, stored
from tests.campaigns.table import Table
from tests.factories import UserFactory
from tests.pricing import RAPTOR, draft, reprice
from tests.rosters.importing import CLEAN

# The second half comes 150 ms after the first by the events' own clock, however long the test takes to send it.
GAP = 0.15


def double_tap(page, control, by, between=settled):
    """Press twice on one spot, with the first press's reply drawn in between."""
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    device = page.context.new_cdp_session(page)
    began = page.evaluate("Date.now()") / 1000
    for count in (1, 2):
        when = {"timestamp": began + GAP * (count - 1)}
        if by == "touch":
            device.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [spot], **when})
            device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [], **when})
        else:
            for kind in ("mousePressed", "mouseReleased"):
                click = {"type": kind, "button": "left", "clickCount": count}
                device.send("Input.dispatchMouseEvent", click | spot | when)
        page.wait_for_timeout(50)
        between(page)


def counts():
    return [member.count for member in stored().members]


def grow(page, name):
    button(card(page, name), "One model more").click()
    settled(page)


@pytest.mark.parametrize("by", ["mouse", "touch"])
def test_a_double_tap_removes_duplicates_and_buys_once_but_steps_and_adds_twice(new_context, by):
    page = new_context(has_touch=by == "touch", viewport={"width": 390, "height": 800}).new_page()
    open_sample(page)
    double_tap(page, button(card(page, "Raptor"), "One model more"), by)
    assert counts() == [1, 5, 1, 1, 4]
    third = page.get_by_role("article").nth(2)
    double_tap(page, button(third, "Duplicate"), by)
    assert counts() == [1, 5, 1, 1, 1, 4]
    page.wait_for_timeout(400)
    double_tap(page, button(third, "Remove"), by)  # Its twin slides into just the same place.
    assert counts() == [1, 5, 1, 1, 4]

    before = Revision.objects.count()
    open_panel(page, "Vorx")
    double_tap(page, button(page, "Buy Krak Grenades"), by)
    assert Revision.objects.count() == before + 1
    link(page, "Close").click()
    link(page, "Add").click()
    double_tap(page, button(page, "Add Chaos Space Marine"), by)
    assert Revision.objects.count() == before + 3

    def another_takes_its_place(page):
        settled(page)
        page.evaluate("document.querySelector(\"[id='add-sb.raptor']\")?.setAttribute('id', 'add-another')")

    page.wait_for_timeout(400)
    double_tap(page, button(page, "Add Raptor"), by, between=another_takes_its_place)
    assert Revision.objects.count() == before + 4


def test_a_double_tap_on_delete_spares_the_roster_that_takes_its_place(page):
    open_sample(page)
    page.goto("/rosters/")
    page.locator("[formaction$='/copy/']").click()
    link(page, "My rosters").click()
    first = page.locator("[formaction$='/delete/']").first
    double_tap(page, first, "mouse", between=lambda page: expect(page.locator(".tile-actions")).to_have_count(1))
    page.reload()
    assert SavedRoster.objects.filter(deleted_at=None).count() == 1


def test_without_javascript_a_form_whose_reply_was_lost_still_signs_up_once(new_context):
    page = new_context(java_script_enabled=False).new_page()
    page.goto("/accounts/signup/")
    page.get_by_label("Username").fill("vorx")
    for field in page.locator("[type=password]").all():
        field.fill("iron within, iron without")

    def lose_the_reply(route):
        route.fetch(max_redirects=0)
        route.fulfill(status=204)

    page.route("**/signup/", lose_the_reply, times=1)
    with page.expect_response("**/signup/"):
        button(page, "Create account").click(no_wait_after=True)
    button(page, "Create account").click()
    expect(page.get_by_text("Welcome, vorx.")).to_be_visible()


@pytest.mark.parametrize("into", ["my rosters", "a campaign"])
def test_back_after_an_import_sends_nothing_again(page, into):
    address = "/rosters/import/"
    if into == "a campaign":
        table = Table()
        seat = table.seat()
        address = table.url("import", seat)
        sign_in(page, seat.player)
    page.goto(address)
    page.get_by_label("Paste a list").fill(CLEAN)
    button(page, "Preview").click()
    page.locator("[name=save]").click()
    page.wait_for_url(lambda url: "/import/" not in url)

    assert page.go_back().request.method == "GET"
    expect(page.get_by_label("Paste a list")).to_be_visible()


@pytest.mark.parametrize("source", ["spreadsheets", "versions"])
def test_back_after_the_desks_question_sends_nothing_again(page, source):
    reprice({RAPTOR: 30})
    draft({RAPTOR: 31})
    sign_in(page, UserFactory(is_staff=True, is_superuser=True))
    page.goto(f"/prices/{source}/")
    if source == "versions":
        button(page, "Restore version 1").click()
    else:
        file = {"name": "prices.csv", "mimeType": "text/csv", "buffer": f"key,points\n{RAPTOR},32".encode()}
        page.locator("[type=file]").set_input_files(file)
        page.locator("form[enctype] button").click()
    button(page, "Replace them").press("Enter")
    page.wait_for_url("**/preview/")

    assert page.go_back().request.method == "GET"
    assert page.url.endswith(f"/prices/{source}/")


@pytest.mark.parametrize("caught_up", [False, True])
def test_undo_in_a_stale_tab_says_what_it_would_undo_before_it_does(page, caught_up):
    open_sample(page)
    grow(page, "Chaos Space Marine")
    other = page.context.new_page()
    other.goto(page.url)
    grow(other, "Raptor")
    if caught_up:
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        settled(page)

    line = SlowLine(page)
    button(page, "Undo").dblclick()
    line.release()
    expect(page.locator("#refusal")).to_contain_text("Press Undo again to undo this: Added")
    expect(page.locator("#refusal")).to_contain_text("Raptor")
    assert counts() == [1, 6, 1, 1, 3]

    page.keyboard.press("Control+z")
    settled(page)
    assert counts() == [1, 6, 1, 1, 2]


def test_quick_undos_and_redos_in_one_tab_all_count(page):
    open_sample(page)
    line = SlowLine(page)
    button(card(page, "Raptor"), "One model more").click(click_count=3)
    button(page, "Undo").click(click_count=3, force=True)
    button(page, "Redo").click(click_count=2, force=True)
    line.release()
    assert (counts()[-1], Revision.objects.count()) == (4, 9)


@pytest.mark.parametrize("lost", ["request", "reply"])
def test_discard_puts_back_the_saved_text_and_the_next_edit_is_no_clash(page, lost):
    open_sample(page)
    name = page.get_by_label("Roster name")
    saved = name.input_value()

    def fail(route):
        if lost == "reply":
            route.fetch()
        route.abort()

    page.route("**/edit/", fail, times=1)
    for text in ("Rust", "Ruin"):
        name.fill(text)
        name.press("Enter")
        expect(page.locator("#unsaved")).to_be_visible()
    page.context.set_offline(lost == "request")
    button(page, "Discard").click()
    settled(page)
    expect(name).to_have_value(saved if lost == "request" else "Rust")
    expect(page.locator("#unsaved")).to_be_hidden()

    page.context.set_offline(False)
    name.fill("Iron")
    name.press("Enter")
    settled(page)
    assert stored().name == "Iron"
    expect(page.locator("#refusal .notice")).to_have_count(0)
