"""A Kill Team event that fixes only each player's team."""

import pytest

from campaigns.models import Campaign
from rules.store import current_catalogue
from tests.campaigns.factories import SeatFactory
from tests.campaigns.fighting import fight
from tests.campaigns.table import Table

pytestmark = pytest.mark.django_db
TEAM = "kt.wyrmblade"


@pytest.fixture
def table():
    return Table(book_id="kt", limit=None, fixes_team_only=True, lists_hidden=False)


def lone_operative(table, name="ada"):
    leader = current_catalogue().entries.lists[TEAM].sample["members"][0]
    return table.seat(name, list="Wyrmblade", members=[leader | {"name": "Vorx"}])


def test_a_team_or_an_unfinished_roster_is_approved_printed_and_plays(table):
    ada, bram = lone_operative(table), SeatFactory(campaign=table.campaign)
    table.submit(ada)
    for _ in range(2):
        table.post(bram.player, "submit-team", bram, list=TEAM)
    assert bram.submissions.count() == 1

    plain = table.get(table.olga, "board").context["plain"]
    assert "Approved 2 rosters" in table.post(table.olga, "approve-plain", seen=" ".join(map(str, plain))).text

    for route, row in (("board", None), ("board-csv", None), ("pack", None), ("submission", ada.submission)):
        page = table.get(table.olga, route, row).text
        assert "Wyrmblade" in page
        assert "Team only" in page
        assert not [words for words in ("Unchecked", "problem", "Vorx") if words in page], route
    assert "problem" not in table.get(ada.player, "seat", ada).text
    assert fight(table, ada, bram).sides.count() == 2


def test_rivals_see_only_the_team_even_of_a_roster_that_was_approved_whole(table):
    Campaign.objects.update(fixes_team_only=False)
    members = current_catalogue().entries.lists[TEAM].sample["members"]
    ada = table.seat(list="Wyrmblade", members=[members[0] | {"name": "Vorx"}, *members[1:]])
    table.decide(table.submit(ada))
    rival = SeatFactory(campaign=table.campaign).player
    assert "Vorx" in table.get(rival, "submission", ada.submission).text
    Campaign.objects.update(fixes_team_only=True)
    page = table.get(rival, "submission", ada.submission).text
    assert "Wyrmblade" in page
    assert "Vorx" not in page


def test_a_team_that_is_not_listed_needs_only_its_name(table):
    seat = SeatFactory(campaign=table.campaign)
    table.post(seat.player, "submit-unchecked", seat, team="Next year's team")
    assert seat.submission.unchecked


def test_a_team_alone_is_refused_if_not_allowed_or_where_rosters_are_fixed_whole(table):
    seat = SeatFactory(campaign=table.campaign)
    page = table.post(seat.player, "submit-team", seat, list="sb.iron-warriors", team_note="Keep me").text
    assert "Choose one of the teams" in page
    assert "Keep me" in page
    Campaign.objects.update(fixes_team_only=False)
    assert "takes whole rosters" in table.post(seat.player, "submit-team", seat, list=TEAM).text
    assert seat.submission is None
