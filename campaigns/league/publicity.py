"""The switch of a campaign's public page."""

from django.urls import reverse

from campaigns.access import CampaignAccess
from campaigns.log import campaign_lock, record
from campaigns.models import Campaign, new_secret
from rules.engine.errors import RefusedError


def public_path(campaign: Campaign) -> str:
    """Return the path of the campaign's public page, or "" if it is off."""
    return reverse("public:page", args=[campaign.public]) if campaign.public else ""


def turn_on(visit: CampaignAccess) -> None:
    """Give the campaign a public page. If it has one, the link stays, since it may be on a poster by now."""
    with campaign_lock(visit, even_if_archived=True):
        if not visit.campaign.public:
            _set_secret(visit, new_secret(), "turned on the public page")


def renew_link(visit: CampaignAccess) -> None:
    """Move the public page to a new link, which ends the old one."""
    with campaign_lock(visit, even_if_archived=True):
        if not visit.campaign.public:
            raise RefusedError("No link was made, because the public page has been turned off.")
        _set_secret(visit, new_secret(), "made a new link to the public page")


def turn_off(visit: CampaignAccess) -> None:
    """End the public page's link for good."""
    with campaign_lock(visit, even_if_archived=True):
        if visit.campaign.public:
            _set_secret(visit, None, "turned off the public page")


def _set_secret(visit: CampaignAccess, secret: str | None, text: str) -> None:
    visit.campaign.public = secret
    visit.campaign.save(update_fields=["public"])
    record(visit, text)
