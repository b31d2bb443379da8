"""Telling people by e-mail, where the site has it set up and they have given an address."""

from collections.abc import Iterable

from django.conf import settings
from django.core.mail import EmailMessage, get_connection

from campaigns.access import CampaignAccess
from campaigns.models import Seat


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
    """Put the letters in the site's outbox, in the same transaction as the step that they tell of."""
    if letters:
        get_connection().send_messages(letters)
