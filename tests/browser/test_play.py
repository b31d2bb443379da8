import json

import pytest
from playwright.sync_api import Error, expect

from rosters import edits, writer
from rosters.models import SavedRoster
from rules.engine.roster_file import sample_roster
from rules.store import current_catalogue
from tests.browser.sheet import button
from tests.factories import PASSWORD, SavedRosterFactory, UserFactory

PHONE = {"width": 390, "height": 844}
# What a club's plain-HTTP site lacks.
PLAIN_HTTP = "delete Navigator.prototype.serviceWorker; delete window.caches;"


@pytest.fixture
def phone(new_context):
    return new_context(viewport=PHONE).new_page()


@pytest.fixture
def wyrmblade(transactional_db):
    catalogue = current_catalogue()
    army = next(army for army in catalogue.armies if army.name == "Wyrmblade")
    return writer.create(catalogue, sample_roster(army), owner=UserFactory())


def play(page, saved):
    page.goto(f"/accounts/login/?next=/rosters/{saved.id}/play/")
    page.get_by_label("Username").fill(saved.owner.username)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("Password").press("Enter")
    page.wait_for_url(f"**/rosters/{saved.id}/play/")


def row(page, name):
    return page.get_by_role("listitem", name=name, exact=True)


def wound(page, name, times=1):
    for _ in range(times):
        button(page, f"Wound {name}").click()


def wounds(page, name):
    return row(page, name).locator("[data-show=wounds]")


def tallies(page, saved):
    return json.loads(page.evaluate("key => localStorage[key]", f"skirmish:play:{saved.id}"))["tallies"]


def kept_for_offline(page):
    expect(page.get_by_text("reloads with no connection")).to_be_visible()


def cached(page):
    return page.evaluate("""async () => {
      const lists = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
      return lists.flat().map((request) => new URL(request.url).pathname);
    }""")


def sign_out(page):
    page.locator(".masthead summary").click()
    button(page, "Sign out").click()
    expect(page.get_by_role("link", name="Sign in", exact=True)).to_be_visible()
    page.wait_for_load_state()


def test_the_whole_kill_team_fits_a_phone_with_targets_for_a_thumb(phone, wyrmblade):
    play(phone, wyrmblade)
    last = row(phone, "Neophyte Warrior 4").bounding_box()
    assert last["y"] + last["height"] <= phone.locator(".play-controls").bounding_box()["y"] + 1
    boxes = [target.bounding_box() for target in phone.locator("#play button:visible").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44
    assert max(box["x"] + box["width"] for box in boxes) <= PHONE["width"]


def test_under_half_wounds_move_and_hit_are_worse(phone, wyrmblade):
    play(phone, wyrmblade)
    leader = row(phone, "Jorun Vask")
    for times, move, hit in [(4, '6"', "3+"), (1, '4"', "4+")]:  # exactly half of 8 is not yet injured
        wound(phone, "Jorun Vask", times)
        leader.locator(".piece-name").click()
        expect(leader.locator("dd:visible").nth(1)).to_have_text(move)
        expect(leader.get_by_role("row", name="Web Pistol").get_by_role("cell").nth(1)).to_have_text(hit)
        phone.keyboard.press("Escape")
    expect(leader.get_by_text('Injured · Move 4"')).to_be_visible()
    expect(phone.locator("#said")).to_have_text("Jorun Vask: 3 of 8 wounds. Injured")
    wound(phone, "Jorun Vask", 3)
    expect(leader.get_by_text("Incapacitated")).to_be_visible()
    assert tallies(phone, wyrmblade) == {"killed": 0, "out_of_action": 1, "vp": 0}


def test_a_tap_that_closes_the_ploys_wounds_nobody(phone, wyrmblade):
    play(phone, wyrmblade)
    button(phone, "Ploys").click()
    expect(phone.get_by_text("Crossfire")).to_be_visible()
    wound(phone, "Jorun Vask", 2)
    expect(phone.get_by_text("Crossfire")).to_be_hidden()
    expect(wounds(phone, "Jorun Vask")).to_have_text("7")


def test_a_third_may_hide_and_no_cult_agent(phone, wyrmblade):
    play(phone, wyrmblade)
    button(phone, "Hiding 0 of 4").click()
    boxes = phone.get_by_role("checkbox")
    expect(boxes).to_have_count(10)
    expect(phone.locator("#hiding")).not_to_contain_text("Kelermorph")
    for number in range(4):
        boxes.nth(number).check()
    expect(boxes.nth(4)).to_be_disabled()
    expect(row(phone, "Jorun Vask").get_by_text("In Hiding")).to_be_visible()
    boxes.first.uncheck()
    expect(boxes.nth(4)).to_be_enabled()


def test_a_game_survives_a_reload_until_a_new_one_is_confirmed(phone, wyrmblade):
    play(phone, wyrmblade)
    wound(phone, "Locus", 2)
    for name in ("Order of Locus: Conceal", "Locus is Ready", "More victory points", "New game", "Keep playing"):
        button(phone, name).press("Enter")
    phone.reload()
    expect(wounds(phone, "Locus")).to_have_text("7")
    expect(button(phone, "Locus is Expended")).to_be_visible()
    button(phone, "Next turning point").click()
    expect(button(phone, "Locus is Ready")).to_be_visible()
    expect(button(phone, "Order of Locus: Engage")).to_be_visible()
    expect(phone.get_by_role("group", name="Turning point")).to_contain_text("2")
    assert tallies(phone, wyrmblade)["vp"] == 1
    button(phone, "New game").click()
    button(phone, "Clear and start").click()
    expect(wounds(phone, "Locus")).to_have_text("9")
    assert tallies(phone, wyrmblade)["vp"] == 0
    assert SavedRoster.objects.get().number == wyrmblade.number


def test_chaos_states_count_hounds_but_not_thralls_and_outlast_an_edit(phone):
    leader = {"model": "Aspiring Champion", "items": ["Mark of Tzeentch", "Thrall Wizard", *["Chaos Hound"] * 2]}
    members = [{"model": "Raptor"}, leader, {"model": "Chaos Space Marine", "count": 2}]
    saved = SavedRosterFactory(list="Thousand Sons", members=members)
    play(phone, saved)
    states = {"Chaos Hound 2": "Killed", "Thrall Wizard": "Killed", "Chaos Space Marine 1": "Pinned"}
    states |= {"Chaos Space Marine 2": "Out of action", "Chaos Hound 1": "Standing"}
    for name, state in (states | {"Raptor": "Killed"}).items():
        phone.get_by_label(f"State of {name}").select_option(state)
    assert tallies(phone, saved) == {"killed": 2, "out_of_action": 1, "vp": 0}
    removal = edits.parse({"op": "remove", "member": "m1"})
    writer.apply(current_catalogue(), SavedRoster.objects.all(), saved.id, removal, "")
    phone.reload()
    for name, state in states.items():
        expect(phone.get_by_label(f"State of {name}")).to_have_value(state)
    assert tallies(phone, saved)["killed"] == 1


@pytest.mark.parametrize("kept", ["{", '{"members": 3, "counters": {"TP": "x"}}'])
def test_a_spoilt_game_starts_afresh(phone, wyrmblade, kept):
    play(phone, wyrmblade)
    phone.evaluate("([key, kept]) => localStorage.setItem(key, kept)", [f"skirmish:play:{wyrmblade.id}", kept])
    phone.reload()
    wound(phone, "Locus")
    expect(wounds(phone, "Locus")).to_have_text("8")


def test_it_reloads_offline_and_keeps_no_other_page(phone, wyrmblade):
    play(phone, wyrmblade)
    kept_for_offline(phone)
    phone.goto(wyrmblade.get_absolute_url())
    assert [path for path in cached(phone) if not path.startswith("/static/")] == [f"/rosters/{wyrmblade.id}/play/"]
    phone.context.set_offline(True)
    SavedRoster.objects.update(deleted_at=wyrmblade.updated_at)  # so that only the kept copy can answer
    phone.goto(f"/rosters/{wyrmblade.id}/play/")
    wound(phone, "Locus")
    phone.reload()
    expect(wounds(phone, "Locus")).to_have_text("8")
    expect(row(phone, "Locus")).to_have_css("display", "flex")
    phone.context.set_offline(False)
    phone.reload()
    expect(phone.get_by_text("is in the bin")).to_be_visible()
    assert cached(phone) == []


def test_signing_out_leaves_only_the_theme(phone, wyrmblade):
    play(phone, wyrmblade)
    kept_for_offline(phone)
    wound(phone, "Locus")
    button(phone, "Light or dark").click()
    other = phone.context.new_page()
    other.goto("/rosters/")
    sign_out(other)
    expect(phone.get_by_text("You have signed out")).to_be_visible()
    expect(row(phone, "Locus")).to_have_count(0)
    assert other.evaluate("({...localStorage})") == {"theme": "dark"}
    assert cached(other) == []
    phone.context.set_offline(True)
    with pytest.raises(Error, match="net::ERR"):
        other.goto(f"/rosters/{wyrmblade.id}/play/")


def test_with_no_worker_and_no_header_it_plays_offline_and_signing_out_still_clears(phone, wyrmblade):
    phone.add_init_script(PLAIN_HTTP)
    phone.route("**/logout/", lambda route: route.fulfill(content_type="text/html", body="<a href=/>Sign in</a>"))
    play(phone, wyrmblade)
    phone.context.set_offline(True)
    wound(phone, "Locus")
    expect(wounds(phone, "Locus")).to_have_text("8")
    phone.context.set_offline(False)
    button(phone, "Light or dark").click()
    sign_out(phone)
    assert phone.evaluate("({...localStorage})") == {"theme": "dark"}


def test_no_control_shows_before_a_tap_on_it_would_count(phone, wyrmblade):
    phone.add_init_script(PLAIN_HTTP)
    play(phone, wyrmblade)
    held = []
    phone.route("**/js/play.*js", lambda route, _: held.append(route))
    phone.reload(wait_until="commit")

    expect(row(phone, "Locus")).to_be_visible()
    expect(phone.locator("[data-do=wound]").first).to_be_hidden()
    held[0].continue_()
    expect(phone.locator("[data-do=wound]").first).to_be_visible()
