import json

from playwright.sync_api import expect

from rosters import edits, writer
from rosters.models import SavedRoster
from rules.store import current_catalogue
from tests.browser.sheet import button
from tests.browser.test_play import phone, play, row, tallies, wound, wounds, wyrmblade  # noqa: F401
from tests.factories import SavedRosterFactory

# ruff: noqa: F811


def marks(page):
    return page.evaluate("skirmishPlay.read()")


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).first.click()


def test_a_scored_game_keeps_its_secrets_and_adds_up(phone, wyrmblade):
    play(phone, wyrmblade)
    press(phone, "Score")
    phone.get_by_text("Choose ops").click()
    expect(phone.locator("#tac-op optgroup")).to_have_count(2)
    phone.get_by_label("Tac op (secret)").select_option("Rout")
    phone.get_by_label("Primary op (secret)").select_option("Kill op")
    public = marks(phone)
    assert public.pop("secret") == {"tac_op": "Rout", "primary_op": "kill"}
    assert '"Rout"' not in json.dumps(public)
    assert '"kill"' not in json.dumps(public)
    expect(button(phone, "More tac op VP in TP 1")).to_be_disabled()

    press(phone, "Close", *["Next turning point"] * 3, "Score", "Reveal the tac op, to score it")
    press(phone, "More tac op VP in TP 2", *["More crit op VP in TP 4"] * 6)
    expect(button(phone, "More crit op VP in TP 3")).to_be_disabled()
    phone.evaluate("skirmishPlay.setOpponent({starting: 7, incapacitated: 3})")
    assert tallies(phone, wyrmblade) == {"killed": 0, "out_of_action": 0, "vp": 6 + 1 + 2}
    press(phone, "Reveal the primary op and count the final score")
    assert tallies(phone, wyrmblade) == {"killed": 0, "out_of_action": 0, "vp": 6 + 1 + 3 + 2, "primary_vp": 2}
    assert marks(phone)["secret"] == {}


def test_going_back_a_turning_point_loses_nothing_and_undo_outlasts_a_reload(phone, wyrmblade):
    play(phone, wyrmblade)
    press(phone, "Hiding 0 of 4")
    phone.get_by_role("checkbox").first.check()
    press(phone, "Close", "Locus is Ready", "Ploys", "1CP for Crossfire", "Close", "Next turning point", "Theirs")
    expect(phone.get_by_text("still in Hiding when this turning point ends")).to_be_visible()
    assert marks(phone)["counters"]["CP"] == 3 - 1 + 2
    press(phone, "Previous turning point", "Ploys")
    expect(button(phone, "Used Crossfire")).to_be_visible()
    assert marks(phone)["counters"]["CP"] == 2
    press(phone, "Close")
    wound(phone, "Locus", 2)
    phone.reload()
    press(phone, "Undo the last mark")
    expect(wounds(phone, "Locus")).to_have_text("8")
    expect(button(phone, "Locus is Expended")).to_be_visible()


def test_a_game_from_before_ops_opens_whole(phone, wyrmblade):
    play(phone, wyrmblade)
    kept = {"members": {"m3": {"0": {"damage": 2}}}, "counters": {"TP": 3, "CP": 1, "VP": 7}, "begun": 1, "marked": 2}
    phone.evaluate("([key, kept]) => localStorage[key] = kept", [f"skirmish:play:{wyrmblade.id}", json.dumps(kept)])
    phone.reload()
    expect(wounds(phone, "Locus")).to_have_text("7")
    assert (marks(phone)["counters"], marks(phone)["tallies"]["vp"]) == (kept["counters"], 7)


def test_daemons_wait_and_a_model_split_from_its_pack_keeps_its_marks(phone):
    members = [{"model": "Chaos Space Marine", "count": 3}, {"model": "Bloodletter", "count": 2}]
    saved = SavedRosterFactory(members=members)
    play(phone, saved)
    expect(phone.get_by_text("It arrives on 3+").first).to_be_visible()
    press(phone, "Next turn", "To summon 2", "Summon Bloodletter", "Close")
    expect(button(phone, "Bloodletter 2: Arrived")).to_be_visible()
    phone.get_by_label("State of Chaos Space Marine 3").select_option("Killed")
    expect(row(phone, "Chaos Space Marine 1")).to_contain_text("1 of 3 lost")
    split = edits.parse({"op": "split", "member": "m1"})
    writer.apply(current_catalogue(), SavedRoster.objects.all(), saved.id, split, "")
    phone.reload()
    expect(phone.get_by_label("State of Chaos Space Marine 3")).to_have_value("Killed")
    expect(button(phone, "Casualties 1 of 5")).to_be_visible()
