"""Everything in a campaign that can grow has a limit, which says what it is. Long lists are paged."""

import pytest
from django.urls import reverse

from campaigns import battles, limits, organising, seating
from campaigns.access import CampaignAccess
from campaigns.models import Campaign
from rosters import allowances
from rules.engine.errors import RefusedError
from tests.campaigns.factories import CampaignFactory
from tests.campaigns.table import LEADER, Table, browser_of, recruit
from tests.factories import UserFactory


@pytest.fixture
def table(db):
    return Table()


def as_organiser(table):
    return CampaignAccess(table.campaign, "olga", table.olga.pk, organises=True, own_seat=None)


def test_an_account_organises_only_so_many_campaigns_new_or_copied(table, monkeypatch):
    monkeypatch.setattr(limits, "MOST_CAMPAIGNS", 1)

    with pytest.raises(allowances.OverAllowanceError, match="One account may organise 1 campaigns"):
        organising.create_campaign(table.olga, "sb", name="Another")
    assert "One account may organise" in table.post(table.olga, "copy", name="Next season").text
    assert Campaign.objects.count() == 1


def test_a_full_campaign_seats_nobody_by_name_or_by_invitation(table, monkeypatch):
    monkeypatch.setattr(limits, "MOST_SEATS", 2)
    table.seat()

    with pytest.raises(RefusedError, match="A campaign may have 2 players"):
        seating.add_several(as_organiser(table), ["Bo", "Cy"])
    seating.add(as_organiser(table), "Bo")
    with pytest.raises(RefusedError, match="A campaign may have 2 players"):
        seating.join(seating.newcomer_access(table.campaign, UserFactory()), table.campaign.invitation)


def test_a_full_thread_refuses_a_comment_and_hands_it_back(table, monkeypatch):
    monkeypatch.setattr(limits, "MOST_COMMENTS", 1)
    seat = table.seat()

    table.post(seat.player, "comment", seat, comment="First")
    page = table.post(seat.player, "comment", seat, comment="And another thing").text

    assert "thread may have 1 comments" in page
    assert "And another thing</textarea>" in page
    assert seat.comments.count() == 1


def test_a_player_submits_only_so_many_versions(table, monkeypatch):
    monkeypatch.setattr(limits, "MOST_SUBMISSIONS", 1)
    seat = table.seat()
    table.submit(seat)
    recruit(seat)

    assert "A player may submit 1 versions" in table.post(seat.player, "submit", seat).text
    assert seat.submissions.count() == 1


def test_a_campaign_has_only_so_many_battles(table, monkeypatch):
    monkeypatch.setattr(limits, "MOST_BATTLES", 0)

    with pytest.raises(RefusedError, match="A campaign may have 0 battles"):
        battles.report(as_organiser(table), (table.seat("ada"), table.seat("bo")), None, "token")


def test_a_roster_whose_total_no_column_could_hold_is_refused(table):
    dear = {"model": "Raptor", "count": 100, "write_ins": [{"name": f"Gem {n}", "points": 100_000} for n in range(100)]}
    seat = table.seat(members=[LEADER, dear, dear, dear])

    assert "may cost 100,000,000 at most" in table.post(seat.player, "submit", seat, note="Please").text


def test_steps_are_throttled_and_reading_is_not(table, monkeypatch):
    monkeypatch.setattr(allowances, "CAMPAIGN_STEPS", allowances.Throttle("steps in campaigns", 1, minutes=10))
    seat = table.seat()

    statuses = [table.post(seat.player, "comment", seat, comment=text).status_code for text in ("One", "Two")]

    assert statuses == [200, 429]
    assert table.get(seat.player, "seat", seat).status_code == 200


def test_a_long_thread_opens_at_its_end_and_pages_back(table):
    seat = table.seat()
    for number in range(120):
        seat.comments.create(author="ada", text=f"Remark {number}.")
    browser = browser_of(seat.player)

    last, first = (browser.get(seat.get_absolute_url(), query).text for query in ({}, {"page": 1}))

    assert ("Remark 119." in last, "Remark 0." in last, "Page 2 of 2" in last) == (True, False, True)
    assert ("Remark 119." in first, "Remark 0." in first) == (False, True)


def test_a_long_ledger_opens_at_its_end_with_the_whole_balance(table):
    seat = table.seat()
    for number in range(120):
        seat.ledger.create(kind="adjustment", points=1, text=f"Gift {number}.", author="olga")

    page = table.get(seat.player, "pool", seat).text

    assert ("Gift 119." in page, "<b>120</b>" in page, "Gift 0." in page) == (True, True, False)


def test_ones_campaigns_are_paged_with_the_running_ones_first(table):
    for _ in range(30):
        CampaignFactory(organisers=[table.olga], archived_at=table.campaign.created_at)
    browser = browser_of(table.olga)

    first, second = (browser.get(reverse("campaigns:mine"), {"page": page}).context for page in (1, 2))

    assert (first["campaigns"], len(first["archived"])) == ([table.campaign], 29)
    assert (second["campaigns"], len(second["archived"])) == ([], 1)
