"""Invitations, claim links, latecomers and retirement."""

import pytest
from django.urls import reverse

from campaigns import seating
from rules.engine.errors import RefusedError
from tests.campaigns.factories import CampaignFactory, SeatFactory
from tests.campaigns.setting_up import log_of, organise, seat_with_gunners, working_sheet, yesterday
from tests.campaigns.table import browser_of
from tests.factories import PASSWORD, SavedRosterFactory, UserFactory

pytestmark = pytest.mark.django_db


def invitation_to(campaign):
    return reverse("campaigns:join", args=[campaign.invitation])


def walk_in(campaign, **fields):
    organise(campaign, "players", {"name": "Kit", **fields})
    seat = campaign.seats.get(name="Kit")
    return seat, reverse("campaigns:claim", args=[seat.claim])


def test_a_newcomer_signs_up_lands_back_and_joins_once(client):
    campaign = CampaignFactory()
    link = invitation_to(campaign)
    assert f"{reverse('signup')}?next={link}" in client.post(link).text
    account = {"username": "ada", "password1": PASSWORD, "password2": PASSWORD, "next": link}
    assert "Join the campaign" in client.post(reverse("signup"), account, follow=True).text
    assert not campaign.seats.exists()
    assert client.post(link).url == client.post(link).url == campaign.get_absolute_url()
    assert campaign.seats.get().player.username == "ada"


@pytest.mark.parametrize("button", [{"revoke": ""}, {}])
def test_a_revoked_or_renewed_invitation_admits_nobody(signed_in, user, button):
    campaign = CampaignFactory()
    link, secret = invitation_to(campaign), campaign.invitation
    on_the_way = seating.newcomer_access(campaign, user)
    organise(campaign, "invitation", button)
    assert signed_in.post(link).status_code == 404
    with pytest.raises(RefusedError):
        seating.join(on_the_way, secret)
    assert not campaign.seats.exists()
    assert (campaign.invitation is None) == bool(button)


def test_after_the_deadline_only_those_whom_an_organiser_seats_may_submit(signed_in):
    campaign = CampaignFactory(deadline=yesterday())
    signed_in.post(invitation_to(campaign))
    walk_in(campaign, limit=300)
    organise(campaign, "play")
    assert list(campaign.seats.values_list("reopened", "limit")) == [(False, None), (True, 300), (True, None)]


def test_claiming_a_seat_hands_over_its_roster_and_spends_the_link(signed_in, user):
    campaign = CampaignFactory()
    seat, link = walk_in(campaign)
    seat.roster = SavedRosterFactory(owner=campaign.organisers.get())
    seat.save()
    signed_in.post(link)
    seat.refresh_from_db()
    assert seat.player == seat.roster.owner == user
    assert browser_of(UserFactory()).post(link).status_code == 404


def test_someone_with_a_seat_in_use_is_told_so_and_claims_no_other():
    own = seat_with_gunners()
    seat, link = walk_in(own.campaign)
    assert "You already play" in browser_of(own.player).post(link).text
    with pytest.raises(RefusedError, match="already play"):
        seating.claim(seating.newcomer_access(own.campaign, own.player), seat.claim)


def test_a_new_claim_link_replaces_the_old(signed_in):
    seat, link = walk_in(CampaignFactory())
    page = organise(seat.campaign, "player", {"do": "renew"}, seat)
    assert seat.claim in page.text
    assert signed_in.post(link).status_code == 404


def test_a_name_is_added_once():
    seat, _ = walk_in(CampaignFactory())
    assert "already a player called" in organise(seat.campaign, "players", {"name": "kit"}).text
    assert seat.campaign.seats.count() == 1


def test_a_players_own_limit_replaces_the_campaigns_until_it_is_emptied():
    seat = seat_with_gunners()
    for typed, limit in (("300", 300), ("-1", 300), ("", 250)):
        organise(seat.campaign, "player", {"do": "limit", "limit": typed}, seat)
        assert working_sheet(seat).limit == limit


def test_retiring_and_reinstating_are_logged_once_each():
    seat = SeatFactory(name="Ada")
    for step, retired in (("retire", True), ("retire", True), ("reinstate", False)):
        organise(seat.campaign, "player", {"do": step}, seat)
        assert seat.retired == retired
    assert log_of(seat.campaign) == ["retired Ada", "reinstated Ada"]


def test_reopening_returns_only_to_a_page_of_this_site():
    seat = SeatFactory(campaign__deadline=yesterday())
    assert organise(seat.campaign, "reopen", {"next": "/campaigns/"}, seat).redirect_chain == [("/campaigns/", 302)]
    assert seat.reopened
    page = organise(seat.campaign, "reopen", {"close": "", "next": "//elsewhere.invalid/"}, seat)
    assert page.redirect_chain == [(seat.get_absolute_url(), 302)]
    assert not seat.reopened
