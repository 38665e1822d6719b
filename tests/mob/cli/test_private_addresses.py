"""Each source of a command is guarded by itself. The commands run in this process, whose resolver is replaced."""

import json

import pytest
from click.testing import CliRunner

from mob.cli import main
from tests.support.data import ROOT

pytestmark = pytest.mark.browser

ACQUIRE = ("acquire", ROOT / "examples/ontologies/book.yaml", "--delay", "0")
FLAG = "--allow-private-addresses"


def run(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


@pytest.fixture
def sources(site, inner_site, public_host):
    """A private one and a public one, each with a picture at a private address."""
    for name in ("private", "public"):
        site.page(f"<h1>Tides</h1><img src={inner_site.picture(f'/{name}.png', 'red')}>", f"/{name}")
    return site.url("/private"), site.url("/public", public_host)


@pytest.mark.parametrize(
    "words", [("capture", "--out", "out"), ("segment", "--algorithm", "vips"), ("diff",), (*ACQUIRE, "--render")]
)
@pytest.mark.sweep
def test_a_private_source_opens_no_door_for_the_next(words, sources, inner_site, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = run(*words, *sources)
    assert (done.exit_code, set(inner_site.requests)) == (0, {"/private.png"}), done.stderr
    (note,) = [line for line in done.stderr.splitlines() if FLAG in line]
    assert sources[1] in note
    assert FLAG not in run(*words, *sources, FLAG).stderr
    assert "/public.png" in inner_site.requests


def test_acquisition_follows_no_public_source_to_the_host_of_a_private_one(site, inner_site, public_host):
    site.redirect("/moved", inner_site.page("<h1>Secret</h1>", "/secret"))
    done = run(*ACQUIRE, inner_site.page("<h1>Tides</h1>"), site.url("/moved", public_host))
    assert (done.exit_code, FLAG in done.stderr, "/secret" in inner_site.requests) == (2, True, False)
    assert json.loads(done.stdout)["url"] == inner_site.url()


def test_a_walk_reaches_private_addresses_only_from_one(site, inner_site, public_host, tmp_path):
    (ontology := tmp_path / "price.yaml").write_text("pieces: {price: {type: number, cues: price}}")
    site.redirect("/moved", inner_site.page("<p>Price: 42"))
    walk = ("acquire", ontology, "--delay", "0", "--allow-host", "127.0.0.1", "--start")
    refused = run(*walk, site.url("/moved", public_host))
    assert (refused.exit_code, FLAG in refused.stderr, inner_site.connections) == (2, True, 0)
    assert json.loads(run(*walk, site.url("/moved")).stdout)["data"] == {"price": "42"}
