"""The board shows the warband that plays, an approval stands, and a waiting purchase outlasts a battle."""

import csv

import pytest

from campaigns import battles, organising
from campaigns.aftermath import reopening
from campaigns.models import Campaign, Seat
from campaigns.pack import approved_sheets
from campaigns.playing import what_plays
from rosters.edits.members import AddMember
from rosters.edits.wargear import Buy
from rules.store import current_catalogue
from tests.campaigns.fighting import fight, visit_of
from tests.campaigns.table import LEADER, PACK, Table, recruit
from tests.campaigns.test_aftermath import After, key_of
from tests.campaigns.test_pool import organiser

pytestmark = pytest.mark.django_db
NOTE = {"advance": "other", "detail": "Grim"}


def exported(table, name="ada"):
    rows = csv.DictReader(table.get(table.olga, "board-csv").content.decode("utf-8-sig").splitlines())
    return next(row for row in rows if row["Player"] == name)


def spent(seat):
    return [-line.points for line in seat.ledger.filter(kind__in=("purchase", "sale"))]


def price(after, name):
    offers = [resolved.datasheet.offers.get(key_of(name)) for resolved in after.hearing.members]
    return next(offer.line.points for offer in reversed(offers) if offer)


def test_the_board_and_its_export_follow_the_warband_and_no_draft_hides_it():
    after = After(die=1)
    table, first = after.table, after.seat.submission.points
    after.save(NOTE, {"dead": 3, "injury0": "Limp", "lowers0": "I"})
    sheet = table.get(table.olga, "warband", after.seat).context["sheet"]
    assert sheet.points == first - 3 * sheet.cards[1].each
    playing = {"Points": str(sheet.points), "Verdict": "1 problem", "Write-ins": "0", "Playing version": "1"}
    assert exported(table).items() >= playing.items()

    for _ in range(3):
        recruit(after.seat)
    sent = table.submit(after.seat)
    pending = {"Version": "2", "Pending points": str(first), "Pending verdict": "Legal"}
    assert exported(table).items() >= (playing | pending | {"State": "Waiting"}).items()
    table.decide(sent, "changes", "No")
    assert exported(table).items() >= (playing | pending).items()
    assert f'<td class="number">{sheet.points}</td>' in table.get(table.olga, "board").text


def test_the_board_judges_what_plays_under_todays_house_rules():
    table = Table()
    table.decide(sent := table.submit(table.seat()))
    organising.change(visit_of(table, table.olga), banned=[sent.roster.members[1].model])
    assert exported(table)["Verdict"] == "1 problem"


@pytest.mark.slow
def test_an_approved_kill_team_stands_until_another_is_approved():
    book = current_catalogue().army("kt.wyrmblade").book.key
    table = Table(book_id=book, limit=None, lists_hidden=False)
    seat, rival = table.seat(), table.seat("bea")

    def paste(team):
        table.post(seat.player, "submit-unchecked", seat, team=team, text="Ten troopers")
        return seat.submission

    def assert_plays(version):
        assert what_plays(seat).submission == version
        assert [printed[1] for printed in approved_sheets(table.campaign)] == [version]
        assert (exported(table)["Roster"], list(battles.ready(table.campaign))) == (version.name, [seat])
        assert version.get_absolute_url() in table.get(rival.player, "campaign").text
        readable = [
            sent for sent in seat.submissions.all() if table.get(rival.player, "submission", sent).status_code == 200
        ]
        assert readable == [version]

    table.decide(first := paste("Kasrkin"))
    second = paste("Kommandos")
    assert_plays(first)
    table.decide(second, "changes", "No")
    assert_plays(first)
    table.post(seat.player, "withdraw", seat)
    assert "counts until another is" in table.post(seat.player, "withdraw", seat).text
    assert seat.submission == first
    assert_plays(first)
    Seat.objects.update(submission=None)  # as the last release left it
    assert_plays(first)
    table.decide(third := paste("Legionaries"))
    assert_plays(third)
    Campaign.objects.update(lists_hidden=True)
    assert table.get(rival.player, "submission", third).status_code == 403


def test_a_waiting_purchase_outlasts_an_aftermath_at_its_frozen_price():
    after = After(LEADER, PACK | {"count": 6}, die=2)
    table, seat, each = after.table, after.seat, price(after, "Krak Grenades")
    after.edit(Buy(member="m2", item=key_of("Krak Grenades")))
    sent = table.submit(seat)
    frozen = (sent.document, sent.frozen_sheet)
    offer = after.hearing.members[1].datasheet.offers_by_item[key_of("Krak Grenades")][0]
    organising.change(visit_of(table, table.olga), prices={offer.key: each + 7})
    assert price(after, "Krak Grenades") == each + 7
    after.save({"advance": "raise:S"}, {"advance": "raise:BS", "dead": 1, "injury0": "Limp", "lowers0": "I"})
    assert "Resubmit" not in table.get(seat.player, "seat", seat).text
    assert "no need to submit again" in table.get(table.olga, "submission", sent).text

    table.decide(sent)
    assert (sent.state, (sent.document, sent.frozen_sheet), sum(spent(seat))) == ("approved", frozen, 5 * each)
    leader, pack, one = after.veterans.members
    assert (leader.raises, pack.count, pack.raises, one.injuries) == ({"S": 1}, 4, {"BS": 1}, ("Limp",))
    assert after.costs_nothing()


def test_only_the_dead_buyers_part_is_left_out():
    after = After(LEADER, PACK | {"count": 5}, die=1)
    table, seat = after.table, after.seat
    after.edit(Buy(member="m1", item=key_of("Power Fist")))
    recruit(seat)
    sent = table.submit(seat)
    after.save({"dead": "on"}, NOTE, promotion=f"m2:{after.veterans.members[0].model}")
    assert "Power Fist on Vorx. Vorx has died" in table.get(table.olga, "submission", sent).text
    assert "Passed over 1" in table.post(table.olga, "approve-plain", seen=sent.id).text
    table.decide(sent)
    cards = after.hearing.sheet().cards
    assert ([card.role for card in cards], spent(seat)) == (["leader", "pack", "pack"], [cards[2].each])
    assert "Vorx has died" in sent.reason
    assert after.costs_nothing()


def test_a_recruit_that_the_dead_leader_made_room_for_is_left_out():
    leader = LEADER | {"items": ["Daemonic Strength"]}
    after = After(leader, PACK | {"count": 5}, die=1, list="Chaos Space Marines")
    after.edit(AddMember(model=key_of("Bloodletter", "models")))
    sent = after.table.submit(after.seat)
    after.save({"dead": "on"}, NOTE)
    after.table.decide(sent)
    assert (sent.state, spent(after.seat), len(after.veterans.members)) == ("approved", [], 1)
    assert "no room for it now" in sent.reason


@pytest.mark.parametrize("recorded_again", [False, True])
def test_a_purchase_outlasts_the_reopening_of_the_aftermath_that_it_followed(recorded_again):
    after = After(die=1)
    after.save({"advance": "raise:S"}, {"injury0": "Limp"})
    after.edit(Buy(member="m1", item=key_of("Power Fist")))
    sent = after.table.submit(after.seat)
    side = after.seat.sides.get()
    reopening.reopen(organiser(after.table, after.seat), side.id, reopening.mark_of(side))
    if recorded_again:
        after.save({"advance": "raise:WS"}, {"injury0": "Blind"})
    after.table.decide(sent)
    leader, *pack = after.veterans.members
    expected = ({"WS": 1}, [(), ("Blind",)]) if recorded_again else ({}, [()])
    assert (leader.raises, [part.injuries for part in pack]) == expected
    assert (len(leader.items), spent(after.seat)) == (1, [price(after, "Power Fist")])
    assert after.costs_nothing()


@pytest.mark.parametrize("voided", [False, True])
def test_a_purchase_outlasts_a_scenarios_loss_and_its_return(voided):
    after = After(LEADER, PACK, {"model": "Chaos Rhino"})
    table, seat = after.table, after.seat
    recruit(seat)
    if not voided:
        sent = table.submit(seat)
    rival = Seat.objects.get(name="bob")
    battle = fight(table, seat, rival, winner="b", scenario="Breakdown", a={"defends": True, "routed": True})
    if voided:
        sent = table.submit(seat)
        battles.void(visit_of(table, table.olga), battle)
    table.decide(sent)
    assert (sent.state, len(spent(seat)), bool(after.veterans.member("m3"))) == ("approved", 1, voided)
    assert after.costs_nothing()


def test_a_version_that_waits_through_the_first_battle_is_paid_for_from_the_pool():
    table = Table()
    seat = table.seat()
    table.decide(table.submit(seat))
    recruit(seat)
    sent = table.submit(seat)
    fight(table, seat, table.seat("bea"))
    table.decide(sent)
    seat.refresh_from_db()
    assert (seat.veterans, seat.balance) == (sent.document, 250 - sent.points)


def test_a_purchase_that_fits_the_starting_limit_outlasts_the_voiding_of_the_only_battle():
    table = Table()
    seat, rival = table.seat(), table.seat("bea")
    battle = fight(table, seat, rival, a={"earned": 30})
    recruit(seat)
    sent = table.submit(seat)
    battles.void(visit_of(table, table.olga), battle)
    table.decide(sent)
    fight(table, seat, rival)
    assert (seat.veterans, seat.balance) == (sent.document, 250 - sent.points)
