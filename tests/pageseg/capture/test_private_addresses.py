"""What the machine's owner captures reaches private addresses only from one, or on request."""

import pytest

from pageseg import InputError, load_source
from pageseg.fetch import Guard, RefusedAddress, guard, owner_guard

pytestmark = pytest.mark.browser

REMEDY = "--allow-private-addresses, or allow_private_addresses=True"
WAYS = ("style", "picture", "frame", "fetch", "socket", "worker")


def reaching(inner_site):
    """A page that asks for each of WAYS, on a host of that name."""
    at = {way: inner_site.url(f"/{way}", f"{way}.test") for way in WAYS}
    return f"""<p>Page</p><link rel=stylesheet href={at["style"]}><img src={at["picture"]}>
        <iframe src={at["frame"]}></iframe><script>
        fetch("{at["fetch"]}"); new WebSocket("{at["socket"].replace("http", "ws")}");
        new Worker(URL.createObjectURL(new Blob(['fetch("{at["worker"]}")']))); setTimeout(() => {{}}, 1500);
        </script>"""


@pytest.fixture
def saved(inner_site, tmp_path):
    (tmp_path / "page.html").write_text(reaching(inner_site))
    return tmp_path / "page.html"


@pytest.mark.slow
def test_only_a_source_at_a_private_address_reaches_others(capturer, site, inner_site, public_host, saved):
    private = load_source(site.page(reaching(inner_site)), browser=capturer)
    assert set(inner_site.requests) == {f"/{way}" for way in WAYS}
    assert not any(REMEDY in note for note in private.notes)
    heard = inner_site.connections
    for source in (site.url(host=public_host), saved, saved.as_uri()):
        note = load_source(source, browser=capturer).notes[0]
        assert "were not loaded: fetch.test, frame.test, picture.test, socket.test" in note
        assert REMEDY in note
    assert inner_site.connections == heard


def test_on_request_a_file_reaches_them(capturer, inner_site, public_host, saved):
    load_source(saved, browser=capturer, allow_private_addresses=True)
    assert set(inner_site.requests) == {f"/{way}" for way in WAYS}


def test_a_public_source_leads_to_a_private_page_only_on_request(capturer, site, inner_site, public_host, tmp_path):
    secret = inner_site.page("Secret")
    site.redirect("/moved", secret)
    site.page(f"<script>location = '{secret}'</script>", "/script")
    (tmp_path / "page.html").write_text(f"<p>Page<script>location = '{secret}'</script>")
    for source in (site.url("/moved", public_host), site.url("/script", public_host), tmp_path / "page.html"):
        with pytest.raises(RefusedAddress, match=REMEDY):
            load_source(source, browser=capturer)
    assert inner_site.connections == 0
    assert "Secret" in load_source(site.url("/moved", public_host), browser=capturer, allow_private_addresses=True).html


@pytest.mark.slow
def test_the_address_that_a_file_claims_counts_for_nothing(capturer, site, inner_site, public_host, tmp_path):
    (tmp_path / "page.warc.gz").write_bytes(load_source(site.page(reaching(inner_site)), browser=capturer).warc)
    (tmp_path / "page.mhtml").write_text(
        'Content-Type: multipart/related; boundary="B"\n\n'
        f"--B\nContent-Type: text/html\nContent-Location: {site.url()}\n\n{reaching(inner_site)}\n--B--\n"
    )
    (tmp_path / "page.html").write_text(f"<base href={site.url()}><img src=picture>{reaching(inner_site)}")
    heard = site.connections, inner_site.connections
    for name in ("page.warc.gz", "page.mhtml", "page.html"):
        assert "Page" in load_source(tmp_path / name, browser=capturer).html
    assert (site.connections, inner_site.connections) == heard


def test_a_name_cannot_be_private_for_the_check_and_public_for_the_page(monkeypatch, public_host):
    private, public = guard.look_up("127.0.0.1", 80), guard.look_up(public_host, 80)
    answers = iter([private, public])
    monkeypatch.setattr(guard, "look_up", lambda host, port: next(answers))
    opened = owner_guard().for_source("http://changing.test/")
    assert not any(map(guard.is_public, opened.resolve("changing.test", 80)))

    for answers in (iter([public, private]), iter([public + private] * 2)):  # noqa: B007
        with pytest.raises(RefusedAddress):
            owner_guard().for_source("http://changing.test/").resolve("changing.test", 80)


def test_the_servers_guard_opens_for_no_source(site):
    with pytest.raises(RefusedAddress, match="have an admin allow"):
        Guard().for_source(site.url()).resolve("127.0.0.1", site.port)


def test_offline_nothing_can_be_allowed(saved):
    with pytest.raises(InputError, match="Ask for only one"):
        load_source(saved, offline=True, allow_private_addresses=True)
