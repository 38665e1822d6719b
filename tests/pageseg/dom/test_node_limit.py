import gzip
import subprocess
import sys

import pytest

from pageseg.dom.node_limit import TooManyNodes, cut_to_limit
from pageseg.dom.parser import parse_html
from pageseg.errors import InputError
from pageseg.limits import Limits
from pageseg.mining.outline import outline_of_html

MEASURED = """
import atexit, re, sys
def report():
    peak = re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]
    print(int(peak) // 1024, file=sys.stderr)
atexit.register(report)
from mob.cli import main
main()
"""
TOO_LARGE = {
    "9 MB": lambda: "<p>a</p>" * 1_125_000,
    "90 MB": lambda: "<p>a</p>" * 11_250_000,
    "end tags": lambda: "<p>" + "a</p>" * 2_000_000,
    "reopened": lambda: "<p>" + "".join(f"<b id={n}>" for n in range(1000)) + "<p>x" * 8000,
    "comments": lambda: "<p>" + "a<!---->" * 2_000_000,
    "attributes": lambda: f"<p {' '.join(f'a{n}' for n in range(100))}>" * 100_000,
    "one tag": lambda: f"<p {' '.join(f'a{n}' for n in range(200_000))}>",
    "frame": lambda: f'<iframe srcdoc="{"<p>a</p>" * 1_000_000}"></iframe>',
}


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
@pytest.mark.parametrize("markup", TOO_LARGE.values(), ids=TOO_LARGE)
@pytest.mark.sweep
def test_a_page_past_the_limit_is_refused_cheaply(markup, tmp_path):
    (file := tmp_path / "page.html.gz").write_bytes(gzip.compress(markup().encode(), 1))
    done = subprocess.run([sys.executable, "-c", MEASURED, "template", "strip", file], capture_output=True, text=True)
    *said, mebibytes = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (2, "")
    assert "raise MOB_MAX_NODES" in said[0]
    assert int(mebibytes) < 500


@pytest.mark.parametrize(
    ("html", "elements"),
    [
        ("<p>a</p>" * 50, 53),
        ("<table><td>a</table>" * 10, 43),
        ("<template><template>" + "<br>" * 50, 55),
        ("<iframe srcdoc='<p>a<p>b'></iframe>" * 10, 63),
        ("<script>" + "<p>" * 20_000 + "</script><!--" + "<p>" * 500 + "-->a < b<p title='" + "><p" * 500 + "'>", 5),
    ],
    ids=["plain", "implied", "templates", "frames", "no elements"],
)
def test_the_limit_is_exact(monkeypatch, html, elements):
    monkeypatch.setenv("MOB_MAX_NODES", str(elements))
    assert parse_html(html).body
    monkeypatch.setenv("MOB_MAX_NODES", str(elements - 1))
    with pytest.raises(TooManyNodes, match=f"over {elements - 1} elements"):
        parse_html(html)


@pytest.mark.parametrize("value", ["many", "0", "-5", "2e5"])
def test_a_bad_limit_is_named(monkeypatch, value):
    monkeypatch.setenv("MOB_MAX_NODES", value)
    with pytest.raises(InputError, match=f"MOB_MAX_NODES is '{value}'"):
        Limits()


def test_a_cut_within_a_frame_keeps_its_start(monkeypatch):
    monkeypatch.setenv("MOB_MAX_NODES", "100")
    framed = "".join(f"&lt;p&gt;{n}&lt;/p&gt;" for n in range(500))
    html, [note] = cut_to_limit(f'<html><head></head><body><iframe srcdoc="{framed}"></iframe></body></html>', 100)
    assert [chunk.text for chunk in outline_of_html(html).chunks] == [str(n) for n in range(86)]
    assert "MOB_MAX_NODES" in note


def test_a_listing_of_markup_is_not_cut():
    html = "<pre>" + "&lt;p&gt;" * 500 + "</pre>"
    assert cut_to_limit(html, 100) == (html, [])
