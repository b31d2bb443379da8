"""A shared game, played in two browsers."""

import pytest
from playwright.sync_api import expect

from campaigns.league import rounds
from rosters import writer
from rosters.games import sides
from rules.engine.roster_file import sample_roster
from rules.store import current_catalogue
from tests.browser.sheet import button, sign_in
from tests.browser.test_play import PHONE, kept_for_offline, wound
from tests.campaigns.factories import SeatFactory
from tests.campaigns.league.playing import League
from tests.factories import SavedRosterFactory, UserFactory

pytestmark = pytest.mark.slow
SOON = {"timeout": 15_000}


@pytest.fixture
def phone_of(new_context):
    def signed_in(user, address):
        page = sign_in(new_context(viewport=PHONE).new_page(), user)
        page.goto(address)
        return page

    return signed_in


def press(page, *names):
    for name in names:
        button(page, name).press("Enter")


def says(page, words):
    expect(page.locator("#shared-game")).to_contain_text(words, use_inner_text=True, **SOON)


def test_a_scored_game_with_one_phone_offline_for_a_turning_point_reaches_the_league_table(phone_of):
    league = League(book_id="kt", limit=None, fixes_team_only=True)
    catalogue = current_catalogue()
    players = [UserFactory(username=name) for name in ("ada", "bram")]
    for player in players:
        seat = SeatFactory(campaign=league.campaign, player=player, name=player.username)
        league.post(player, "submit-team", seat, list="kt.wyrmblade")
        league.decide(seat.submission)
        writer.create(catalogue, sample_roster(catalogue.army("kt.wyrmblade")), owner=player)
    rounds.publish(league.visit, rounds.pair_next(league.visit))
    ada, bram = phones = [phone_of(player, league.campaign.get_absolute_url()) for player in players]
    for phone in phones:
        phone.get_by_role("link", name="Play", exact=True).click()
        press(phone, "Go to the table")
    bram.get_by_role("link", name="Choose operatives").click()
    bram.get_by_role("checkbox", name="Neophyte Warrior").last.uncheck()
    press(bram, "Play anyway")
    for phone, primary in ((ada, "Crit op"), (bram, "Kill op")):
        press(phone, "Ready", "Score")
        phone.get_by_text("Choose ops").click()
        phone.get_by_label("Primary op (secret)").select_option(primary)
        press(phone, "Close")
    says(bram, "ada has 0 VP")
    kept_for_offline(bram)

    bram.context.set_offline(True)
    for phone in phones:
        press(phone, "Next turning point")
    press(ada, "Score", *["More crit op VP in TP 2"] * 3, "Close")
    press(bram, "Score", "More crit op VP in TP 2", "Close")
    wound(bram, "Locus", 2)
    bram.reload()
    says(bram, "Offline")
    bram.context.set_offline(False)
    says(bram, "ada has 3 VP")
    says(ada, "bram has 1 VP")
    press(ada, "Their side")
    theirs = ada.locator("#their-cards")
    expect(theirs.get_by_role("listitem", name="Locus").locator("[data-show=wounds]")).to_have_text("7")
    expect(theirs.locator(".piece")).to_have_count(ada.locator("#own-pieces .piece").count() - 1)

    for phone in phones:
        press(phone, "Next turning point", "Next turning point", "End game", "Reveal my primary op")
    for phone in phones:
        says(phone, "ada wins")
        press(phone, "Accept the result")
    says(ada, "Both players accepted")
    expect(ada.locator("#own-pieces").get_by_label("Wound Locus")).to_be_disabled()
    ada.goto(league.url("battles"))
    expect(ada.get_by_text("ada beat bram, 5 to 1")).to_be_visible()
    expect(ada.locator("table tbody tr").first).to_contain_text("ada")
    assert list(league.campaign.battles.get(state="confirmed").sides.values_list("primary_vp", flat=True)) == [2, 0]


def test_a_second_phone_asks_before_it_overwrites_newer_marks(phone_of):
    saved = SavedRosterFactory()
    side = sides.start(sides.Brought.of(saved), "Ada", owner_id=saved.owner_id)
    first, second = (phone_of(saved.owner, side.get_absolute_url()) for _ in range(2))
    says(second, "Connected")
    second.context.set_offline(True)
    second.get_by_label("State of Aspiring Champion").select_option("Killed")
    first.get_by_label("State of Chaos Space Marine 1").select_option("Killed")
    says(first, "Connected")
    second.context.set_offline(False)
    says(second, "Which marks should stand?")
    press(second, "Keep these")
    expect(first.get_by_label("State of Aspiring Champion")).to_have_value("Killed", **SOON)


def test_one_phone_runs_both_sides_and_switches_between_them_offline(phone_of):
    saved = SavedRosterFactory()
    phone = phone_of(saved.owner, f"/rosters/{saved.id}/games/")
    press(phone, "Start a game")
    kept_for_offline(phone)
    phone.get_by_role("link", name="Run both sides here").click()
    press(phone, "Add this side")
    kept_for_offline(phone)
    press(phone, "Ready")
    expect(button(phone, "Ready")).to_be_disabled()
    phone.get_by_role("link", name="Switch sides").click()
    says(phone, "Guest is ready")
    press(phone, "Ready")
    says(phone, "Their side")
    phone.get_by_role("link", name="Switch sides").press("Enter")
    says(phone, "Their side")
    expect(phone.locator("#connection")).to_have_text("Connected.")  # with no score, which this game does not keep
    phone.context.set_offline(True)
    phone.locator("#own-pieces").get_by_label("State of Aspiring Champion").select_option("Killed")
    phone.get_by_role("link", name="Switch sides").press("Enter")
    expect(phone.locator("#their-cards select").first).to_have_value("Killed")
