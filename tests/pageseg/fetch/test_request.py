import gzip
import sys
import zlib

import brotli
import pytest

from pageseg.errors import InputError
from pageseg.fetch import FetchError, Guard, RefusedAddress, guard
from pageseg.fetch.redirects import follow
from pageseg.fetch.request import Line, Post, request

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

PACKERS = {"gzip": gzip.compress, "deflate": zlib.compress, "br": brotli.compress, "zstd": zstd.compress}


def download(url, guard, post=None, **options):
    return follow(url, lambda address, post: request(address, guard, post=post, **options), post)


def test_follows_redirects_and_unpacks(site, public_guard):
    site.add("/é x", gzip.compress(b"hello"), "text/plain", headers={"Content-Encoding": "gzip"})
    answer = download(site.redirect("/", "/é x"), public_guard)
    assert (answer.status, answer.body, answer.content_type) == (200, b"hello", "text/plain")
    assert answer.url == site.url("/%C3%A9%20x")


def test_an_error_status_is_an_answer(site, public_guard):
    assert download(site.url("/absent"), public_guard).status == 404


def test_loopback_is_refused_by_default(site):
    with pytest.raises(RefusedAddress):
        download(site.page("secret"), Guard())
    assert site.connections == 0


def test_a_redirect_is_checked_too(site, inner_site, public_guard):
    with pytest.raises(RefusedAddress):
        download(site.redirect("/", inner_site.page("secret")), public_guard)
    with pytest.raises(InputError, match="not a web address"):
        download(site.redirect("/", "file:///page.html"), public_guard)
    assert inner_site.connections == 0


def test_the_connection_goes_to_the_address_that_was_checked(site, monkeypatch):
    answers = iter([["127.0.0.1"]])
    monkeypatch.setattr(guard, "look_up", lambda host, port: next(answers))
    site.add("/", lambda handler: handler.wfile.write(handler.headers["Host"].encode()))
    answer = download(site.url(host="rebinding.test"), Guard(allowed_networks=("127.0.0.1",)))
    assert answer.body == f"rebinding.test:{site.port}".encode()


@pytest.mark.parametrize("coding", PACKERS)
def test_each_coding_is_offered_and_unpacked(site, public_guard, coding):
    def echo(handler):
        handler.wfile.write(PACKERS[coding](handler.headers["Accept-Encoding"].encode()))

    answer = download(site.add("/", echo, headers={"Content-Encoding": coding}), public_guard)
    assert coding in answer.body.decode().split(",")


def test_a_redirect_keeps_the_bytes_of_an_address_that_is_not_utf_8(site, public_guard):
    head = b"HTTP/1.0 302 Found\r\nLocation: /caf\xe9?q=\xe9\r\n\r\n"
    assert download(site.add("/", head, status=0), public_guard).url == site.url("/caf%E9?q=%E9")


@pytest.mark.parametrize("coding", PACKERS)
def test_a_compression_bomb_is_cut(site, public_guard, coding):
    url = site.add("/", PACKERS[coding](bytes(5_000_000)), headers={"Content-Encoding": coding})
    answer = download(url, public_guard, max_bytes=100_000)
    assert (len(answer.body), answer.is_cut) == (100_000, True)


def test_a_body_that_breaks_off_is_no_answer(site, public_guard):
    with pytest.raises(FetchError, match="no usable answer"):
        request(site.add("/", "Half", headers={"Content-Length": "8"}), public_guard)


def test_an_unwanted_body_is_left_unread(site, public_guard):
    answer = request(site.add("/", site.hang, "video/mp4"), public_guard, wants=lambda kind: "html" in kind)
    assert (answer.body, answer.is_cut, answer.content_type) == (b"", True, "video/mp4")


def test_a_line_keeps_its_connection_and_replaces_one_that_the_server_drops(site, public_guard):
    def answer(handler):
        handler.close_connection = site.requests == ["/", "/", "/"]
        if not handler.close_connection:
            handler.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nHi")

    url, line = site.add("/", answer, status=0), Line()
    assert [request(url, public_guard, line=line).body for _ in range(4)] == [b"Hi"] * 4
    assert (site.connections, len(site.requests)) == (2, 5)
    with pytest.raises(RefusedAddress):
        request(url, Guard(), line=line)


def test_a_dripping_server_runs_out_of_time(site, public_guard):
    def drip(handler):
        while not site.closing.wait(0.05):
            handler.wfile.write(b".")

    with pytest.raises(FetchError, match="did not answer within"):
        download(site.add("/", drip), public_guard, timeout=0.5)


def test_a_redirect_loop_ends(site, public_guard):
    with pytest.raises(FetchError, match="redirects more than"):
        download(site.redirect("/", "/"), public_guard)


@pytest.mark.parametrize(("status", "echoed"), [(303, b"GET "), (307, b"POST q=1")])
def test_a_post_is_repeated_only_where_the_redirect_says_so(site, public_guard, status, echoed):
    site.add("/echo", lambda handler: handler.wfile.write(f"{handler.command} ".encode() + handler.posted))
    url = site.add("/form", b"", status=status, headers={"Location": "/echo"})
    assert download(url, public_guard, Post(b"q=1")).body == echoed
