"""Announcements, finishing and reopening, and next season's copy."""

import pytest

from campaigns import awaiting, battles, ending
from campaigns.league import season
from campaigns.league.freezing import FinishedError
from campaigns.log import campaign_lock
from campaigns.models import Campaign
from tests.campaigns.factories import SeatFactory
from tests.campaigns.fighting import fight, report, visit_of
from tests.campaigns.table import Table

pytestmark = pytest.mark.django_db


@pytest.fixture
def table(settings):
    settings.SENDS_MAIL = True
    return Table()


def test_an_announcement_reaches_the_overview_and_the_mail_until_removed(
    table, mailoutbox, django_capture_on_commit_callbacks
):
    ada = table.seat()
    SeatFactory(campaign=table.campaign, retired=True, player__email="gone@club.test")
    with django_capture_on_commit_callbacks(execute=True):
        table.post(table.olga, "announce", announcement="Lunch at <b>one</b>")
    assert [(letter.to, "Lunch at" in letter.body) for letter in mailoutbox] == [(["ada@club.test"], True)]
    assert "Lunch at &lt;b&gt;one" in table.get(ada.player, "campaign").text

    posted = table.campaign.announcements.get().id
    table.post(table.cora, "remove-announcement", remove=posted)
    assert "Lunch" not in table.get(ada.player, "campaign").text
    assert "already been removed" in table.post(table.olga, "remove-announcement", remove=posted).text


def test_an_announcement_past_the_limit_is_refused_and_not_lost(table):
    for _ in range(season.MOST_ANNOUNCEMENTS):
        table.campaign.announcements.create(author="olga", text="Earlier")
    page = table.post(table.olga, "announce", announcement="One too many").text
    assert "100 announcements at most" in page
    assert "One too many</textarea>" in page


def test_finishing_names_joint_winners_and_reopening_takes_that_back(table):
    ada = table.seat()
    assert "no winner to name" in table.post(table.olga, "finish").text
    fight(table, ada, table.seat("bram"), winner="draw")
    table.post(table.olga, "finish")
    page = table.get(ada.player, "campaign").text
    assert "Joint winners" in page
    assert "ada, bram" in page
    assert "Joint winners" not in table.post(table.olga, "finish", reopen="").text


def test_a_finished_campaign_keeps_its_results_rounds_and_table_until_reopened(table):
    ada, bram = table.seat(), table.seat("bram")
    fought, reported = fight(table, ada, bram), report(table, ada, bram)
    assert "1 unconfirmed report" in table.get(table.olga, "finish").text
    before = table.post(table.olga, "finish").context["standings"]
    visit = visit_of(table, table.olga)

    with pytest.raises(FinishedError):
        report(table, ada, bram)
    with pytest.raises(FinishedError):
        battles.void(visit, fought, "A mistake")
    with pytest.raises(FinishedError), campaign_lock(visit):
        visit.campaign.rounds.create(number=1)
    assert "Nothing was changed" in table.post(bram.player, "battle", reported, do="confirm", edition=1).text
    assert "Nothing was changed" in table.post(table.olga, "settings", name="League", limit=250, win_points=9).text
    assert not [notice for notice in awaiting.notices_for(bram.player_id) if "Confirm" in notice.text]
    assert table.post(table.olga, "announce", announcement="Well played").context["standings"] == before
    assert table.campaign.announcements.exists()

    table.post(table.olga, "finish", reopen="")
    battles.confirm(visit_of(table, bram.player), reported, reported.edition)
    assert table.get(ada.player, "campaign").context["standings"][0].won == 2


def test_a_finished_campaign_can_be_deleted(table):
    fight(table, table.seat(), table.seat("bram"))
    table.post(table.olga, "finish")
    ending.delete_campaign(visit_of(table, table.olga))
    assert not Campaign.objects.exists()


@pytest.mark.parametrize("players", [False, True])
def test_next_season_has_the_settings_and_house_rules_and_no_history(players):
    kept = {"format": "swiss", "tie_breaks": ["wins"], "win_points": 2, "limit": 300, "banned": ["sb.flamer"]}
    table = Table(**kept, public="secret", lists_hidden=False)
    ada = table.seat()
    table.submit(ada)
    walk_in = SeatFactory(campaign=table.campaign, player=None, claim="old")
    SeatFactory(campaign=table.campaign, retired=True)
    table.post(table.olga, "archive")

    table.post(table.cora, "copy", name="Spring", players=players)

    new = Campaign.objects.get(name="Spring")
    assert {field: getattr(new, field) for field in kept} == kept
    assert (new.public, new.archived, new.lists_hidden) == (None, False, True)
    assert set(new.organisers.all()) == {table.olga, table.cora}
    seats = [(seat.name, seat.player, seat.submission, bool(seat.claim)) for seat in new.seats.all()]
    assert seats == ([("ada", ada.player, None, False), (walk_in.name, None, None, True)] if players else [])
