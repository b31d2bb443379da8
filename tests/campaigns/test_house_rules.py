"""Pinned prices, overrides, bans and caps."""

import pytest
from django.urls import reverse

from campaigns.house_rules import Rulebook
from rules.store import current_catalogue
from tests.campaigns.factories import CampaignFactory
from tests.campaigns.setting_up import log_of, organise, seat_with_gunners, working_sheet
from tests.campaigns.table import browser_of
from tests.pricing import LASCANNON, RAPTOR, reprice

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("rule", "words", "problem"),
    [
        ({"kind": "price", "key": LASCANNON, "figure": 20}, "costs 20 points, not 15", "3 over its limit"),
        ({"kind": "ban", "key": RAPTOR}, "Raptor is banned", "bans the Raptor"),
        ({"kind": "ban", "key": "sb.lascannon"}, "Lascannon is banned", "bans Lascannon"),
        ({"kind": "cap", "key": "size", "figure": 10}, "Models: at most 10", "may field 10 models"),
    ],
)
def test_a_house_rule_is_shown_logged_and_judged_until_it_is_lifted(rule, words, problem):
    seat = seat_with_gunners()
    organise(seat.campaign, "house_rules", rule)
    assert words in browser_of(seat.player).get(seat.campaign.get_absolute_url()).text
    assert words in log_of(seat.campaign)[0]
    assert problem in working_sheet(seat).problems[0].message
    organise(seat.campaign, "lift", rule)
    assert working_sheet(seat).legal
    assert "already been lifted" in organise(seat.campaign, "lift", rule).text


@pytest.mark.parametrize(
    "rule",
    [
        {"kind": "price", "key": LASCANNON, "figure": -1},
        {"kind": "price", "key": LASCANNON},
        {"kind": "ban", "key": "kt.locus"},
        {"kind": "cap", "key": "points", "figure": 100},
    ],
)
def test_a_rule_that_makes_no_sense_is_refused(rule):
    campaign = CampaignFactory()
    assert "errorlist" in organise(campaign, "house_rules", rule).text
    assert (campaign.prices, campaign.banned, campaign.caps) == ({}, [], {})


def test_only_what_the_allowed_lists_offer_can_be_ruled_on():
    rulebook = Rulebook(current_catalogue(), CampaignFactory(lists=["sb.ork-bikers"]))
    assert rulebook.models
    assert RAPTOR not in {*rulebook.models, *(line.key for line in rulebook.prices)}
    assert "raptors" not in rulebook.caps


@pytest.mark.parametrize("book", ["sb", "kt", "roc"])
def test_every_game_has_a_page_of_house_rules(signed_in, user, book):
    campaign = CampaignFactory(book_id=book, organisers=[user])
    page = signed_in.get(reverse("campaigns:house_rules", args=[campaign.id])).text
    assert "Ban something" in page
    assert ("Change a price" in page) == (book == "sb")


def test_new_prices_wait_until_the_organiser_has_seen_their_effect_and_moved():
    seat = seat_with_gunners()
    campaign, number = seat.campaign, reprice({LASCANNON: 20}).number
    address = reverse("campaigns:price_version", args=[campaign.id])
    move = browser_of(campaign.organisers.get()).get(address, {"version": number}).context["move"]
    assert [(line.name, line.points, new) for line, new, _ in move.prices] == [("Lascannon", 15, 20)]
    assert [(sheet.points, sheet.legal) for sheet in move.rosters[0][1:]] == [(248, True), (253, False)]
    assert "no such version" in organise(campaign, "price_version", {"version": "99"}).text
    assert working_sheet(seat).points == 248
    organise(campaign, "price_version", {"version": number})
    assert working_sheet(seat).points == 253
