"""`skirmish serve`: prepare the installation and serve the site."""

import argparse
import errno
import gc
import os
import socket

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress.server import create_server

from skirmish import address, club, installation, open_files, running
from skirmish.commands import Subparsers
from skirmish.installation import SetupError
from skirmish.thread_pools import ThreadPools

ANY_IPV4 = "0.0.0.0"  # noqa: S104 - only when asked for
EVERY_INTERFACE = {ANY_IPV4, "::"}


def add_parser(subparsers: Subparsers) -> argparse.ArgumentParser:
    parser = subparsers.add_parser("serve", help="serve the site", description="Serve the site until Ctrl+C.")
    parser.add_argument(
        "--host", help="address to listen on; 0.0.0.0 admits your network (default: 127.0.0.1, or 0.0.0.0 with --club)"
    )
    parser.add_argument("--port", default="8000", help="port to listen on; 0 picks a free one (default: %(default)s)")
    parser.add_argument(
        "--club", action="store_true", help="serve the local network, and print its address and QR code"
    )
    return parser


def run(args: argparse.Namespace) -> int:
    if args.host is not None:
        host = args.host.strip("[]")
    elif args.club:
        host = ANY_IPV4
    else:
        host = "127.0.0.1"
    # Take the port first, so that a second server gives up before it touches the first one's files.
    with listen(host, parse_port(args.port)) as listener:
        port = listener.getsockname()[1]
        if args.club and not os.environ.get("SKIRMISH_SITE_URL"):
            club_host = club.network_address() if host in EVERY_INTERFACE else host
            os.environ["SKIRMISH_SITE_URL"] = local_url(club_host, port)
        installation.prepare_to_serve()
        settings.ALLOWED_HOSTS += host_headers(host)
        running.begin()
        server = create_server(
            get_wsgi_application(),
            sockets=[listener],
            _dispatcher=ThreadPools(),
            connection_limit=open_files.connections_allowed(),
            inbuf_overflow=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,  # uploads stay off the disk
            max_request_body_size=settings.DATA_UPLOAD_MAX_MEMORY_SIZE * 8,  # below this, our own page refuses
            asyncore_use_poll=True,  # select() cannot watch more than 1,024 files
            clear_untrusted_proxy_headers=not settings.PROXIES,
        )
        site_url = settings.SITE_URL or local_url(host, port)
        with installation.explaining_faults():
            address.record(site_url)
        print(announcement(host, port), flush=True)
        if args.club:
            club.welcome(settings.SITE_URL)
        print(f"Your data is in {settings.DATA_DIR}. Press Ctrl+C to stop.", flush=True)
        invite_the_first_admin(site_url)
        gc.freeze()  # The code stays for good, so the collector need not keep going through it.
        server.run()
    return 0


def invite_the_first_admin(site_url: str) -> None:
    from skirmish.accounts import admin_links, models  # Models can be imported only now.

    if not models.admins().exists():
        link = site_url + admin_links.issue(first_admin_only=True)
        print(f"This site has no admin. To become one, open this link. It works once, for {admin_links.HOURS} hours.")
        print(link, flush=True)


def parse_port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and int(text) <= 65535):
        raise SetupError(f"The port must be a number from 0 to 65535, not {text!r}.")
    return int(text)


def listen(host: str, port: int) -> socket.socket:
    # To a socket an empty host means every interface, which an unset shell variable should not ask for.
    if not host:
        raise SetupError("The host is empty. Give an address, such as 127.0.0.1.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()  # The address that we print for phones is IPv4.
        return socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except (OSError, TypeError) as error:  # TypeError: a host name that cannot be encoded
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise SetupError(f"Port {port} is in use. Stop the other program, or choose another --port.") from error
        raise SetupError(f"Cannot listen on {host}, port {port}: {error}") from error


def host_headers(host: str) -> list[str]:
    """Return the names by which browsers may ask for a server listening on `host`."""
    if host in EVERY_INTERFACE:
        # We cannot know what a club's network calls this machine, unless we are told.
        return [] if os.environ.get("SKIRMISH_ALLOWED_HOSTS") else ["*"]
    return [in_url(host)]


def announcement(host: str, port: int) -> str:
    elsewhere = f" and on port {port} of this computer's other addresses" if host in EVERY_INTERFACE else ""
    return f"Skirmish is serving at {local_url(host, port)}/{elsewhere}"


def local_url(host: str, port: int) -> str:
    return f"http://{'localhost' if host in EVERY_INTERFACE else in_url(host)}:{port}"


def in_url(host: str) -> str:
    """Return the host as a URL writes it, with brackets round an IPv6 address."""
    return f"[{host}]" if ":" in host else host
