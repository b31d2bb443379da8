"""An admin adds to the books in the browser, and a player meets what was added."""

import json
from urllib.request import Request, urlopen

import pytest
from playwright.sync_api import expect

from tests.browser.sheet import button, link, start
from tests.browser.test_battles import group
from tests.browser.test_campaign import sign
from tests.campaigns.test_aftermath import After
from tests.factories import UserFactory
from tests.processes import address_of, serving
from tests.supplements import install

HULKS = {
    "name": "Hulks",
    "list": "Iron Warriors",
    "members": [
        {"model": "Aspiring Champion", "items": ["Rust Cannon"]},
        {"model": "Scrap Hulk"},
        {"model": "Scrap Hulk"},
    ],
}


@pytest.fixture
def admin(new_context):
    UserFactory(username="secretary", is_staff=True, is_superuser=True)
    page = new_context().new_page()
    page.goto("/accounts/login/?next=/prices/books/")
    sign(page, "secretary", "Sign in")
    return page


def test_a_player_rolls_on_an_advance_table_that_an_admin_entered(admin, new_context):
    admin.goto("/admin/")
    link(admin, "Add a roll table").click()
    link(admin, "Skirmish Battles Chaos Source Book").click()
    admin.get_by_label("Name:", exact=True).fill("Advances")
    admin.get_by_label("Dice:").select_option("2D6")
    for number, (rolls, effect, which) in enumerate([("2-6", "raise", "S"), ("8-12", "skill", "Combat")], 1):
        admin.get_by_label(f"Line {number}: roll", exact=True).fill(rolls)
        admin.get_by_label(f"Line {number}: what it does", exact=True).select_option(effect)
        admin.get_by_label(f"Line {number}: which", exact=True).fill(which)
    button(admin, "Save").click()
    expect(admin.get_by_text("No result covers 7.")).to_be_visible()
    admin.get_by_label("Line 1: roll", exact=True).fill("2-7")
    button(admin, "Save").click()
    expect(admin.locator(".messagelist")).to_contain_text("was added successfully")

    after = After(die=1)
    player = new_context().new_page()
    player.goto(f"/accounts/login/?next={after.url}")
    sign(player, "ada", "Sign in")
    player.get_by_role("textbox", name="2D6 on Advances for Vorx").fill("3+4")
    button(player, "Use my roll on Advances for Vorx").click()
    expect(group(player, "Vorx")).to_contain_text("+1 S")
    button(player, "Record it all").click()
    expect(player.get_by_text("7 on Advances: +1 S, for Vorx (typed by ada)")).to_be_visible()
    assert after.veterans.members[0].raises == {"S": 1}


def test_a_sheet_explains_a_cap_that_an_admin_added(admin, new_context):
    player = new_context().new_page()
    start(player)
    link(admin, "Add a cap").click()
    link(admin, "Skirmish Battles Chaos Source Book").click()
    admin.get_by_label("At most").fill("1")
    admin.get_by_label("Raptor", exact=True).check()
    button(admin, "Preview").click()
    expect(admin.locator("main")).to_contain_text("Become illegal: 1")
    admin.get_by_role("button", name="Publish version").click()
    expect(admin.locator("main")).to_contain_text("Version 2")
    player.reload()
    expect(player.locator("#editor")).to_contain_text("The cap on Raptor is 1 model; you have 2. Remove 1.")


def verdict_at(site):
    request = Request(f"{site}/api/check", json.dumps(HULKS).encode(), {"Content-Type": "application/json"})
    with urlopen(request) as answer:
        return json.load(answer)


def test_a_supplement_taken_to_another_site_gives_the_same_verdicts(admin, new_context, live_server, prepared):
    install()
    admin.reload()
    with admin.expect_download() as download:
        link(admin, "Download Club Extras").click()

    with serving(prepared, environment={"DATABASE_URL": f"sqlite:///{prepared}/skirmish.sqlite3"}) as server:
        other_site = address_of(server)
        admin_link = next(line.strip() for line in server.stdout if other_site in line)
        other = new_context().new_page()
        other.goto(admin_link)
        sign(other, "treasurer", "Create the admin")
        other.goto(f"{other_site}/prices/books/")
        other.locator("input[type=file]").set_input_files(download.value.path())
        button(other, "Upload and preview").click()
        expect(other.get_by_role("heading", name="Add Club Extras")).to_be_visible()
        other.get_by_role("button", name="Publish version").click()
        expect(other.locator("main")).to_contain_text("Version 2")
        there = verdict_at(other_site)

    assert there == verdict_at(live_server.url)
    assert "Scrap Hulks" in str(there["problems"])
