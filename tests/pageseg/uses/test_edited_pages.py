"""HTML5 migration and content blocking, checked by rendering their results."""

from functools import partial

import pytest
from selectolax.lexbor import LexborHTMLParser

from pageseg.capture.origins import of_html
from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.snapshot import Snapshot
from pageseg.sources import Browser, CaptureOptions
from pageseg.uses.block_hide import check_labels, hide
from pageseg.uses.html5 import migrate
from pageseg.uses.render_compare import renders_alike

pytestmark = pytest.mark.browser

STRICT = '<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01//EN" "http://www.w3.org/TR/html4/strict.dtd">'
DIVISIONS = f"""{STRICT}<title>Old</title>
<style>
  body > div {{ padding: 12px; border: 2px solid navy }} div#top {{ background: gold }}
  div:nth-of-type(2) p {{ color: red }} div + div {{ margin-top: 9px }} footer {{ display: none }}
</style>
<div id="top" align="center"><h1>The Ledger</h1></div>
<div id="text"><h1>Ferry</h1><p>The new boat charges at the quay.</p><pre>\n\nTimes</pre></div>
<div id="offer">Buy boots</div>
<div id="end">Generated for a test</div>"""
TABLE = """<title>Older</title><table width="100%"><tr>
<td id="top" width="200"><a href="/a">News</a><br><a href="/b">Sport</a></td>
<td id="text"><font size="5">Ferry</font><p>The new boat charges at the quay.</p></td></tr></table>"""
LABELS = {"top": "header", "text": "article", "offer": "ad", "end": "footer"}


@pytest.fixture(scope="module")
def chromium():
    with Browser() as browser:
        yield browser


@pytest.fixture(scope="module")
def render(chromium):
    return lambda html: chromium.capture(of_html(html, "page.html"), CaptureOptions(guard=None))


@pytest.fixture(scope="module")
def divisions(render):
    return render(DIVISIONS)


def blocks_of(page):
    named = ((node, LABELS.get(node.attributes.get("id"))) for node in page.layout.nodes)
    return [Block(node.x, node.y, node.width, node.height, label) for node, label in named if label]


def texts(page):
    return {node.text: node.y for node in page.layout.nodes if node.text}


def test_divisions_take_new_tags_and_look_the_same(divisions, render):
    html = migrate(divisions, blocks_of(divisions)).html
    assert [node.tag for node in LexborHTMLParser(html).css("body > *")] == ["header", "main", "aside", "footer"]
    assert html.startswith("<!DOCTYPE html>")
    assert render(html).screenshot == divisions.screenshot


def test_table_cells_get_new_elements_and_look_the_same(render, chromium):
    before = render(TABLE)
    html = migrate(before, blocks_of(before), partial(renders_alike, chromium, before.width)).html
    assert [node.tag for node in LexborHTMLParser(html).css("td > *")] == ["header", "main"]
    assert render(html).screenshot == before.screenshot


@pytest.mark.parametrize("blank", [False, True])
def test_hidden_blocks_leave_the_file_and_blanks_keep_their_place(divisions, render, blank):
    html = hide(divisions, blocks_of(divisions), ["Advert"], blank).html
    before, after = texts(divisions), texts(render(html))
    assert "Buy boots" not in html
    assert before.keys() - after.keys() == {"Buy boots"}
    assert (after["Generated for a test"] == before["Generated for a test"]) == blank


def test_a_frameset_and_a_capture_without_html_are_refused(render):
    with pytest.raises(InputError, match="frameset"):
        migrate(render('<frameset cols="50%,50%"><frame src="about:blank"><frame src="about:blank"></frameset>'), [])
    with pytest.raises(InputError, match="lacks its HTML"):
        hide(Snapshot(10, 10), [], ["ad"])


def test_a_mistyped_label_is_refused():
    check_labels(["Menu", "RECIPE"], ["recipe"])
    with pytest.raises(InputError, match='no label "add"'):
        check_labels(["add"], [])
