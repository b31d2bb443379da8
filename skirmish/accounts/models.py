import unicodedata
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.db import models


def fold(username: str) -> str:
    """Return the username in the form in which it is compared. SQLite's own case folding stops at ASCII."""
    return unicodedata.normalize("NFKC", username).casefold()


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_username=fold(username or ""))


class User(auth.AbstractUser):
    """A player. The username keeps the capitals it was typed with, and matches without them."""

    folded_username = models.TextField(unique=True, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    def save(self, **kwargs: Any) -> None:
        self.folded_username = fold(self.username)
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*kwargs["update_fields"], "folded_username"}
        super().save(**kwargs)


def admins() -> models.QuerySet[User]:
    return User.objects.filter(is_active=True, is_staff=True, is_superuser=True)


class AdminLink(models.Model):
    """A one-time link that makes an admin, or sets an admin's password."""

    digest = models.CharField(primary_key=True, max_length=64)
    expires_at = models.DateTimeField()
    first_admin_only = models.BooleanField(help_text="Nobody asked for it, so it lapses once the site has an admin.")

    def __str__(self) -> str:
        return f"Admin link until {self.expires_at}"
