"""How much one visitor may do: rosters to an account, and requests to an address."""

import json
import math
from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Any

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from rosters.models import SavedRoster, Usage
from rules.engine.wording import counted
from rules.web.transactions import ahead_of_the_view

MOST_ROSTERS = 500
MOST_REVISIONS = 20_000
LARGEST_ROSTER = 256_000  # bytes; a real one is under a twentieth of this
TOO_LARGE = "A saved roster may take 256 KB, and this would take more. Shorten its notes or write-ins, or split it."
_USUAL_ROSTER = 16_000  # bytes
_EDITS_A_COUNT = 20


class OverAllowanceError(Exception):
    """An allowance is used up, and nothing has changed. `wait` is in seconds, where waiting helps.

    It is not a `RefusedError`, so that it reaches the middleware, which gives it a status and Retry-After.
    """

    def __init__(self, message: str, wait: int = 0) -> None:
        super().__init__(message)
        self.wait = wait


def must_have_room(**ownership: Any) -> None:
    """Refuse if this owner already has as many rosters as one may keep."""
    if SavedRoster.objects.filter(**ownership).count() >= MOST_ROSTERS:
        raise OverAllowanceError(
            f"One player may keep {MOST_ROSTERS} rosters, counting the bin. Delete some, then empty the bin."
        )


def size_of(document: dict[str, Any]) -> int:
    """Return the bytes that a roster's document takes."""
    return len(json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode(errors="replace"))


def is_too_large(document: dict[str, Any]) -> bool:
    return size_of(document) > LARGEST_ROSTER


def spend_on_revision(request: HttpRequest, number: int, size: int) -> None:
    """Count a revision's kilobytes. Usual ones are counted twenty at a time, to spare most edits the queries."""
    edits = 1 if size > _USUAL_ROSTER else _EDITS_A_COUNT
    if number % edits == 0:
        EDITED_KB.spend(request, edits * math.ceil(size / 1000))


@dataclass(frozen=True)
class Throttle:
    """A limit on how often one network may do something. It is counted in the database, for every process."""

    what: str
    most: int
    minutes: int

    @ahead_of_the_view()  # It counts even if the view fails, and slow work may follow it.
    def spend(self, request: HttpRequest, amount: int = 1) -> None:
        """Count this against the visitor's network, or refuse if it would pass the limit."""
        now = timezone.now()
        with transaction.atomic():
            usage, _ = Usage.objects.select_for_update().get_or_create(
                key=f"{self.what} {network_of(request)}", defaults={"until": now}
            )
            expired = usage.until <= now
            if expired:
                usage.spent = 0
                usage.until = now + timedelta(minutes=self.minutes)
            if usage.spent + amount > self.most:
                wait = math.ceil((usage.until - now).total_seconds())
                again = counted(math.ceil(wait / 60), "minute")
                raise OverAllowanceError(f"Too many {self.what} from your network. Try again in {again}.", wait)
            usage.spent += amount
            usage.save()
        if expired:  # Addresses are not kept for longer than they count.
            Usage.objects.filter(until__lte=now).delete()


def network_of(request: HttpRequest) -> str:
    """Return the visitor's address, or for IPv6 their /64."""
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:  # a Unix socket, with no proxy to say more
        return "unknown"
    if isinstance(address, IPv6Address):  # One household has a whole /64.
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)


# Sized for a hall of a hundred players behind one router, all arriving at once.
SIGN_INS = Throttle("sign-ins", 600, minutes=10)
SIGN_UPS = Throttle("sign-ups", 300, minutes=60)
RESET_MAILS = Throttle("password resets", 60, minutes=60)
GUEST_ROSTERS = Throttle("new rosters without an account", 1000, minutes=60)
OWN_ROSTERS = Throttle("new rosters", 2000, minutes=60)
EDITED_KB = Throttle("edits", 250_000, minutes=60)
IMPORTS = Throttle("imports", 600, minutes=10)
CAMPAIGN_STEPS = Throttle("steps in campaigns", 2000, minutes=10)
PHOTOS = Throttle("photos", 500, minutes=60)
API_CHECKS = Throttle("checks", 600, minutes=1)
