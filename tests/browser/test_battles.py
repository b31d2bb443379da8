from playwright.sync_api import expect

from rules.engine.roster import Roster
from tests.browser.sheet import button, card, link, settled
from tests.browser.test_campaign import sign
from tests.campaigns.fighting import approve
from tests.campaigns.table import Table


def group(page, name):
    return page.get_by_role("group", name=name, exact=True)


def test_two_warbands_fight_advance_buy_and_are_approved_again(new_context):
    table = Table()
    seats = [table.seat(name) for name in ("ada", "bram")]
    approve(table, *seats)
    phone = {"viewport": {"width": 390, "height": 844}}
    olga, ada = (new_context(**phone).new_page() for _ in range(2))
    bram = new_context(**phone, java_script_enabled=False).new_page()
    for page, name in ((olga, "olga"), (ada, "ada"), (bram, "bram")):
        page.goto(table.campaign.get_absolute_url())
        sign(page, name, "Sign in")

    link(ada, "Battles").click()
    link(ada, "Report a battle").click()
    ada.get_by_label("Opponent").select_option(label="bram")
    button(ada, "Continue").click()
    ada.get_by_label("Result").select_option(label="ada won")
    group(ada, "ada").get_by_label("Points earned").fill("30")
    group(ada, "ada").get_by_label("Met the objective").check()
    group(ada, "bram").get_by_label("Own models killed").fill("1")
    button(ada, "Send for confirmation").click()

    bram.goto(ada.url)
    button(bram, "Confirm").click()
    link(bram, "Record advances").click()
    bram.get_by_label("Your D6").fill("1")
    button(bram, "Use my roll").click()
    group(bram, "Vorx").get_by_label("Died").check()
    pack = group(bram, "4 × Chaos Space Marine")
    pack.get_by_text("only if deaths above").click()
    pack.get_by_label("Advance").select_option(label="+1 Toughness")
    bram.get_by_label("Promote").select_option(index=1)
    button(bram, "Record it all").click()
    expect(bram.get_by_text("was promoted to Aspiring Champion")).to_be_visible()

    ada.reload()
    link(ada, "Record advances").click()
    button(ada, "Roll for me").click()
    expect(ada.get_by_role("row", name="Advances 2")).to_be_visible()
    group(ada, "Vorx").get_by_label("Advance").select_option(label="Combat skill")
    group(ada, "4 × Chaos Space Marine").get_by_label("Advance").select_option(label="Breaking the Mould")
    button(ada, "Record it all").click()
    expect(ada.get_by_text("Name the skill.")).to_be_visible()
    group(ada, "Vorx").get_by_label("Skill's name").fill("Feint")
    button(ada, "Record it all").click()
    expect(ada.get_by_text("Broke the Mould")).to_be_visible()

    before = seats[0].balance
    link(ada, "Go to the roster").click()
    link(ada, "Open in the editor").click()
    expect(card(ada, "Vorx")).to_contain_text("Feint")
    link(card(ada, "Vorx"), "Wargear").click()
    settled(ada)
    ada.locator("#panel button[value*='op=buy'][value*='power-weapon']").first.click()
    settled(ada)
    ada.goto(seats[0].get_absolute_url())
    ada.get_by_role("button", name="ubmit").click()
    expect(ada.get_by_text("Version 2 is submitted")).to_be_visible()
    assert seats[0].balance == before

    link(olga, "Approvals").click()
    link(olga, "Start reviewing").click()
    button(olga, "Approve").click()
    expect(olga.get_by_role("row", name="ada")).to_contain_text("Approved")
    seats[0].refresh_from_db()
    [bought] = seats[0].ledger.filter(kind="purchase")
    assert "Power Weapon" in bought.text
    assert seats[0].balance == before + bought.points < before
    leader, pack, possessed = Roster.model_validate(seats[0].veterans).members
    assert (len(leader.items), pack.count, possessed.upgraded) == (1, 3, True)


def test_play_modes_tallies_fill_in_a_report_and_are_set_against_the_opponents(new_context):
    table = Table()
    seats = [table.seat(name) for name in ("ada", "bram")]
    approve(table, *seats)
    ada, bram = (new_context().new_page() for _ in seats)
    for page, seat in zip((ada, bram), seats, strict=True):
        page.goto(f"/accounts/login/?next=/rosters/{seat.roster_id}/play/")
        sign(page, seat.name, "Sign in")
        page.get_by_label("State of Vorx").select_option("Killed")
    for number in (1, 2):
        ada.get_by_label(f"State of Chaos Space Marine {number}").select_option("Out of action")

    ada.goto(f"{table.url('report')}?a={seats[0].id}&b={seats[1].id}")
    expect(group(ada, "ada").get_by_text("Filled in from play mode")).to_be_visible()
    expect(group(ada, "ada").get_by_label("Own models killed")).to_have_value("1")
    expect(group(ada, "ada").get_by_label("Own models out of action")).to_have_value("2")
    expect(group(ada, "bram").get_by_label("Own models killed")).to_have_value("")
    ada.get_by_label("Result").select_option(label="A draw")
    button(ada, "Send for confirmation").click()
    expect(link(ada, "Amend")).to_be_visible()

    bram.goto(ada.url)
    expect(bram.get_by_text("has 1 killed and 0 out of action for your side. The report differs.")).to_be_visible()
    link(ada, "Amend").click()
    group(ada, "bram").get_by_label("Own models killed").fill("1")
    button(ada, "Send for confirmation").click()
    expect(ada.get_by_text("Amended since")).to_be_visible()
    bram.reload()
    expect(bram.get_by_text("The report agrees.")).to_be_visible()
