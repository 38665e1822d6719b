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


def test_no_new_element_goes_around_one_that_may_not_lie_in_it(render):
    page = render(
        "<!doctype html><div id=bar><p>Logo</p><nav>Home</nav></div><div id=all><main>Story</main><p>More</p></div>"
        "<div id=end><p>Small print</p><nav>Terms</nav></div>"
    )
    blocks = [around(page, "nav", "bar"), around(page, "article", "all"), around(page, "footer", "end")]
    html = migrate(page, blocks).html
    assert [node.tag for node in LexborHTMLParser(html).css("body > *")] == ["div", "div", "footer"]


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


SHOP = """<!DOCTYPE html><style>body { margin: 0 } h2, p, ul { margin: 0 } #grid { display: flex }
#red, #blue { width: 300px; height: 100px }</style>
<div id="logo">Kettles</div><div id="menu"><a href="/a">Home</a></div>
<h2 id="title">Our story</h2>Since 1901<p id="first">We boil.</p><p id="last">We pour.</p>
<div id="shelf"><div id="filter"><a href="/b">Cheap</a></div>
<div id="grid"><div id="red">Red <b>kettle</b></div><a id="blue" href="/c">Blue pot</a></div></div>
<div id="end"><a id="links" href="/d">Terms</a></div>"""
EVERY_TEXT = ["Kettles", "Home", "Our story", "Since 1901", "We boil.", "We pour.", "Cheap", "Red", "kettle"]
EVERY_TEXT += ["Blue pot", "Terms"]


@pytest.fixture(scope="module")
def shop(render):
    return render(SHOP)


def around(page, label, *ids):
    nodes = [node for node in page.layout.nodes if node.attributes.get("id") in ids]
    left, top = min(node.x for node in nodes), min(node.y for node in nodes)
    return Block.from_edges(left, top, max(node.right for node in nodes), max(node.bottom for node in nodes), label)


def lost(page, blocks, *labels, **options):
    html = hide(page, [around(page, *each) for each in blocks], labels, **options).html
    left = LexborHTMLParser(html).body.text(separator="|", strip=True).split("|")
    return [text for text in EVERY_TEXT if text not in left]


def test_a_label_that_is_there_means_itself_and_any_other_name_its_synonyms(shop):
    blocks = [("Menu", "menu"), ("LinkList", "end")]
    assert lost(shop, blocks, "Menu") == lost(shop, blocks, "menu") == ["Home"]
    assert lost(shop, blocks, "nav") == ["Home", "Terms"]
    assert lost(shop, blocks[1:], "Menu", known=["Menu"]) == []


def test_a_label_is_found_at_every_level_and_a_menu_takes_no_products(shop):
    cards = [("item", "red"), ("item", "blue")]
    blocks = [("header", "logo", "menu"), ("nav", "menu"), ("nav", "shelf"), *cards]
    assert lost(shop, blocks, "nav") == ["Home", "Cheap"]
    assert lost(shop, blocks, "header") == ["Kettles", "Home"]
    assert lost(shop, blocks, "item") == ["Red", "kettle", "Blue pot"]
    assert lost(shop, [("section", "shelf"), *cards], "section") == ["Cheap", "Red", "kettle", "Blue pot"]


def test_content_beside_a_block_or_under_it_stays(render):
    page = render(
        SHOP + '<div id="over" style="position: absolute; top: 0; width: 100%; height: 60px">Buy</div>'
        "<style>#shelf { height: 30px } #filter { height: 30px }</style>"
    )
    assert lost(page, [("article", "logo", "last"), ("ad", "over")], "ad") == []
    assert "Buy" not in hide(page, [around(page, "article", "logo", "last"), around(page, "ad", "over")], ["ad"]).html
    # The shelf's box ends above its cards.
    crowded = render(SHOP.replace("Cheap", "Cheap" + "<i>!</i>" * 9) + "<style>#shelf { height: 18px }</style>")
    assert lost(crowded, [("aside", "shelf"), ("item", "red"), ("item", "blue")], "aside") == ["Cheap"]


def test_a_blank_keeps_the_place_of_a_run_of_siblings(shop, render):
    before, after = texts(shop), texts(render(hide(shop, [around(shop, "ad", "title", "last")], ["ad"], True).html))
    assert after == {text: y for text, y in before.items() if text not in EVERY_TEXT[2:6]}


def test_runs_of_siblings_and_items_get_their_elements_inside_one_another(shop, render):
    blocks = [("header", "logo", "menu"), ("nav", "menu"), ("article", "title", "shelf"), ("section", "title", "last")]
    blocks += [("article", "first"), ("section", "grid"), ("item", "red"), ("item", "blue")]
    html = migrate(shop, [around(shop, *each) for each in blocks]).html
    made = [(node.parent.tag, node.tag, node.text()[:4]) for node in LexborHTMLParser(html).css("[data-was]")]
    assert made == [
        ("body", "header", "Kett"),
        ("header", "nav", "Home"),
        ("body", "main", "Our "),
        ("main", "section", "Our "),
        ("div", "section", "Red "),
        ("section", "article", "Red "),
        ("section", "article", "Blue"),
    ]
    assert render(html).screenshot == shop.screenshot
