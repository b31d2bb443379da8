"""The one thread in each serving process that sends mail and clears away what has expired."""

import logging
import threading
import time

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from rosters.models import Usage
from skirmish.accounts.models import AdminLink
from skirmish.once.models import Receipt
from skirmish.once.receipts import KEPT_FOR
from skirmish.outbox import sending

SECONDS_BETWEEN_ROUNDS = 30
SECONDS_BETWEEN_CLEARINGS = 60 * 60

logger = logging.getLogger(__name__)
_started = threading.Event()
_mail_waits = threading.Event()


def start() -> None:
    _started.set()
    threading.Thread(target=_work, name="background", daemon=True).start()


def is_running() -> bool:
    return _started.is_set()


def send_mail_soon() -> None:
    """Wake the thread. A command has none, and no page to hold up, so it sends at once."""
    if _started.is_set():
        _mail_waits.set()
    else:
        sending.send_due()


def clear_expired() -> None:
    """Delete sessions, links, forms' receipts, throttles' counts and letters that have had their time."""
    now = timezone.now()
    expired = (
        Session.objects.filter(expire_date__lt=now),
        AdminLink.objects.filter(expires_at__lte=now),
        Receipt.objects.filter(created_at__lt=now - KEPT_FOR),
        Usage.objects.filter(until__lte=now),
    )
    for rows in expired:
        if rows.exists():  # Deleting even nothing takes SQLite's one lock.
            rows.delete()
    sending.give_up_on_old_letters()


def _work() -> None:
    next_clearing = time.monotonic()
    while True:
        _mail_waits.clear()
        try:
            if time.monotonic() >= next_clearing:
                clear_expired()
                next_clearing = time.monotonic() + SECONDS_BETWEEN_CLEARINGS
            if settings.SENDS_MAIL:
                sending.send_due()
        except Exception:  # The database may be back by the next round.
            logger.exception("Background work failed.")
        finally:
            connection.close()
        _mail_waits.wait(SECONDS_BETWEEN_ROUNDS)
