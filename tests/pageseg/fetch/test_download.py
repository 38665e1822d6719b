import gzip

import pytest

from pageseg.errors import InputError
from pageseg.fetch import FetchError, Guard, RefusedAddress, fetch, guard


def test_follows_redirects_and_unpacks(site, public_guard):
    site.add("/é x", gzip.compress(b"hello"), "text/plain", headers={"Content-Encoding": "gzip"})
    answer = fetch(site.redirect("/", "/é x"), public_guard)
    assert (answer.status, answer.body, answer.content_type) == (200, b"hello", "text/plain")
    assert answer.url == site.url("/%C3%A9%20x")


def test_an_error_status_is_an_answer(site, public_guard):
    assert fetch(site.url("/absent"), public_guard).status == 404


def test_loopback_is_refused_by_default(site):
    with pytest.raises(RefusedAddress):
        fetch(site.page("secret"))
    assert site.connections == 0


def test_a_redirect_is_checked_too(site, inner_site, public_guard):
    with pytest.raises(RefusedAddress):
        fetch(site.redirect("/", inner_site.page("secret")), public_guard)
    with pytest.raises(InputError, match="not a web address"):
        fetch(site.redirect("/", "file:///page.html"), public_guard)
    assert inner_site.connections == 0


def test_the_connection_goes_to_the_address_that_was_checked(site, monkeypatch):
    answers = iter([["127.0.0.1"]])
    monkeypatch.setattr(guard, "look_up", lambda host, port: next(answers))
    site.add("/", lambda handler: handler.wfile.write(handler.headers["Host"].encode()))
    answer = fetch(site.url(host="rebinding.test"), Guard(allowed_networks=("127.0.0.1",)))
    assert answer.body == f"rebinding.test:{site.port}".encode()


def test_a_compression_bomb_is_refused(site, public_guard):
    url = site.add("/", gzip.compress(bytes(5_000_000)), headers={"Content-Encoding": "gzip"})
    with pytest.raises(FetchError, match="over 100,000 bytes"):
        fetch(url, public_guard, max_bytes=100_000)


def test_a_dripping_server_runs_out_of_time(site, public_guard):
    def drip(handler):
        while not site.closing.wait(0.05):
            handler.wfile.write(b".")

    with pytest.raises(FetchError, match="did not answer within"):
        fetch(site.add("/", drip), public_guard, timeout=0.5)


def test_a_redirect_loop_ends(site, public_guard):
    with pytest.raises(FetchError, match="redirects more than"):
        fetch(site.redirect("/", "/"), public_guard)


@pytest.mark.parametrize(("status", "echoed"), [(303, b"GET "), (307, b"POST q=1")])
def test_a_post_is_repeated_only_where_the_redirect_says_so(site, public_guard, status, echoed):
    site.add("/echo", lambda handler: handler.wfile.write(f"{handler.command} ".encode() + handler.posted))
    url = site.add("/form", b"", status=status, headers={"Location": "/echo"})
    assert fetch(url, public_guard, posted=b"q=1").body == echoed
