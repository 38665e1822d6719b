"""A proxy on loopback in front of a site, which can lose answers."""

import contextlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import urllib3
from django.db import connection, connections
from django.test import Client as Browser

from accounts.tokens import issue_token
from pageseg import Client
from pageseg.client import connection as client_connection
from tests.support.site import settle

PREFIX = "/lab/mob"


class Relay:
    """Serves the site under PREFIX, and calls it by another name, as its links then do.

    With `loses_answers`, the first answer to each write never arrives, and `after_write` runs before it is missed.
    """

    def __init__(self, forward, after_write):
        self.requests, self.loses_answers, self.after_write = [], False, after_write
        self.lost = set()
        relay = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                headers = {
                    name: value for name, value in self.headers.items() if name not in ("Host", "Content-Length")
                }
                relay.requests.append((self.command, self.path))
                assert self.path.startswith(PREFIX)
                status, media_type, content = forward(self.command, self.path.removeprefix(PREFIX), headers, body)
                if self.command == "POST":
                    relay.after_write()
                    if relay.loses_answers and (key := headers["Idempotency-Key"]) not in relay.lost:
                        relay.lost.add(key)
                        return
                self.send_response(status)
                self.send_header("Content-Type", media_type)
                self.send_header("Content-Length", str(len(content)))
                self.end_headers()
                self.wfile.write(content)

            do_POST = do_GET

            def log_message(self, *_):
                pass

        self._server = HTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}{PREFIX}"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def client(self, user=None, **options):
        return Client(self.url, user and issue_token(user, "test")[1], **options)

    def close(self):
        self._server.shutdown()
        self._server.server_close()


def relay_to(server, after_write):
    """In front of a real `mob serve`."""

    def forward(method, path, headers, body):
        answer = urllib3.request(
            method, server.url + path, body=body or None, headers=headers, retries=False, timeout=90
        )
        return answer.status, answer.headers["Content-Type"], answer.data

    return contextlib.closing(Relay(forward, after_write))


@pytest.fixture
def no_pauses(monkeypatch):
    monkeypatch.setattr(client_connection, "_FIRST_PAUSE", 0)


@pytest.fixture
def relay(db, no_pauses):
    """In front of this process's site. All jobs end before a write is answered."""
    own = connections[connection.alias]

    def forward(method, path, headers, body):
        # The test waits meanwhile, so its transaction can be shared.
        connections[own.alias] = own
        media_type = headers.pop("Content-Type", "")
        answer = Browser(HTTP_HOST="localhost:1").generic(method, path, body, media_type, headers=headers)
        return answer.status_code, answer["Content-Type"], answer.getvalue()

    own.inc_thread_sharing()
    with contextlib.closing(Relay(forward, settle)) as running:
        yield running
    own.dec_thread_sharing()
