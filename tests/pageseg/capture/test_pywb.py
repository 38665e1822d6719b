"""pywb replays MoB's archives, with the site gone. `MOB_PYWB` is the `bin` folder of its own environment."""

import contextlib
import os
import socket
import subprocess
import time
from pathlib import Path

import pytest

pytestmark = [pytest.mark.services, pytest.mark.browser]


@pytest.fixture
def pywb(tmp_path):
    if not os.environ.get("MOB_PYWB"):
        pytest.skip("set MOB_PYWB to the bin folder of an environment that has pywb")
    tools = Path(os.environ["MOB_PYWB"])

    @contextlib.contextmanager
    def replay(archive):
        (tmp_path / "page.warc.gz").write_bytes(archive)
        (tmp_path / "config.yaml").write_text("framed_replay: true\n")
        for step in (["init", "mob"], ["add", "mob", "page.warc.gz"]):
            subprocess.run([tools / "wb-manager", *step], cwd=tmp_path, check=True)
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        with subprocess.Popen([tools / "wayback", "-b", "127.0.0.1", "-p", str(port)], cwd=tmp_path) as server:
            try:
                while server.poll() is None and not listens(port):
                    time.sleep(0.1)
                yield f"http://127.0.0.1:{port}/mob/"
            finally:
                server.terminate()

    return replay


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def shown(tab, collection, url):
    """The page alone, in a frame that fills the window as pywb's own would."""
    tab.route("**/frame", lambda route: route.fulfill(content_type="text/html", body=FRAME % f"{collection}mp_/{url}"))
    tab.goto(f"{collection}frame", wait_until="networkidle")
    return tab.screenshot()


FRAME = '<body style="margin:0"><iframe src="%s" scrolling=no style="border:0;width:1366px;height:768px;display:block">'


def test_a_live_page_looks_the_same(site, capture, pixels, pywb, tab):
    site.picture("/año 1.png", "red")
    site.picture("/back.png", "green")
    site.add("/style.css", "h1 {background: url(back.png)}", "text/css")
    site.add("/data", '"From a request"', "application/json")
    site.page("<p>Framed", "/frame.html")
    site.page(
        """<link rel=stylesheet href=style.css><h1>Title</h1><img loading=lazy src="año 1.png"><p id=out></p>
        <div id=host></div><iframe src=frame.html></iframe><script>
        fetch("data", {method: "POST"}).then((answer) => answer.json()).then((text) => out.append(text, Math.random()));
        host.attachShadow({mode: "open"}).innerHTML = "<b>Shadow</b><img src=back.png>";</script>""",
        "/pá gina",
    )
    snapshot = capture(site.url("/pá gina"))
    site.close()
    with pywb(snapshot.warc) as collection:
        assert (pixels(shown(tab, collection, snapshot.url)) == pixels(snapshot.screenshot)).all()


def test_a_real_mhtml_page_looks_the_same(shared_data, capture, pixels, pywb, tab):
    snapshot = capture(shared_data / "segmentation" / "abcnews-go-com" / "page.mhtml")
    with pywb(snapshot.warc) as collection:
        replayed = pixels(shown(tab, collection, snapshot.url))
    assert (replayed != pixels(snapshot.screenshot)[:768]).any(axis=2).mean() < 0.01
