"""Django's mail backend for this site, which only stores while the site is served."""

import logging
from collections.abc import Sequence

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db import connection, transaction

from skirmish import background
from skirmish.outbox.models import Letter

MOST_WAITING = 10_000

logger = logging.getLogger(__name__)


class Outbox(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        """Store the messages in the current transaction, so that they go only if the work that they tell of is kept."""
        if not background.is_running() and not connection.in_atomic_block:  # a command, such as sendtestemail
            return get_connection(settings.OUTBOX_BACKEND).send_messages(email_messages)
        if Letter.objects.count() >= MOST_WAITING:
            logger.error("The outbox is full, so mail was dropped. Check EMAIL_URL.")
            return 0
        letters = []
        for message in email_messages:
            subject, body = str(message.subject), str(message.body)
            letters.append(Letter(sender=message.from_email, to=message.recipients(), subject=subject, body=body))
        Letter.objects.bulk_create(letters)
        transaction.on_commit(background.send_mail_soon)
        return len(letters)
