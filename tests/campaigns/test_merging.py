"""Making one seat of two."""

import pytest

from campaigns import battles, merging, pool, reviewing, standings, terms
from campaigns.models import Campaign
from rules.engine.errors import RefusedError
from tests.campaigns.factories import SeatFactory
from tests.campaigns.fighting import fight, report, visit_of
from tests.campaigns.people import at, kept_seat, send
from tests.campaigns.setting_up import log_of
from tests.campaigns.table import Table

pytestmark = pytest.mark.django_db


def merge(table, seat, other):
    return merging.merge(at(table, table.olga, seat), other)


@pytest.mark.parametrize("kept_seat_stays", [True, False])
def test_a_warband_that_has_fought_plays_on_with_all_that_both_seats_had(kept_seat_stays):
    table = Table()
    kept, bram, joined = kept_seat(table), table.seat("bram"), table.seat("dk")
    veteran = send(table, kept)
    fight(table, bram, kept, winner="b", a={"score": 1}, b={"earned": 30, "score": 5})
    later = send(table, joined)
    joined.waivers.create(problem="points:", excess=1)
    for seat in (kept, joined):
        reviewing.comment(at(table, table.olga, seat), "Hello")
    balance, events = kept.balance, kept.events.count() + joined.events.count()
    spare = joined.roster

    seat = merge(table, kept, joined) if kept_seat_stays else merge(table, joined, kept)

    assert set(table.campaign.seats.all()) == {seat, bram}
    assert (seat.player, seat.roster, seat.roster.owner) == (joined.player, kept.roster, joined.player)
    assert list(seat.submissions.values_list("id", "number")) == [(veteran.id, 2), (later.id, 1)]
    assert seat.submission == pool.last_approved(seat) == veteran
    assert (seat.veterans, seat.balance, seat.claim) == (kept.veterans, balance, None)
    assert (seat.comments.count(), seat.waivers.count(), seat.events.count()) == (2, 1, events + 1)
    assert [(row.seat_id, row.won) for row in standings.standings(table.campaign)] == [(seat.id, 1), (bram.id, 0)]
    seat.roster.refresh_from_db()
    assert seat.roster.terms == terms.terms_for(Campaign.objects.get(), seat)
    spare.refresh_from_db()
    assert (spare.imposed, spare.owner) == (None, joined.player)


def test_with_no_pool_the_later_submission_stands_and_the_next_follows_it():
    table = Table()
    kept, joined = kept_seat(table), table.seat("dk")
    approved = send(table, kept)
    waiting = send(table, joined, approved=False)
    seat = merge(table, kept, joined)
    assert (seat.submission, seat.roster, pool.last_approved(seat)) == (waiting, joined.roster, approved)
    assert log_of(table.campaign)[-1] == "merged dk into Dave: dk's version 1 becomes version 2"
    assert send(table, seat, approved=False, note="Again").number == 3


def test_a_pool_still_closes_at_nothing_after_taking_in_one_that_had_closed():
    table = Table()
    kept, bram, joined = kept_seat(table), table.seat("bram"), table.seat("dk", limit=400)
    send(table, kept)
    battle = fight(table, bram, kept)
    cleo = table.seat("cleo")
    battles.void(visit_of(table, table.olga), fight(table, joined, cleo))
    seat = merge(table, kept, joined)
    assert seat.has_fought
    battles.void(visit_of(table, table.olga), battle)
    seat.refresh_from_db()
    assert (seat.has_fought, seat.balance) == (False, 0)


def test_what_cannot_be_one_player_is_refused():
    table = Table()
    ada, bram, kit, lou = table.seat(), table.seat("bram"), kept_seat(table, "Kit"), kept_seat(table, "Lou")
    send(table, kit)
    send(table, lou)
    fight(table, ada, kit)
    fight(table, bram, lou)
    before = log_of(table.campaign)
    for seat, other, reason in (
        (ada, bram, "different accounts"),
        (ada, kit, "fought each other"),
        (ada, lou, "each have a warband with a points pool"),
        (ada, ada, "another player"),
        (ada, SeatFactory(player=None), "no longer has a place in this campaign"),
    ):
        with pytest.raises(RefusedError, match=reason):
            merge(table, seat, other)
    assert log_of(table.campaign) == before


def test_seats_merge_once_the_battle_between_them_is_void():
    table = Table()
    kept, joined = kept_seat(table), table.seat("dk")
    send(table, kept)
    battles.void(visit_of(table, table.olga), report(table, joined, kept))
    assert "The record of 1 void battle between the two is deleted." in merging.describe(merging.plan(kept, joined))
    assert not merge(table, kept, joined).sides.exists()


def test_the_page_says_what_will_happen_and_asks_again_if_that_changes(client):
    table = Table()
    kept, joined = kept_seat(table), table.seat("dk")
    client.force_login(table.olga, backend="django.contrib.auth.backends.ModelBackend")
    page = client.get(table.url("merge", kept), {"other": joined.id})
    assert "It belongs to the account dk" in page.text
    send(table, joined, approved=False)
    page = table.post(table.olga, "merge", kept, other=joined.id, seen=page.context["seen"])
    assert "has just changed" in page.text
    assert table.campaign.seats.count() == 2
    page = table.post(table.olga, "merge", kept, other=joined.id, seen=page.context["seen"])
    assert "dk is merged into Dave." in page.text
    assert table.campaign.seats.get() == kept
