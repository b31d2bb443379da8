import re
from datetime import UTC, datetime
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from campaigns.models import Submission
from campaigns.views.setup import forms
from tests.browser.sheet import button, card, link, settled
from tests.campaigns.factories import CampaignFactory
from tests.factories import PASSWORD, UserFactory


def sign(page, username, how):
    page.get_by_label("Username").fill(username)
    for field in page.locator("input[type=password]").all():
        field.fill(PASSWORD)
    button(page, how).click()
    page.wait_for_load_state()  # The next page shows its controls before its deferred scripts listen to them.


def test_a_newcomer_is_invited_submits_mends_and_is_approved(new_context):
    campaign = CampaignFactory(organisers=[UserFactory(username="olga")], limit=1000)
    olga, ada = (new_context(viewport={"width": 390, "height": 844}).new_page() for _ in range(2))
    olga.goto(campaign.get_absolute_url())
    sign(olga, "olga", "Sign in")
    link(olga, "Players").click()
    invitation = olga.locator("input[value*='/join/']").input_value()

    ada.goto(urlsplit(invitation).path)
    link(ada, "Create an account").click()
    sign(ada, "ada", "Create account")
    button(ada, "Join the campaign").click()
    link(ada, "My roster").click()
    ada.get_by_label("A new roster").select_option(label="Iron Warriors")
    button(ada, "Start from the sample").click()
    link(ada, campaign.name).click()
    button(ada, "Submit").click()
    expect(ada.get_by_text("Version 1 is submitted")).to_be_visible()

    link(olga, "Approvals").click()
    link(olga, "Start reviewing").click()
    olga.get_by_label("Reason", exact=True).fill("One Marine fewer, please")
    button(olga, "Request changes").click()
    expect(olga.get_by_role("row", name="ada")).to_contain_text("Changes requested")

    ada.reload()
    expect(ada.get_by_text("One Marine fewer, please")).to_be_visible()
    link(ada, "Open in the editor").click()
    button(card(ada, "Chaos Space Marine"), "One model fewer").click()
    settled(ada)
    link(ada, campaign.name).click()
    expect(ada.get_by_text("Your working copy differs from version 1")).to_be_visible()
    button(ada, "Resubmit").click()
    expect(ada.get_by_text("Version 2 is submitted")).to_be_visible()

    olga.reload()
    link(olga, "Start reviewing").click()
    expect(olga.get_by_text(re.compile("^− Chaos Space Marine"))).to_be_visible()
    expect(button(olga, "Approve")).to_be_in_viewport()
    button(olga, "Approve").click()
    expect(olga.get_by_role("row", name="ada")).to_contain_text("Approved")
    assert list(Submission.objects.values_list("number", "state")) == [(2, "approved"), (1, "changes")]


@pytest.fixture
def few_zones(monkeypatch):
    """With no old names, as on some computers, and with one that the browser does not know."""
    monkeypatch.setattr(forms, "available_timezones", lambda: {"America/New_York", "Asia/Atlantis", "Asia/Kolkata"})
    forms._zones.cache_clear()
    yield
    forms._zones.cache_clear()


@pytest.mark.parametrize(
    ("browser_options", "typed", "shown"),
    [
        ({"timezone_id": "America/New_York"}, "2031-07-01T19:30", "1 Jul 2031, 19:30"),
        ({"timezone_id": "Asia/Kolkata"}, "2031-07-02T05:00", "2 Jul 2031, 05:00"),  # Chromium says Asia/Calcutta
        ({"timezone_id": "Asia/Tokyo", "java_script_enabled": False}, "2031-07-01T23:30", "1 Jul 2031, 23:30 UTC"),
    ],
)
def test_a_deadline_is_read_and_typed_in_the_readers_zone(new_context, few_zones, browser_options, typed, shown):
    deadline = datetime(2031, 7, 1, 23, 30, tzinfo=UTC)
    campaign = CampaignFactory(organisers=[UserFactory(username="olga")], deadline=deadline)
    page = new_context(**browser_options).new_page()
    page.goto(campaign.get_absolute_url())
    sign(page, "olga", "Sign in")
    expect(page.locator("time")).to_contain_text(shown)
    link(page, "Settings").click()
    field = page.get_by_label("Deadline", exact=True)
    expect(field).to_have_value(typed)
    field.fill(typed.replace("2031", "2032"))
    button(page, "Save settings").click()
    expect(page.get_by_text("The settings are saved")).to_be_visible()
    assert [event.text for event in campaign.events.all()] == ["set the deadline to 01 Jul 2032, 23:30 UTC"]
