"""TLS on loopback in front of a server, with the headers that docs/hosting.md asks of a proxy."""

import http.client
import threading
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Relay(BaseHTTPRequestHandler):
    def relay(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = dict(self.headers) | {"X-Forwarded-Proto": "https", "X-Forwarded-For": self.client_address[0]}
        with closing(http.client.HTTPConnection(self.server.behind)) as connection:
            connection.request(self.command, self.path, body or None, headers)
            response = connection.getresponse()
            self.send_response_only(response.status)
            for name, value in response.getheaders():
                if name != "Transfer-Encoding":
                    self.send_header(name, value)
            self.end_headers()
            self.wfile.write(response.read())

    do_GET = do_POST = relay  # noqa: N815 - http.server's names


@contextmanager
def https_proxy(port, context, behind):
    """`behind` is the host and port of the server."""
    with ThreadingHTTPServer(("127.0.0.1", port), Relay) as proxy:
        proxy.behind = behind
        proxy.socket = context.wrap_socket(proxy.socket, server_side=True)
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield
        finally:
            proxy.shutdown()
