"""A browser's worth of HTTP, to drive and time a real server with."""

import gzip
import http.client
import time
from dataclasses import dataclass
from urllib.parse import urlencode, urlsplit

CSRF = "a" * 32


@dataclass
class Reply:
    ms: float
    size: int  # as sent
    text: str
    etag: str | None = None


class Browser:
    """One kept-alive connection, asking for gzip."""

    def __init__(self, address, session=""):
        self.connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=120)
        self.headers = {"Cookie": f"sessionid={session}; csrftoken={CSRF}", "Accept-Encoding": "gzip"}

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.connection.close()

    def get(self, path, **headers):
        return self._ask("GET", path, None, headers)

    def revalidate(self, path, etag):
        return self._ask("GET", path, None, {"If-None-Match": etag}, status=304)

    def edit(self, path, **fields):
        headers = {"HX-Request": "true", "X-CSRFToken": CSRF, "Content-Type": "application/x-www-form-urlencoded"}
        return self._ask("POST", path, urlencode(fields), headers)

    def post(self, path, **fields):
        headers = {"X-CSRFToken": CSRF, "Content-Type": "application/x-www-form-urlencoded"}
        return self._ask("POST", path, urlencode(fields), headers, status=302)

    def _ask(self, method, path, body, headers, status=200):
        start = time.perf_counter()
        self.connection.request(method, path, body, self.headers | headers)
        response = self.connection.getresponse()
        data = response.read()
        ms = (time.perf_counter() - start) * 1000
        assert response.status == status, (path, response.status)
        plain = gzip.decompress(data) if response.headers["Content-Encoding"] == "gzip" else data
        return Reply(ms, len(data), plain.decode(), response.headers["ETag"])
