"""Addresses that leave the site: in chats, mail and QR codes."""

import segno
from django.conf import settings
from django.http import HttpRequest


def absolute(request: HttpRequest, path: str) -> str:
    """Return the path's full address."""
    if settings.SITE_URL:  # The request may say "localhost", which is no use to a phone.
        return f"{settings.SITE_URL.rstrip('/')}{path}"
    return request.build_absolute_uri(path)


def qr_code(address: str) -> str:
    """Return a QR code as an image's `src`. It is always dark on light, which is what cameras expect."""
    return segno.make(address, micro=False).svg_data_uri(scale=5, border=3, light="#fff")
