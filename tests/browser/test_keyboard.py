"""The sheet by keyboard, by screen reader and collapsed on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.sheet import button, card, link, open_sample, settled, start

PHONE = {"width": 390, "height": 844}


def press(control):
    control.press("Enter")
    settled(control.page)


def tab_to(page, control):
    for _ in range(80):
        page.keyboard.press("Tab")
        if control.evaluate("(control) => control === document.activeElement"):
            return control
    pytest.fail(f"Tab never reaches {control}")


def focus_in(part):
    expect(part.locator(":focus")).to_be_in_viewport()


def test_wargear_is_bought_and_dropped_by_keyboard_alone(page):
    open_sample(page)
    press(tab_to(page, link(card(page, "Vorx"), "Wargear")))
    tab_to(page, page.get_by_label("Search these options"))
    page.keyboard.type("spiky")
    press(tab_to(page, button(page, "Buy Spiky Bits")))
    expect(button(page, "Drop Spiky Bits")).to_be_focused()
    press(page.locator(":focus"))
    expect(button(page, "Buy Spiky Bits")).to_be_focused()
    page.keyboard.press("Escape")
    expect(link(card(page, "Vorx"), "Wargear")).to_be_focused()


@pytest.mark.parametrize("size", [PHONE, {"width": 1280, "height": 720}])
def test_focus_stays_put_through_a_drop_a_move_a_removal_and_an_undo(page, size):
    page.set_viewport_size(size)
    open_sample(page)
    vorx = card(page, "Vorx")
    press(button(vorx, "Remove Daemonic Armour"))
    focus_in(vorx)
    for direction in ["Move down"] * 3 + ["Move up"] * 3:
        press(button(vorx, direction))
        expect(button(vorx, direction)).to_be_focused()
        focus_in(vorx)
    press(button(vorx, "Remove"))
    focus_in(page.locator(".card").first)
    press(button(page, "Undo"))
    expect(button(page, "Undo")).to_be_focused()
    expect(vorx).to_be_visible()


def test_removing_the_last_member_leaves_focus_on_add(page):
    page.set_viewport_size(PHONE)
    start(page, "Start with Aspiring Champion")
    press(button(page, "Remove"))
    expect(link(page, "Add")).to_be_focused()


def test_a_problem_and_its_fix_are_announced_by_one_live_region(page):
    open_sample(page)
    announcer = page.locator("#announcer[role=status]").element_handle()
    assert announcer.text_content() == ""
    press(button(card(page, "Raptor"), "One model more"))
    assert "problems. Iron Warriors with 2 heavy weapons may field 2 Raptors" in announcer.text_content()
    press(page.locator("#status a"))
    press(tab_to(page, page.locator("#panel").get_by_role("button", name="Raptor").first))
    assert announcer.text_content().startswith("Legal. ")
    assert announcer.evaluate("(region) => region.isConnected")
    focus_in(page.locator("#panel"))
    page.keyboard.press("Escape")
    expect(link(page, "Add")).to_be_focused()


def test_collapsed_twelve_members_fit_two_phone_screens_and_an_opened_card_stays_open(page):
    page.set_viewport_size(PHONE)
    open_sample(page)
    while page.locator(".card").count() < 12:
        press(button(card(page, "Vorx"), "Duplicate"))
    button(page, "Collapse").click()
    page.reload()
    expect(button(page, "Collapse")).to_have_attribute("aria-pressed", "true")
    bottom = page.locator(".card").last.evaluate("(card) => card.getBoundingClientRect().bottom + scrollY")
    covered = page.locator("#bar").bounding_box()["height"]
    assert bottom <= 2 * PHONE["height"] - covered
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    for words in ("Vorx", "53", "Power Fist"):
        expect(card(page, "Vorx")).to_contain_text(words, use_inner_text=True)
    expect(page.locator(".card.faulty").first).to_contain_text("1 problem", use_inner_text=True)

    raptors = card(page, "Raptor")
    expect(raptors.get_by_role("heading")).to_have_text("2 × Raptor", use_inner_text=True)
    expect(button(raptors, "Remove")).to_be_hidden()
    raptors.click()
    for edit in ("One model fewer", "Move up"):
        press(button(raptors, edit))
        expect(button(raptors, edit)).to_be_focused()
    expect(button(card(page, "Vorx"), "Remove")).to_be_hidden()
    press(button(raptors, "Raptor"))
    expect(button(raptors, "Remove")).to_be_hidden()


def test_every_control_on_a_phones_sheet_suits_a_thumb(page):
    page.set_viewport_size(PHONE | {"width": 360})
    open_sample(page)
    press(button(card(page, "Raptor"), "One model more"))
    press(link(card(page, "Vorx"), "Wargear"))
    controls = page.locator("#editor :is(button, .button, [data-panel], summary):visible:not(.figures *)")
    small = "(all) => all.filter((one) => Math.min(one.offsetWidth, one.offsetHeight) < 40).map((one) => one.outerHTML)"
    assert controls.evaluate_all(small) == []
