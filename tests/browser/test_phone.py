"""The sheet on a phone, and in browsers that lack something."""

import re

from playwright.sync_api import expect

from rosters.looks import photos
from rosters.models import SavedRoster
from tests.browser.sheet import SlowLine, button, card, link, open_sample, settled, start, stored
from tests.browser.test_other_games import begin, press
from tests.rosters.test_looks import picture

PORTRAIT = {"width": 390, "height": 844}
LANDSCAPE = {"width": 844, "height": 390}
SMALL = {"width": 320, "height": 568}

WITHOUT_POPOVERS = """
for (const name of ["showPopover", "hidePopover", "togglePopover", "popover"]) delete HTMLElement.prototype[name];
for (const name of ["ariaPressed", "ariaExpanded", "ariaDisabled", "ariaLabel"]) delete Element.prototype[name];
"""


def test_a_whole_kill_team_is_short_and_its_panel_takes_most_of_any_phone(page):
    page.set_viewport_size(PORTRAIT)
    begin(page, "Wyrmblade", "Start from the sample")
    link(page, "Choose equipment").click()
    press(page, "Take Explosive Grenades")
    page.keyboard.press("Escape")
    settled(page)

    expect(page.locator("#show-reminder")).to_be_in_viewport(ratio=1)
    assert page.locator("#show-reminder").bounding_box()["height"] < 20
    expect(page.get_by_role("rowheader", name="Ranged Krak Grenade")).to_have_count(1)
    expect(page.get_by_role("rowheader", name="Melee Cult Knife")).to_have_count(1)
    assert page.evaluate("document.documentElement.scrollHeight") < 4500
    for size in (PORTRAIT, LANDSCAPE, SMALL):
        page.set_viewport_size(size)
        page.evaluate("scrollTo(0, 0)")
        expect(card(page, "Jorun Vask").locator(".figures")).to_be_in_viewport(ratio=1)
        assert page.evaluate("document.documentElement.scrollWidth") == size["width"]
        link(page, "Add").press("Enter")
        settled(page)
        assert page.locator(".panel-body").bounding_box()["height"] > 0.7 * size["height"]
        page.get_by_label("Search these options").fill("locus")
        expect(page.locator("#panel .options > li:visible")).to_have_count(1)
        link(page, "Close").press("Enter")
        settled(page)


def test_back_closes_the_panel_where_the_cards_were_and_then_leaves(page):
    page.set_viewport_size(PORTRAIT)
    start(page)
    wargear = link(card(page, "Raptor"), "Wargear")
    wargear.scroll_into_view_if_needed()
    place = wargear.bounding_box()
    for close in (link(page, "Close").click, page.go_back):
        wargear.press("Enter")
        link(page.locator("#panel"), "Details").press("Enter")
        settled(page)
        close()
        expect(wargear).to_be_focused()
        expect(page).to_have_url(re.compile(r"/$"))
        expect(page.locator("#panel")).to_be_hidden()
        assert wargear.bounding_box() == place
    page.go_back()
    expect(button(page, "Start from the sample")).to_be_visible()


def test_the_marks_stay_hidden_until_shown_again(page):
    open_sample(page)
    page.get_by_text("More", exact=True).click()
    button(page.locator("#head"), "Hide † and ‡").click()
    page.reload()
    expect(page.locator(".origin:visible")).to_have_count(0)
    button(page, "Show † and ‡").click()
    expect(page.locator(".origin").first).to_have_css("display", "inline")


def test_unsent_text_is_saved_as_the_page_goes(page):
    open_sample(page)
    line = SlowLine(page)
    page.get_by_label("Roster name").fill("The Last Word")
    with page.expect_request(lambda request: request.resource_type == "ping") as beacon:
        page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide'))")
    page.request.post(beacon.value.url, form=beacon.value.post_data_json)
    assert stored().name == "The Last Word"
    line.release()
    expect(page.locator("#refusal .notice")).to_have_count(0)


def test_a_page_kept_from_before_signing_out_is_asked_for_again(page, context):
    open_sample(page)
    page.evaluate("document.body.insertAdjacentHTML('beforeend', '<p class=\"notice farewell\">')")
    page.evaluate("document.dispatchEvent(new Event('DOMContentLoaded'))")
    context.clear_cookies(name=re.compile("^(?!skirmish_signed_out)"))
    with page.expect_navigation():
        page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    expect(card(page, "Vorx")).to_have_count(0)


def test_an_explanation_has_a_close_button_with_popovers_or_without(page):
    page.set_viewport_size(PORTRAIT)
    open_sample(page)
    for script in ("", WITHOUT_POPOVERS):
        page.add_init_script(script or "0")
        page.reload()
        expect(page.locator(".tip:visible")).to_have_count(0)
        for close in (button(page, "Close").click, lambda: page.keyboard.press("Escape")):
            card(page, "Vorx").locator(".cost").press("Enter")
            expect(page.locator(".tip:visible")).to_be_in_viewport(ratio=1)
            close()
            expect(page.locator(".tip:visible")).to_have_count(0)
    button(page, "Collapse").click()
    expect(button(page, "Collapse")).to_have_attribute("aria-pressed", "true")


def test_a_small_phone_has_room_for_a_photo_every_tab_and_a_long_notice(page):
    page.set_viewport_size(SMALL)
    open_sample(page)
    photos.add(SavedRoster.objects.get().id, stored().members[1].id, picture())
    page.reload()
    page.locator("#news").evaluate("(news) => (news.innerHTML = `<p class=notice>${'Prices changed. '.repeat(40)}`)")

    expect(card(page, "Vorx").locator(".figures")).to_be_in_viewport(ratio=1)
    assert card(page, "Chaos Space Marine").locator(".who").bounding_box()["width"] > 120
    assert card(page, "Vorx").locator("footer").bounding_box()["height"] < 50
    link(card(page, "Vorx"), "Wargear").click()
    expect(page.locator("#tab-details")).to_be_in_viewport(ratio=0.99)
