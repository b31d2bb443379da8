"""What a campaign imposes on the rosters that are entered in it."""

import pytest

from campaigns.house_rules import Rulebook
from campaigns.log import campaign_lock
from campaigns.models import Seat
from rosters.models import SavedRoster
from rules.store import current_catalogue
from tests.campaigns.factories import CampaignFactory, SeatFactory
from tests.campaigns.fighting import visit_of
from tests.campaigns.setting_up import seat_with_gunners, working_sheet
from tests.campaigns.table import Table, browser_of
from tests.factories import SavedRosterFactory
from tests.pricing import LASCANNON, gunners

pytestmark = pytest.mark.django_db


def problems_of(seat):
    return " ".join(problem.message for problem in working_sheet(seat).problems)


def test_the_sheet_names_the_campaign():
    seat = seat_with_gunners(campaign__name="Iron Cage")
    assert "Iron Cage" in browser_of(seat.player).get(seat.roster.get_absolute_url()).text


def test_the_campaigns_limit_replaces_the_rosters_own():
    assert working_sheet(SeatFactory(campaign__limit=200, roster=gunners(spare=100))).spare == -48


def test_house_prices_stay_in_their_campaign():
    seats = seat_with_gunners(campaign__prices={LASCANNON: 0}), seat_with_gunners()
    assert [working_sheet(seat).points for seat in seats] == [233, 248]


def test_a_list_that_is_not_allowed_is_a_problem():
    assert "does not allow the Iron Warriors list" in problems_of(seat_with_gunners(campaign__lists=["sb.night-lords"]))


@pytest.mark.parametrize("fresh", [True, False])
@pytest.mark.parametrize("history", [{"upgraded": True}, {"injuries": ["Limp"]}, {"raises": {"WS": 1}}])
def test_a_veteran_is_a_problem_only_where_rosters_must_be_fresh(history, fresh):
    roster = SavedRosterFactory(members=[{"model": "Aspiring Champion"}, {"model": "Chaos Space Marine", **history}])
    assert ("only fresh rosters" in problems_of(SeatFactory(campaign__fresh=fresh, roster=roster))) == fresh


def test_a_weapon_of_a_loadout_can_be_banned():
    campaign = CampaignFactory(book_id="kt", limit=None, banned=["kt.web-pistol"])
    assert "kt.web-pistol" in Rulebook(current_catalogue(), campaign).items
    leader = {"model": "Neophyte Leader", "items": ["Web Pistol", "Power Pick"]}
    seat = SeatFactory(campaign=campaign, roster=SavedRosterFactory(list="Wyrmblade", members=[leader]))
    assert "bans Web Pistol" in problems_of(seat)


def test_any_change_made_under_the_lock_reaches_the_entered_rosters():
    table = Table()
    stays, leaves = table.seat("ada"), table.seat("bram")
    with campaign_lock(visit_of(table, table.olga)):
        Seat.objects.filter(id=stays.id).update(limit=123)
        Seat.objects.filter(id=leaves.id).update(roster=None)
    assert SavedRoster.objects.get(id=stays.roster_id).terms.limit == 123
    assert SavedRoster.objects.get(id=leaves.roster_id).imposed is None
