import socket

import pytest

from pageseg.capture.options import CaptureError, ChromiumMissing
from pageseg.errors import InputError
from pageseg.fetch import Guard, RefusedAddress
from pageseg.sources import load_source

pytestmark = pytest.mark.browser


def test_a_dead_address(site, capture, public_guard):
    with pytest.raises(InputError, match=r"nowhere\.invalid was not found"):
        capture("http://nowhere.invalid/", guard=public_guard)
    with pytest.raises(CaptureError, match="HTTP status 404"):
        capture(site.url("/absent"))
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="accepts no connection"):
            capture(f"http://127.0.0.1:{closed.getsockname()[1]}/")


def test_a_time_out(site, capture):
    with pytest.raises(CaptureError, match="did not answer within 1 s"):
        capture(site.add("/", site.hang, status=0), timeout=1)


@pytest.mark.parametrize(("content_type", "cause"), [("application/pdf", "a PDF"), ("application/zip", "zip")])
def test_what_is_no_page(site, capture, content_type, cause):
    with pytest.raises(CaptureError, match=f"{cause}, not to a web page"):
        capture(site.add("/", b"%PDF-1.4", content_type))


def test_a_missing_chromium(site, monkeypatch, tmp_path):
    monkeypatch.setenv("MOB_CHROMIUM", str(tmp_path / "absent"))
    with pytest.raises(ChromiumMissing, match="MOB_CHROMIUM"):
        load_source(site.page("text"))


def test_a_page_that_moves_on_is_followed(site, capture, texts):
    site.page("Arrived", "/end")
    site.page("<meta http-equiv=refresh content='0;url=/end'>", "/next")
    snapshot = capture(site.page("<script>alert(1); setTimeout(() => location = '/next', 100)</script>"))
    assert (snapshot.url, texts(snapshot)) == (site.url("/end"), ["Arrived"])


@pytest.mark.slow
def test_a_script_that_never_ends_is_stopped(site, capture, texts):
    snapshot = capture(site.page("Shown<script>while (true);</script>"), timeout=6)
    assert texts(snapshot) == ["Shown"]
    assert any("script" in note for note in snapshot.notes)


def test_a_private_address_is_refused(site, capture):
    with pytest.raises(RefusedAddress):
        capture(site.page("secret"), guard=Guard())
    assert site.connections == 0


def test_a_redirect_to_a_private_address_is_refused(site, inner_site, capture, public_guard):
    secret = inner_site.page("secret")
    for url in (site.redirect("/", secret), site.page(f"<script>location = '{secret}'</script>", "/script")):
        with pytest.raises(RefusedAddress):
            capture(url, guard=public_guard)
    assert inner_site.connections == 0


def test_nothing_in_a_page_reaches_a_private_address(site, inner_site, capture, public_guard, texts, tmp_path):
    (tmp_path / "secret.html").write_text("Local secret")
    inner, named = inner_site.url(), inner_site.url(host="inner.test")
    site.redirect("/bounce", inner)
    site.add("/worker.js", f"fetch('{inner}').catch(() => {{}})", "text/javascript")
    with socket.socket(type=socket.SOCK_DGRAM) as datagrams:
        datagrams.bind(("127.0.0.1", 0))
        datagrams.setblocking(False)
        site.page(f"""Public<link rel=preconnect href={inner}><link rel=prefetch href={inner}><img src={named}>
            <img src=/bounce><iframe src={inner}></iframe><iframe src={(tmp_path / "secret.html").as_uri()}></iframe>
            <script>
            new WebSocket("ws://127.0.0.1:{inner_site.port}/"); new EventSource("{inner}"); new Worker("worker.js");
            navigator.sendBeacon("{inner}"); open("{inner}");
            const call = new RTCPeerConnection({{iceServers: [
              {{urls: "stun:127.0.0.1:{datagrams.getsockname()[1]}"}},
              {{urls: "turn:127.0.0.1:{inner_site.port}?transport=tcp", username: "a", credential: "b"}}]}});
            call.createDataChannel(""); call.setLocalDescription(); setTimeout(() => {{}}, 1000);
            </script>""")
        snapshot = capture(site.url(host="public.test"), guard=public_guard)
        with pytest.raises(BlockingIOError):
            datagrams.recv(1)
    assert inner_site.connections == 0
    assert texts(snapshot) == ["Public"]
    assert "inner.test" in snapshot.notes[0]
