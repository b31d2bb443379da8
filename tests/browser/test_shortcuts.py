from playwright.sync_api import expect

from tests.browser.sheet import SlowLine, button, link, open_panel, open_sample, settled, start, stored
from tests.browser.test_accessibility import Audit


def test_quick_taps_make_one_pack_nothing_moves_and_one_tap_makes_it_legal(page):
    audit = Audit(page)
    start(page, "Start with Aspiring Champion")
    raptor = button(page, "Add Raptor")
    raptor.scroll_into_view_if_needed()
    place = raptor.bounding_box()
    line = SlowLine(page)
    raptor.click(click_count=5)
    line.release()
    assert [member.count for member in stored().members] == [1, 5]
    assert raptor.bounding_box() == place

    page.locator("#show-problems").click()
    settled(page)
    audit.here()
    button(page, "Make it legal").click()
    expect(page.locator("#bar .verdict")).to_have_text("Legal")

    open_panel(page, "Raptor", "Swap")
    audit.here()
    link(page, "Add").click()
    link(page, "What fits?").click()
    settled(page)
    audit.here()
    assert not audit.violations, "\n\n".join(audit.violations)


def test_the_skill_form_keeps_its_category(page):
    open_sample(page)
    open_panel(page, "Vorx", "Skills")
    page.get_by_label("Category").select_option("Shooting")
    page.get_by_label("Skill", exact=True).fill("Steady")
    button(page, "Record the skill").click()
    expect(page.get_by_label("Skill", exact=True)).to_have_value("")
    expect(page.get_by_label("Category")).to_have_value("Shooting")


def test_a_row_that_is_bought_or_no_longer_fits_keeps_its_place(page):
    page.set_viewport_size({"width": 390, "height": 844})
    open_sample(page)
    sheet = page.url
    for tab, name in (("fits", "Add Chaos Space Marine (New"), ("everyone", "Buy Frag Grenades")):
        page.goto(f"{sheet}?open=add&tab={tab}")
        rows = page.locator(".shortcuts > li").all()
        places = [row.bounding_box()["y"] for row in rows[:2]]
        before = stored()
        page.get_by_role("button", name=name).press("Enter")
        settled(page)
        bought = stored()
        assert bought != before
        assert [row.bounding_box()["y"] for row in rows[:2]] == places
        expect(button(page, "Done")).to_be_focused()
        page.keyboard.press("Enter")
        settled(page)
        assert stored() == bought
        button(page, "Undo").press("Enter")
        expect(page.get_by_role("button", name=name)).to_be_enabled()
