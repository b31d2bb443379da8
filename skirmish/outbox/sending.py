"""Passing the outbox's letters to the mail server, and trying again later if it will not take them."""

import logging
from datetime import timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db.models import QuerySet
from django.utils import timezone

from skirmish.outbox.models import Letter

FIRST_WAIT = timedelta(minutes=2)  # longer than one try can take
LONGEST_WAIT = timedelta(hours=1)
GIVE_UP_AFTER = timedelta(days=2)

logger = logging.getLogger(__name__)


def send_due() -> None:
    """Send what is due over one connection. Stop at a fault of the server, which the rest would only meet again."""
    connection = get_connection(settings.OUTBOX_BACKEND)
    try:
        while letter := _due().first():
            if _claim(letter):
                _send(connection, letter)
        connection.close()
    except OSError as error:  # smtplib's and ssl's errors are among these
        logger.error("Mail could not be sent, and will be tried again: %r", error)


def _due() -> QuerySet[Letter]:
    return Letter.objects.filter(due_at__lte=timezone.now()).order_by("due_at", "id")


def _claim(letter: Letter) -> bool:
    """Put the next try off before making this one, so that no other process makes it and a crash loses nothing."""
    wait = min(FIRST_WAIT * 2 ** min(letter.tries, 10), LONGEST_WAIT)
    unclaimed = Letter.objects.filter(id=letter.id, tries=letter.tries)
    return bool(unclaimed.update(tries=letter.tries + 1, due_at=timezone.now() + wait))


def _send(connection: BaseEmailBackend, letter: Letter) -> None:
    try:
        connection.open()
        connection.send_messages([EmailMessage(letter.subject, letter.body, letter.sender, letter.to)])
    except (SMTPRecipientsRefused, SMTPDataError, ValueError) as error:
        logger.error("One mail was refused: %r", error)
        if _is_for_now(error):
            return
    letter.delete()


def _is_for_now(error: Exception) -> bool:
    """Tell whether the server's code asks for another try, as greylisting does."""
    if isinstance(error, SMTPRecipientsRefused):
        return any(code < 500 for code, _ in error.recipients.values())
    return isinstance(error, SMTPDataError) and error.smtp_code < 500


def give_up_on_old_letters() -> None:
    dropped, _ = Letter.objects.filter(written_at__lt=timezone.now() - GIVE_UP_AFTER).delete()
    if dropped:
        logger.error("Gave up on %d mails that could not be sent.", dropped)
