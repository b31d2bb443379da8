"""Reading `EMAIL_URL`. No message here may quote it, because it holds a password."""

from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

_SMTP = "django.core.mail.backends.smtp.EmailBackend"
_IMPLICIT_TLS_PORT = 465
_EXAMPLE = (
    "EMAIL_URL must look like smtp+tls://user:password@host:587, or smtp+ssl://user:password@host:465. "
    "In the user and the password, write @ as %40, / as %2F, # as %23 and ? as %3F."
)


def settings_for(url: str) -> dict[str, Any]:
    """Return Django's mail settings. Mail goes to the outbox, which passes it on through `OUTBOX_BACKEND`."""
    try:
        address = urlsplit(url)
        found = dict(environ.Env.email_url_config(url))
    except (ValueError, ImproperlyConfigured):
        raise ImproperlyConfigured(_EXAMPLE) from None
    if found["EMAIL_BACKEND"] == _SMTP:
        # An unescaped mark ends the host early, and would make a host name of the user.
        if not address.hostname or "@" in address.path + address.query + address.fragment:
            raise ImproperlyConfigured(_EXAMPLE)
        found |= _encryption(address.scheme, address.port, found)
    return found | {"OUTBOX_BACKEND": found["EMAIL_BACKEND"], "EMAIL_BACKEND": "skirmish.outbox.backend.Outbox"}


def _encryption(scheme: str, port: int | None, found: dict[str, Any]) -> dict[str, Any]:
    """Return the kind of TLS and the port. Port 465 speaks TLS from the start, so asking it for STARTTLS would hang."""
    wants_tls = found.get("EMAIL_USE_TLS", False)
    if found.get("EMAIL_USE_SSL") or (wants_tls and port == _IMPLICIT_TLS_PORT) or (scheme == "smtps" and not port):
        return {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False, "EMAIL_PORT": port or _IMPLICIT_TLS_PORT}
    return {"EMAIL_PORT": port or (587 if wants_tls else 25)}
