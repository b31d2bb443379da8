"""A real server whose database is locked."""

import socket
import sqlite3
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest

from tests.driving import CSRF, Browser
from tests.processes import address_of, serving

pytestmark = pytest.mark.fault

NEW_ROSTER = (
    "POST /rosters/new/sb.iron-warriors/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 0\r\n"
    f"Cookie: csrftoken={CSRF}\r\nX-CSRFToken: {CSRF}\r\n\r\n"
)


def test_pages_and_healthz_answer_while_twenty_writers_wait(prepared):
    database = prepared / "skirmish.sqlite3"
    with serving(prepared, environment={"DATABASE_URL": f"sqlite:///{database}"}) as server, ExitStack() as stack:
        address = address_of(server)
        reader = stack.enter_context(Browser(address))
        reader.get("/")
        rival = stack.enter_context(closing(sqlite3.connect(database)))
        rival.execute("BEGIN IMMEDIATE")
        writers = [
            stack.enter_context(socket.create_connection(("127.0.0.1", urlsplit(address).port))) for _ in range(20)
        ]
        for writer in writers:
            writer.sendall(NEW_ROSTER.encode())

        for _ in range(5):
            assert reader.get("/healthz").text == "ok\n"
            assert "Iron Warriors" in reader.get("/rules/").text

        rival.rollback()  # Had the reader waited for them, the first writers would have given up by now.
        assert {writer.recv(12) for writer in writers} == {b"HTTP/1.1 302"}
