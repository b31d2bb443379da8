"""Serving a club's own network from a laptop."""

import socket
from contextlib import suppress
from ipaddress import ip_address

import segno

from skirmish.installation import SetupError


def network_address() -> str:
    """Return this computer's address, as the phones around it see it."""
    for address in (*_routed_address(), *_named_addresses()):
        if not (ip_address(address).is_loopback or ip_address(address).is_unspecified):
            return address
    raise SetupError("This computer is on no network that we can find. Join one, or give its address with --host.")


def _routed_address() -> list[str]:
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # Nothing is sent: this only asks which interface faces outwards.
        return [probe.getsockname()[0]]
    return []


def _named_addresses() -> list[str]:
    """Return the addresses of this computer's name, for a network with no way out, such as its own hotspot."""
    with suppress(OSError, UnicodeError):
        return socket.gethostbyname_ex(socket.gethostname())[2]
    return []


def welcome(site_url: str) -> None:
    print(f"Players on this network open {site_url}/ or scan this:")
    code = segno.make(f"{site_url}/", micro=False)
    try:
        code.terminal(compact=True)
    except UnicodeEncodeError:  # a terminal without block characters
        code.terminal()
