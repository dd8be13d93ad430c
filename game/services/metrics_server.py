"""A very small web server for plain text, on threads of its own."""

import os
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any

from net.address import Address

REQUEST_SECONDS = 5.0
REQUESTS_AT_ONCE = 16
_CLOSING_SECONDS = 0.2


class MetricsServer(ThreadingTCPServer):
    """Serves from the moment it is made. Unlike `HTTPServer` it looks up no name, which can take seconds."""

    allow_reuse_address = os.name == "posix"  # On Windows it would let two servers share the port.
    daemon_threads = True

    def __init__(self, address: Address, respond: Callable[[str], tuple[HTTPStatus, bytes]]) -> None:
        self.address_family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
        super().__init__(address, _Request)
        self.respond = respond
        self._places = threading.Semaphore(REQUESTS_AT_ONCE)
        threading.Thread(target=self.serve_forever, args=(_CLOSING_SECONDS,), daemon=True).start()

    def verify_request(self, request: Any, client_address: Any) -> bool:
        return self._places.acquire(blocking=False)

    def finish_request(self, request: Any, client_address: Any) -> None:
        try:
            with suppress(OSError):  # The asker has gone.
                super().finish_request(request, client_address)
        finally:
            self._places.release()

    def close(self) -> None:
        self.shutdown()
        self.server_close()


class _Request(BaseHTTPRequestHandler):
    server: MetricsServer
    timeout = REQUEST_SECONDS

    def do_GET(self) -> None:
        self.wfile.write(self.do_HEAD())

    def do_HEAD(self) -> bytes:
        status, body = self.server.respond(self.path.partition("?")[0])
        self.send_response(status)
        self.send_header("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return body

    def log_message(self, format: str, *args: Any) -> None:
        """A scrape every few seconds would drown the log."""
