"""A web site that a test starts on loopback."""

import contextlib
import io
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import pytest
from PIL import Image

from pageseg.fetch import guard


class Site:
    def __init__(self):
        self.answers = {}
        self.requests = []
        self.connections = 0
        self.closing = threading.Event()
        site = self

        class Handler(BaseHTTPRequestHandler):
            def handle(self):
                site.connections += 1
                with contextlib.suppress(OSError):
                    super().handle()

            def do_GET(self):
                path = unquote(urlsplit(self.path).path)
                site.requests.append(path)
                self.posted = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                status, headers, body = site.answers.get(path, (404, {"Content-Type": "text/html"}, b"Not found"))
                if status:
                    self.send_response(status)
                    for name, value in headers.items():
                        self.send_header(name, value.encode().decode("latin-1"))
                    self.end_headers()
                body(self) if callable(body) else self.wfile.write(body)

            do_POST = do_GET

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def url(self, path="/", host="127.0.0.1"):
        return f"http://{host}:{self.port}{path}"

    def add(self, path, body, content_type="text/html; charset=utf-8", status=200, headers=None):
        """`body` is text, bytes, or a function that writes to the handler. Status 0 sends no head at all."""
        body = body.encode() if isinstance(body, str) else body
        self.answers[path] = status, {"Content-Type": content_type, **(headers or {})}, body
        return self.url(path)

    def page(self, body, path="/", **options):
        return self.add(path, f"<!doctype html><title>A page</title><body style='margin:0'>{body}", **options)

    def picture(self, path, colour):
        return self.add(path, png(colour), "image/png")

    def redirect(self, path, target):
        return self.add(path, b"", status=302, headers={"Location": target})

    def hang(self, _handler):
        self.closing.wait()

    def close(self):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()


def png(colour, size=(40, 40)):
    data = io.BytesIO()
    Image.new("RGB", size, colour).save(data, "PNG")
    return data.getvalue()


@pytest.fixture
def site():
    with contextlib.closing(Site()) as running:
        yield running


@pytest.fixture
def quick_server_fetcher(monkeypatch):
    """The workers' fetcher with no pause between requests, and no memory of another test's robots.txt."""
    from repository.capturing import server_visit

    monkeypatch.setattr(server_visit, "DELAY", 0)
    server_visit.server_fetcher.cache_clear()
    yield
    server_visit.server_fetcher.cache_clear()


@pytest.fixture
def inner_site():
    """A second site, for the guard to keep requests away from."""
    with contextlib.closing(Site()) as running:
        yield running


@pytest.fixture
def public_guard(monkeypatch, site):
    """A guard for which only `site` is public. Names under `.test` lead to loopback, and no other name resolves."""

    def look_up(host, port):
        if host != "127.0.0.1" and not host.endswith(".test"):
            raise OSError("not found")
        return ["127.0.0.1"]

    class OnlySite(guard.Guard):
        def resolve(self, host, port):
            return guard.Guard(allow_private=port == site.port).resolve(host, port)

    monkeypatch.setattr(guard, "look_up", look_up)
    return OnlySite()


class _Public(str):
    """A loopback address that stands in for a public one."""


@pytest.fixture
def public_host(monkeypatch):
    """A name that every guard of this process takes for public, though it leads to loopback as all of `.test` does."""

    def look_up(host, port):
        if host != "127.0.0.1" and not host.endswith(".test"):
            raise OSError("not found")
        return [_Public("127.0.0.1") if host == "public.test" else "127.0.0.1"]

    monkeypatch.setattr(guard, "look_up", look_up)
    monkeypatch.setattr(guard, "is_public", lambda address: isinstance(address, _Public))
    return "public.test"
