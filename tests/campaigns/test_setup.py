"""Creating a campaign, its settings and its overview."""

from datetime import UTC, datetime

import pytest
from django.urls import reverse

from campaigns.models import Campaign
from tests.campaigns.factories import CampaignFactory, SeatFactory
from tests.campaigns.setting_up import log_of, organise, seat_with_gunners, working_sheet
from tests.campaigns.table import browser_of
from tests.factories import UserFactory
from tests.pricing import RAPTOR, reprice

pytestmark = pytest.mark.django_db
CREATE = "/campaigns/new/"


def settings_of(campaign, **changes):
    return {"name": campaign.name, "limit": campaign.limit, "fresh": "on", "zone": "UTC"} | changes


def test_a_player_creates_a_campaign_at_todays_prices_and_may_play_in_it(signed_in, user):
    version = reprice({RAPTOR: 30})
    assert 'value="250"' in signed_in.get(CREATE).text
    page = signed_in.post(CREATE, {"name": "Iron\nCage", "limit": 300, "plays": "on"}, follow=True)
    campaign = Campaign.objects.get()
    assert (campaign.name, campaign.limit, campaign.price_version) == ("Iron Cage", 300, version.number)
    assert campaign.organisers.get() == campaign.seats.get().player == user
    assert campaign.invitation in page.text


def test_a_game_without_points_has_no_limit(signed_in):
    signed_in.post(CREATE + "?game=kt", {"name": "Shafts", "limit": 300})
    assert Campaign.objects.values_list("book", "limit").get() == ("kt", None)


def test_my_campaigns_are_those_that_i_play_in_or_organise(signed_in, user):
    mine = [CampaignFactory(organisers=[user, UserFactory()]), SeatFactory(player=user).campaign]
    SeatFactory(campaign=mine[0], player=user)
    CampaignFactory()
    assert list(signed_in.get(reverse("campaigns:mine")).context["campaigns"]) == mine[::-1]


def test_a_deadline_is_typed_in_the_organisers_zone_and_only_changes_are_logged():
    campaign = CampaignFactory()
    organise(campaign, "settings", settings_of(campaign, deadline="2031-07-01T19:30", zone="America/New_York"))
    assert campaign.deadline == datetime(2031, 7, 1, 23, 30, tzinfo=UTC)
    assert log_of(campaign) == ["set the deadline to 01 Jul 2031, 23:30 UTC"]


@pytest.mark.parametrize(
    "bad",
    [
        {"limit": "0"},
        {"limit": "9" * 30},
        {"name": " "},
        {"name": "a\0"},
        {"lists": "kt.wyrmblade"},
        {"zone": "Europe/Nowhere"},
        {"deadline": "soon"},
        {"deadline": "9999-12-31T23:59", "zone": "America/New_York"},
        {"deadline": "0001-01-01T00:00", "zone": "Asia/Tokyo"},
        {"deadline": "2031-03-30T01:30", "zone": "Europe/London"},  # the clocks skip it
    ],
)
def test_bad_settings_change_nothing_and_keep_what_was_typed(bad):
    campaign = CampaignFactory()
    page = organise(campaign, "settings", settings_of(campaign, description="Thursdays", **bad))
    assert "errorlist" in page.text
    assert "Thursdays" in page.text
    assert (campaign.description, log_of(campaign)) == ("", [])


def test_a_new_limit_reaches_entered_rosters():
    seat = seat_with_gunners()
    organise(seat.campaign, "settings", settings_of(seat.campaign, limit=240))
    assert working_sheet(seat).spare == -8


def seen_on_opening(campaign):
    address = reverse("campaigns:settings", args=[campaign.id])
    return browser_of(campaign.organisers.get()).get(address).context["seen"]


def test_two_organisers_who_change_different_settings_keep_both():
    deadline = datetime(2031, 7, 1, 23, 30, tzinfo=UTC)
    campaign = CampaignFactory(description="Thursdays\nUpstairs", deadline=deadline)
    shown = {"description": "Thursdays\r\nUpstairs", "deadline": "2031-07-01T19:30", "zone": "America/New_York"}
    opened = settings_of(campaign, seen=seen_on_opening(campaign), **shown)
    organise(campaign, "settings", opened | {"limit": 300, "description": "Fridays", "deadline": "", "fresh": ""})
    organise(campaign, "settings", opened | {"name": "Iron Cage"})
    assert (campaign.name, campaign.limit, campaign.description) == ("Iron Cage", 300, "Fridays")
    assert (campaign.deadline, campaign.fresh) == (None, False)


def test_an_organiser_is_told_before_overruling_another_and_loses_nothing_typed():
    campaign = CampaignFactory()
    opened = settings_of(campaign, seen=seen_on_opening(campaign))
    organise(campaign, "settings", opened | {"limit": 300, "name": "Iron Cage"})
    mine = opened | {"limit": 400, "description": "Thursdays"}
    page = organise(campaign, "settings", mine)
    assert "another organiser set the points limit to 300." in page.text
    assert "Thursdays" in page.text
    assert (campaign.limit, campaign.description) == (300, "")
    organise(campaign, "settings", mine | {"seen": page.context["seen"]})
    assert (campaign.name, campaign.limit, campaign.description) == ("Iron Cage", 400, "Thursdays")


def test_saving_the_settings_twice_is_no_clash():
    campaign = CampaignFactory()
    typed = settings_of(campaign, seen=seen_on_opening(campaign), limit=300)
    for _ in range(2):
        assert "The settings are saved" in organise(campaign, "settings", typed).text


def test_organisers_come_and_go_but_one_always_stays(user):
    campaign, other = CampaignFactory(organisers=[user]), UserFactory(username="Ada")
    leave = {"username": user.username, "remove": ""}
    assert "needs an organiser" in organise(campaign, "organisers", leave).text
    assert "Nobody here has the username" in organise(campaign, "organisers", {"username": "adda"}).text
    organise(campaign, "organisers", {"username": "ADA"})
    assert organise(campaign, "organisers", leave).status_code == 200
    assert campaign.organisers.get() == other


def test_a_rival_sees_the_list_after_the_reveal_and_the_sheet_once_it_is_approved():
    seat = SeatFactory()
    seat.submission = submission = seat.submissions.create(number=1, list_name="Night Lords")
    seat.save()
    rival = browser_of(SeatFactory(campaign=seat.campaign).player)

    def seen():
        page = rival.get(seat.campaign.get_absolute_url()).text
        return "Night Lords" in page, submission.get_absolute_url() in page

    assert seen() == (False, False)
    organise(seat.campaign, "reveal")
    assert seen() == (True, False)
    seat.submissions.update(state="approved")
    assert seen() == (True, True)
    organise(seat.campaign, "reveal", {"hide": ""})
    assert seen() == (False, False)
