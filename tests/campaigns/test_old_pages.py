"""Buttons on pages that were left open while something changed, and the pages of an archived campaign."""

import re

import pytest
from django.urls import reverse

from campaigns import battles, ending, leaving, seating
from campaigns.aftermath import recording
from campaigns.models import Seat, Side
from tests.campaigns.fighting import fight, report, visit_of
from tests.campaigns.people import at, kept_seat, start_roster
from tests.campaigns.table import Table, browser_of, recruit
from tests.factories import UserFactory

pytestmark = pytest.mark.django_db


@pytest.fixture
def table():
    return Table()


def seen_beside(page, button):
    """The mark in the form that has this button."""
    (form,) = [form for form in page.text.split("<form") if button in form.partition("</form>")[0]]
    return re.search(r'name="seen" value="([^"]+)"', form)[1]


def test_withdraw_takes_only_the_version_that_it_names(table):
    ada = table.seat()
    table.submit(ada)
    old = seen_beside(table.get(ada.player, "seat", ada), "Withdraw version 1")
    recruit(ada)
    second = table.submit(ada)
    assert "Nothing was withdrawn" in table.post(ada.player, "withdraw", ada, seen=old).text
    assert ada.submission == second
    new = seen_beside(table.get(ada.player, "seat", ada), "Withdraw version 2")
    table.post(ada.player, "withdraw", ada, seen=new)
    assert ada.submission is None


def test_take_out_frees_only_the_roster_that_was_shown(table):
    ada = table.seat()
    old = seen_beside(table.get(ada.player, "seat", ada), "Take this one out")
    second = start_roster(table, ada, keeper=ada.player)
    assert "Nothing was taken out" in table.post(ada.player, "take-out", ada, seen=old).text
    assert ada.roster == second
    new = seen_beside(table.get(ada.player, "seat", ada), "Take this one out")
    table.post(ada.player, "take-out", ada, seen=new)
    assert ada.roster is None


def test_withdrawing_a_report_does_not_void_a_battle_that_has_been_confirmed_since(table):
    ada, bram = table.seat("ada"), table.seat("bram")
    battle = report(table, ada, bram)
    old = seen_beside(table.get(table.olga, "battle", battle), 'value="void"')
    battles.confirm(visit_of(table, bram.player), battle, battle.edition)
    page = table.post(table.olga, "battle", battle, do="void", seen=old)
    assert "Nothing was changed" in page.text
    assert battle.state == "confirmed"
    table.post(table.olga, "battle", battle, do="void", seen=seen_beside(page, 'value="void"'))
    assert battle.state == "void"


def test_a_seat_that_has_just_been_claimed_is_not_deleted_unseen(table):
    dave = kept_seat(table, roster=False)
    old = seen_beside(table.get(table.olga, "player", dave), "Delete this place")
    seating.claim(seating.newcomer_access(table.campaign, UserFactory()), dave.claim)
    page = table.post(table.olga, "player", dave, do="delete", seen=old)
    assert "Nothing was deleted" in page.text
    browser_of(table.olga).post(
        table.url("player", dave), {"do": "delete", "seen": seen_beside(page, "Delete this place")}
    )
    assert not table.campaign.seats.exists()


def test_going_back_after_a_merge_says_that_the_seat_has_gone(table):
    dave, other = kept_seat(table, roster=False), kept_seat(table, "David", roster=False)
    table.post(table.olga, "merge", dave, other=other.id)
    page = browser_of(table.olga).get(table.url("merge", dave), {"other": other.id}, follow=True)
    assert "It may have been merged already" in page.text


def test_organisers_are_told_whose_advances_keep_a_battle_from_being_voided(table):
    ada, bram = table.seat("ada"), table.seat("bram")
    battle = fight(table, ada, bram)
    assert "first reopen" not in table.get(table.olga, "battle", battle).text
    Side.objects.filter(seat=bram).update(aftermath_at=battle.confirmed_at)
    assert "first reopen the advances of bram" in table.get(table.olga, "battle", battle).text
    assert "first reopen" not in table.get(ada.player, "battle", battle).text


def test_an_archived_campaign_offers_no_aftermath_and_no_page_that_is_only_a_step(table):
    ada, bram = table.seat("ada"), table.seat("bram")
    battle = fight(table, ada, bram)
    recording.roll(at(table, ada.player, ada), ada.sides.get().id, "3")
    ending.set_archived(visit_of(table, table.olga), True)
    olga = browser_of(table.olga)
    for side in battle.sides.all():
        page = olga.get(side.aftermath_address).text
        assert "had not been recorded" in page
        assert 'name="do"' not in page
    assert "Record advances" not in table.get(table.olga, "battle", battle).text
    steps = {"report": None, "amend": battle, "import": ada, "merge": ada, "price_version": None}
    for route, row in steps.items():
        assert table.get(table.olga, route, row).url == table.campaign.get_absolute_url(), route


def test_a_form_that_was_open_at_the_archiving_is_told_why_it_did_nothing(table):
    ada, bram = table.seat("ada"), table.seat("bram")
    fight(table, ada, bram)
    ending.set_archived(visit_of(table, table.olga), True)
    addresses = [
        f"{table.url('report')}?a={ada.id}&b={bram.id}",
        ada.sides.get().aftermath_address,
        table.url("players"),
        table.url("settings"),
    ]
    for address in addresses:
        page = browser_of(table.olga).post(address, {"do": "save", "name": "Dave"}, follow=True)
        assert page.redirect_chain == [(table.campaign.get_absolute_url(), 302)]
        assert "Nothing was changed, because this campaign is archived" in page.text


def test_claim_links_are_replaced_when_an_organiser_leaves_but_not_when_a_player_does(table):
    dave = kept_seat(table)

    def link_survives(step):
        before = Seat.objects.get(id=dave.id).claim
        step()
        assert Seat.objects.get(id=dave.id).claim
        return browser_of(None).get(reverse("campaigns:claim", args=[before])).status_code == 200

    table.campaign.organisers.add(UserFactory())
    assert link_survives(lambda: leaving.leave_all(table.seat().player))
    assert not link_survives(lambda: table.post(table.olga, "organisers", username="cora", remove=""))
    assert not link_survives(lambda: leaving.leave_all(table.olga))
