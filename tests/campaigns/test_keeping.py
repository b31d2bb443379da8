"""Someone who stops organising keeps no way into the rosters of others."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from campaigns import organising, seating, submitting
from campaigns.models import FormerRoster, Seat
from rosters import writer
from rosters.models import SavedRoster
from tests.campaigns.fighting import visit_of
from tests.campaigns.people import at, kept_seat, start_roster
from tests.campaigns.table import Table, browser_of
from tests.factories import SavedRosterFactory, UserFactory

pytestmark = pytest.mark.django_db


def holders(*rosters):
    """Each roster's owner and link."""
    return [SavedRoster.objects.values_list("owner__username", "share").get(id=saved.id) for saved in rosters]


def kept_in_every_way(table):
    """Shared rosters that olga kept for Dave: one replaced, one replaced and binned, and today's."""
    seat = kept_seat(table)
    rosters = [seat.roster, start_roster(table, seat), start_roster(table, seat)]
    for saved in rosters:
        writer.start_sharing(saved.id)
    writer.move_to_bin(rosters[1].id)
    return seat, rosters


def claim(table, seat, username="dave"):
    seating.claim(seating.newcomer_access(table.campaign, UserFactory(username=username)), seat.claim)


def upgrade():
    migration = import_module("campaigns.migrations.0004_relieve_former_keepers")
    migration.relieve_former_keepers(apps, SimpleNamespace(connection=connection))


@pytest.mark.parametrize("by", ["olga", "cora"])
def test_an_organiser_who_goes_loses_what_they_kept_and_keeps_their_own(by):
    table = Table()
    _, kept = kept_in_every_way(table)
    own_seat = seating.join(visit_of(table, table.olga))
    own = [start_roster(table, own_seat), start_roster(table, own_seat), SavedRosterFactory(owner=table.olga)]
    table.post(getattr(table, by), "organisers", username="olga", remove="")
    assert holders(*kept) == [("cora", None)] * 3
    assert holders(*own) == [("olga", None)] * 3
    assert browser_of(table.olga).get(kept[2].get_absolute_url()).status_code == 404


def test_claiming_ends_the_keepers_link_and_the_player_later_gets_the_earlier_rosters():
    table = Table()
    seat, kept = kept_in_every_way(table)
    claim(table, seat)
    assert holders(kept[2]) == [("dave", None)]
    organising.remove_organiser(visit_of(table, table.cora), "olga")
    assert holders(*kept) == [("dave", None)] * 3


def test_the_original_of_a_roster_that_was_taken_over_goes_too():
    table = Table()
    seat = kept_seat(table)
    submitting.take_over(at(table, table.cora, seat))
    organising.remove_organiser(visit_of(table, table.cora), "olga")
    assert not SavedRoster.objects.filter(owner=table.olga).exists()


def test_a_roster_that_its_keeper_has_since_played_is_their_own():
    table = Table()
    seat = kept_seat(table)
    submitting.take_out(at(table, table.olga, seat))
    own = at(table, table.olga, seating.join(visit_of(table, table.olga)))
    submitting.enter(own, SavedRoster.objects.all(), seat.roster_id)
    submitting.take_out(own)
    organising.remove_organiser(visit_of(table, table.cora), "olga")
    assert holders(seat.roster) == [("olga", None)]


def test_an_upgrade_relieves_an_organiser_who_was_removed_before_it():
    table = Table()
    own = SavedRosterFactory(owner=table.olga)
    _, kept = kept_in_every_way(table)
    claimed = kept_seat(table, "Kit")
    claim(table, claimed, "kit")
    ada = table.seat()
    submitting.enter_imported(at(table, table.olga, ada), ada.roster.roster.but(name="Imported"))
    ada.refresh_from_db()
    for saved in (claimed.roster, ada.roster):
        SavedRoster.objects.filter(id=saved.id).update(share=saved.id)
    table.campaign.organisers.remove(table.olga)
    FormerRoster.objects.all().delete()

    upgrade()

    assert holders(*kept) == [("cora", None)] * 3
    assert holders(own, claimed.roster, ada.roster) == [("olga", None), ("kit", None), ("ada", ada.roster_id)]
    assert "has ended" in claimed.comments.get().text


def test_an_upgrade_tells_a_deleted_accounts_seat_from_a_kept_one():
    table = Table()
    kept_seat(table, roster=False)
    user = UserFactory(username="ada")
    seating.join(seating.newcomer_access(table.campaign, user), table.campaign.invitation)
    user.delete()
    upgrade()
    assert dict(Seat.objects.values_list("name", "abandoned")) == {"Dave": False, "ada": True}
