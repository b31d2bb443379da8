from playwright.sync_api import expect

from tests.browser.sheet import button, card, link, open_panel, settled, start
from tests.factories import PASSWORD, UserFactory


def test_a_weapon_added_in_the_admin_is_bought_by_a_player(page, new_context):
    UserFactory(username="secretary", is_staff=True, is_superuser=True)
    page.goto("/admin/")
    page.get_by_label("Username").fill("secretary")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign in").click()
    link(page, "Add a weapon").click()
    link(page, "Skirmish Battles Chaos Source Book").click()
    page.get_by_label("Name:", exact=True).fill("Hell Lance")
    page.get_by_label("Class:").first.select_option(label="One-handed weapons")
    for stat, figure in {"Range": '18"', "S": "7", "AP": "2", "Type": "Assault 1"}.items():
        page.locator("#weapons-0").get_by_label(f"{stat}:", exact=True).fill(figure)
    price = page.locator("#offers-0")
    price.get_by_label("Armoury:").select_option("sb.chaos")
    price.get_by_label("Points:").fill("12")
    price.get_by_label("Aspiring Champion", exact=True).check()
    button(page, "Save").click()
    expect(page.locator(".messagelist")).to_contain_text("was added successfully")

    player = new_context().new_page()
    start(player, "Start with Aspiring Champion")
    before = int(player.locator(".total b").first.text_content())
    open_panel(player, "Aspiring Champion")
    button(player, "Buy Hell Lance").click()
    settled(player)
    expect(card(player, "Aspiring Champion")).to_contain_text("Hell Lance")
    expect(player.locator(".total b").first).to_have_text(str(before + 12))
