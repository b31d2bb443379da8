"""Telling people by e-mail, where the site has it set up and they have given an address."""

import logging
from collections.abc import Iterable
from functools import partial
from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.db import transaction

from campaigns.access import CampaignAccess
from campaigns.models import Seat

logger = logging.getLogger(__name__)


def tell_player(visit: CampaignAccess, seat: Seat, news: str, detail: str = "", path: str = "") -> None:
    send(letters_to_player(visit, seat, news, detail, path))


def letters_to_player(
    visit: CampaignAccess, seat: Seat, news: str, detail: str = "", path: str = ""
) -> list[EmailMessage]:
    if settings.SENDS_MAIL and seat.player and seat.player_id != visit.user_id:
        return _letters(visit, [seat.player.email], news, detail, path or seat.get_absolute_url())
    return []


def tell_organisers(visit: CampaignAccess, news: str, detail: str, path: str) -> None:
    if settings.SENDS_MAIL:
        others = visit.campaign.organisers.exclude(pk=visit.user_id)
        send(_letters(visit, others.values_list("email", flat=True), news, detail, path))


def _letters(visit: CampaignAccess, addresses: Iterable[str], news: str, detail: str, path: str) -> list[EmailMessage]:
    subject = " ".join(f"{visit.campaign.name}: {news}".split())
    body = "\n\n".join(filter(None, [f"{news}.", detail, settings.SITE_URL.rstrip("/") + path]))
    return [EmailMessage(subject, body, to=[address]) for address in addresses if address]


def send(letters: list[EmailMessage]) -> None:
    """Send the letters after the commit, so that a mail server's fault can lose no decision."""
    if letters:
        transaction.on_commit(partial(_post, letters))


def _post(letters: list[EmailMessage]) -> None:
    """Send over one connection, so that a dead server costs one timeout however many letters there are."""
    try:
        with get_connection() as connection:
            for letter in letters:
                try:
                    connection.send_messages([letter])
                except (SMTPRecipientsRefused, ValueError):
                    logger.exception("Mail to one address was refused.")
    except Exception:
        logger.exception("Mail could not be sent.")
