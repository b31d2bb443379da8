from playwright.sync_api import expect

from tests.browser.sheet import button, card, link, settled


def begin(page, army, how):
    page.goto("/")
    page.get_by_label("Find a list").fill(army)
    page.get_by_role("link", name=army).click()
    button(page, how).click()
    page.wait_for_url(lambda url: "/new/" not in url)


def press(page, *names):
    for name in names:
        button(page, name).click()
        settled(page)


def test_a_player_builds_a_wyrmblade_team(page):
    begin(page, "Wyrmblade", "Start with Neophyte Leader")
    press(page, "Add Locus", "Add Neophyte Warrior", *["One operative more"] * 8)
    expect(page.locator("#status")).to_contain_text("11 of 13 selections; the Locus takes 2")
    press(page, "Add Kelermorph")
    expect(page.locator("#bar .verdict")).to_have_text("Legal")

    leader = card(page, "Neophyte Leader")
    link(leader, "Loadout").click()
    press(page, "Choose Web Pistol", "Choose Power Pick")
    expect(leader).not_to_contain_text("Autogun")
    explanation = leader.get_by_text("one normal success may become critical too")
    expect(explanation).to_be_hidden()
    button(leader, "Rending").click()
    expect(explanation).to_be_visible()
    page.keyboard.press("Escape")

    link(page, "Choose equipment").click()
    press(page, "Take Cult Knives")
    expect(page.locator(".team-gear")).to_contain_text("Cult Knife")
    expect(page.locator(".team-gear h3")).to_have_text("Only Neophyte Leader, Neophyte Warrior")
    expect(page.locator("#bar .verdict")).to_have_text("Legal")


def test_a_player_designs_a_general(page):
    begin(page, "Realm of Chaos Characters", "Chaos Dwarf")
    dwarf = card(page, "Chaos Dwarf")
    link(dwarf, "Design").click()
    press(page, "Level 10", *["Raise Leadership"] * 3, "Raise Strength", "Raise Toughness")
    expect(dwarf.locator(".figures")).to_contain_text("10 (+3)")
    expect(page.locator("#panel")).to_contain_text("Points left 5 of 10")
    expect(page.locator("#panel")).to_contain_text("Four statistics 3 of 4")
    expect(page.locator("#bar .verdict")).not_to_have_text("Legal")
    press(page, "Raise Attacks")

    link(page.locator("#panel"), "Command").click()
    press(page, "Choose General")
    expect(dwarf).to_contain_text('General. Friendly units within 12"')
    expect(page.locator("#bar .verdict")).to_have_text("Legal")


def test_on_a_phone_every_game_is_one_tap_from_the_first_screen(page):
    page.set_viewport_size({"width": 390, "height": 844})
    for game, army in (("Kill Team", "Wyrmblade"), ("Realm of Chaos", "Realm of Chaos Characters")):
        page.goto("/")
        expect(page.locator(".tile:visible")).to_have_count(0)
        fold = page.locator("summary").get_by_role("heading", name=game)
        expect(fold).to_be_in_viewport()
        fold.click()
        expect(page.locator(".tile", has_text=army)).to_be_in_viewport()


def test_a_games_anchor_opens_it_and_back_keeps_what_was_unfolded(page):
    page.goto("/#game-sb")
    page.get_by_role("heading", name="Traitor Legions").click()
    page.get_by_role("link", name="Iron Warriors").click()
    page.go_back()
    expect(page.get_by_role("link", name="Iron Warriors")).to_be_visible()


def test_on_a_phone_a_skill_table_shows_every_category(page):
    page.set_viewport_size({"width": 390, "height": 844})
    for army in ("sb.iron-warriors", "sb.word-bearers", "sb.shining-spears"):
        page.goto(f"/rules/lists/{army}/")
        page.evaluate("document.fonts.ready")
        table = page.get_by_role("group", name="Skill table")
        assert table.evaluate("(table) => table.scrollWidth - table.clientWidth") == 0, army
