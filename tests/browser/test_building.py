import pytest
from playwright.sync_api import expect

from tests.browser.sheet import SlowLine, button, card, link, open_panel, open_sample, settled, start, stored
from tests.factories import PASSWORD

RAPTOR_CAP = "Iron Warriors with 2 heavy weapons may field 2 Raptors; you have 3. Drop a Raptor or a heavy weapon."


def test_a_guest_breaks_the_raptor_cap_mends_it_signs_up_and_finds_it_saved(page):
    start(page, "Start with Aspiring Champion")
    page.get_by_label("Roster name").fill("The Siege of Kell")
    button(page, "Add Chaos Space Marine").click()
    button(page, "Add Raptor").click()
    for name in ("Chaos Space Marine", "Raptor"):
        button(card(page, name), "One model more").dblclick()
    open_panel(page, "Chaos Space Marine")
    button(page, "Just one model: Lascannon").click()
    button(page, "Just one model: Heavy Bolter").click()
    expect(page.locator("#status")).to_have_text(RAPTOR_CAP)
    expect(page.locator("#bar")).to_contain_text("Heavy weapons 2/3")

    button(card(page, "Raptor"), "One model fewer").click()
    expect(page.locator("#bar .verdict")).to_have_text("Legal")
    total = page.locator(".total").text_content()

    link(page, "Sign up").click()
    page.get_by_label("Username").fill("warsmith")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    button(page, "Create account").click()
    expect(page.get_by_text("Moved 1 roster to your account.")).to_be_visible()
    link(page, "My rosters").click()
    page.get_by_role("link", name="The Siege of Kell").click()
    expect(page.locator(".total")).to_have_text(total)
    expect(page.locator("#bar .verdict")).to_have_text("Legal")


def test_the_sheet_works_with_javascript_off(new_context):
    page = new_context(java_script_enabled=False).new_page()
    start(page)
    button(card(page, "Raptor"), "One model more").click()
    expect(page.locator("#status")).to_have_text(RAPTOR_CAP)
    button(card(page, "Raptor"), "One model fewer").click()
    link(card(page, "Vorx"), "Wargear").click()
    button(page, "Buy Spiky Bits").click()
    link(page, "Profile").click()
    page.get_by_label("Injury", exact=True).fill("  ")
    button(page, "Record the injury").click()
    expect(page.locator("#refusal")).to_contain_text("cannot be blank")
    link(page.locator("#panel"), "Details").click()
    page.get_by_label("Notes").fill("Owes a debt")
    button(page, "Save notes").click()
    expect(card(page, "Vorx")).to_contain_text("Owes a debt")
    expect(card(page, "Vorx")).to_contain_text("Spiky Bits")


def test_the_armoury_search_survives_a_purchase(page):
    open_sample(page)
    open_panel(page, "Vorx")
    page.get_by_label("Search these options").fill("spiky")
    button(page, "Buy Spiky Bits").click()
    expect(card(page, "Vorx")).to_contain_text("Spiky Bits")
    expect(page.get_by_label("Search these options")).to_have_value("spiky")
    expect(page.locator(".options > li:visible")).to_have_count(1)


def test_on_a_phone_the_armoury_leaves_the_bar_in_view_and_nothing_overflows(new_context, user):
    page = new_context(viewport={"width": 390, "height": 844}).new_page()
    page.goto("/accounts/login/")
    page.get_by_label("Username").fill(user.username)
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign in").click()
    page.wait_for_url("/rosters/")
    open_sample(page)
    open_panel(page, "Raptor")
    bar, panel = (page.locator(part).bounding_box() for part in ("#bar", "#panel"))
    assert 0 <= bar["y"] < bar["y"] + bar["height"] <= panel["y"]
    assert page.evaluate("document.documentElement.scrollWidth") == 390


FORMS = pytest.mark.parametrize(
    ("tab", "label", "action"),
    [
        ("Wargear", "Name", "Write it in"),
        ("Skills", "Skill", "Record the skill"),
        ("Profile", "Injury", "Record the injury"),
    ],
)


def open_form(page, tab, label):
    open_sample(page)
    open_panel(page, "Vorx", tab)
    if tab == "Wargear":
        page.get_by_text("Write in an item").click()
    return page.get_by_label(label, exact=True)


@FORMS
def test_a_form_clears_after_saving_and_a_double_click_saves_it_once(page, tab, label, action):
    field = open_form(page, tab, label)
    field.fill("Iron Hand")
    line = SlowLine(page)
    button(page, action).dblclick()
    line.release()
    expect(button(card(page, "Vorx"), "Remove Iron Hand")).to_have_count(1)
    expect(field).to_have_value("")


def test_a_form_keeps_the_next_entry_typed_while_it_saves(page):
    field = open_form(page, "Profile", "Injury")
    field.fill("Limp")
    line = SlowLine(page)
    field.press("Enter")
    field.fill("Scar")
    line.release()
    expect(field).to_have_value("Scar")
    assert stored().members[0].injuries == ("Limp",)


def test_a_refused_form_keeps_its_text(page):
    field = open_form(page, "Wargear", "Name")
    field.fill(" ")
    page.get_by_label("What it does").fill("A long story")
    button(page, "Write it in").click()
    settled(page)
    expect(page.locator("#refusal")).to_contain_text("cannot be blank")
    expect(page.get_by_label("What it does")).to_have_value("A long story")
    field.fill("Relic")
    button(page, "Write it in").click()
    expect(card(page, "Vorx")).to_contain_text("A long story")
    expect(page.locator("#refusal")).to_be_empty()
