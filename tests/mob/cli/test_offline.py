"""Every command that renders takes `--offline`, and then asks the network for nothing. Online, it is guarded."""

import json

import click
import pytest

from mob.cli import main
from pageseg.formats import webis
from pageseg.geometry import Block
from tests.support.data import ROOT

BOOK = ROOT / "examples/ontologies/book.yaml"
LINES = {
    "acquire": (BOOK, "{page}", "--render"),
    "add": ("{page}",),
    "capture": ("{page}", "--out", "{out}"),
    "diff": ("{page}", "{page}"),
    "hide": ("{page}", "--label", "nav"),
    "html5": ("{page}",),
    "import": ("{data_set}",),
    "importance": ("{page}",),
    "segment": ("{page}",),
    "train": ("{data_set}", "--out", "{out}"),
}


@pytest.fixture
def inputs(site, tmp_path):
    html = (
        f'<!doctype html><link rel=stylesheet href="{site.url("/look.css")}"><body style="margin: 0">'
        '<header style="height: 200px">The harbour</header>'
        f'<main style="height: 500px">Tides of the week<img src="{site.url("/i.png")}"></main>'
    )
    (tmp_path / "page.html").write_text(html)
    for name in ("one", "two"):
        (page := tmp_path / "pages" / name).mkdir(parents=True)
        (page / "page.mhtml").write_text(
            'Content-Type: multipart/related; boundary="B"\n\n'
            f"--B\nContent-Type: text/html\nContent-Location: {site.url(f'/{name}')}\n\n{html}\n--B--\n"
        )
        truth = webis.WebisPage(name, 1366, 768, {"coarse": (Block(0, 0, 1366, 200), Block(0, 200, 1366, 500))})
        (page / "ground-truth.json").write_text(json.dumps(webis.to_json(truth)))
    return {"page": tmp_path / "page.html", "data_set": tmp_path / "pages", "out": tmp_path / "out"}


def test_the_commands_that_take_a_source_are_all_walked():
    commands = {name: main.get_command(None, name) for name in main.list_commands(click.Context(main))}
    flagged = {name for name, command in commands.items() if any("--offline" in each.opts for each in command.params)}
    assert flagged == set(LINES)


@pytest.mark.browser
@pytest.mark.parametrize("name", LINES)
@pytest.mark.sweep
def test_offline_the_site_hears_nothing(mob, site, inputs, name):
    done = mob(name, *(str(word).format(**inputs) for word in LINES[name]), "--offline")
    assert (done.returncode, site.connections) == (0, 0), done.stderr
    # Online, the guard would have kept the page from loopback too, and said so.
    assert "private addresses" not in done.stderr


@pytest.mark.browser
@pytest.mark.parametrize("name", LINES)
@pytest.mark.sweep
def test_a_saved_page_reaches_no_private_address_and_is_told_the_remedy(mob, site, inputs, name):
    done = mob(name, *(str(word).format(**inputs) for word in LINES[name]))
    assert (done.returncode, site.connections) == (0, 0), done.stderr
    is_always_offline = name in ("acquire", "import", "train")
    assert is_always_offline or "127.0.0.1. If you trust the page, give --allow-private-addresses" in done.stderr


def test_offline_and_private_addresses_contradict_each_other(mob, inputs):
    done = mob("segment", inputs["page"], "--offline", "--allow-private-addresses")
    assert (done.returncode, "Ask for only one" in done.stderr) == (2, True)


@pytest.mark.browser
def test_on_request_the_same_page_asks_the_site(mob, site, inputs):
    assert mob("segment", inputs["page"], "--algorithm", "vips", "--allow-private-addresses").returncode == 0
    assert "/look.css" in site.requests


@pytest.mark.parametrize(
    "words", [("segment",), ("add",), ("template", "strip"), ("acquire", BOOK), ("acquire", BOOK, "--start")]
)
def test_offline_an_address_is_refused(mob, site, words):
    done = mob(*words, site.page("<p>Here"), "--offline")
    assert (done.returncode, "offline" in done.stderr, site.connections) == (2, True, 0)
