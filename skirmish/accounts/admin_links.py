"""One-time links by which whoever has the server's shell becomes the admin."""

import hashlib
import secrets
from datetime import timedelta

from axes.utils import reset as forget_failed_sign_ins
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from skirmish.accounts.models import AdminLink, User, admins

HOURS = 24


def issue(*, first_admin_only: bool) -> str:
    """Make a link and return its path. Only the hash of its token is stored."""
    token = secrets.token_urlsafe(32)
    now = timezone.now()
    AdminLink.objects.filter(expires_at__lte=now).delete()
    AdminLink.objects.create(
        digest=_digest(token), expires_at=now + timedelta(hours=HOURS), first_admin_only=first_admin_only
    )
    return reverse("admin_link", args=[token])


def usable(token: str) -> QuerySet[AdminLink]:
    """Return the link with this token if it still works, as a query set of one or none."""
    links = AdminLink.objects.filter(digest=_digest(token), expires_at__gt=timezone.now())
    return links.exclude(first_admin_only=True) if admins().exists() else links


@transaction.atomic
def redeem(token: str, user: User) -> bool:
    """Save the user as an admin and delete every link. Return False if another request has just used one."""
    list(AdminLink.objects.select_for_update().order_by("digest"))  # Rivals wait here, then find no link.
    if not usable(token).exists():
        return False
    AdminLink.objects.all().delete()
    user.is_staff = user.is_superuser = True
    user.save()
    forget_failed_sign_ins(username=user.folded_username)
    return True


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
