"""A real SMTP server on loopback, which insists on TLS and a sign-in."""

import queue
import socket
import ssl
from contextlib import contextmanager
from email import message_from_bytes, policy

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

PASSWORD, QUOTED_PASSWORD = "s3cret/p@ss#", "s3cret%2Fp%40ss%23"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def tls_for(host, authority_file):
    """Gives a server's context, and writes the certificate that a client must trust."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(authority_file)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert(host).configure_cert(context)
    return context


class Inbox(queue.Queue):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802 - aiosmtpd's name
        self.put(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


def signs_in(server, session, envelope, mechanism, given):
    return AuthResult(success=(given.login, given.password) == (b"club", PASSWORD.encode()), handled=False)


@contextmanager
def smtp_server(port, context, implicit_tls=False):
    """Gives a queue of the mail that arrives."""
    # aiosmtpd counts only STARTTLS as TLS.
    tls = (
        {"ssl_context": context, "auth_require_tls": False}
        if implicit_tls
        else {"tls_context": context, "require_starttls": True}
    )
    server = Controller(Inbox(), "127.0.0.1", port, authenticator=signs_in, auth_required=True, **tls)
    server.start()
    try:
        yield server.handler
    finally:
        server.stop()
