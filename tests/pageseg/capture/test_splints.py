"""Nestings that only a script can make stay whole in the HTML, for every reader."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pageseg.capture.in_page import script
from pageseg.dom.document import Document, children_of
from pageseg.dom.parser import SPLINT, parse_html
from pageseg.geometry import Block
from pageseg.uses.block_hide import hide
from pageseg.uses.document import PageDocument

pytestmark = pytest.mark.browser

TAGS = "p div span b a button nobr form h1 h2 ul li dl dd dt section object table caption thead tbody tr td th"
TREES = st.recursive(
    st.sampled_from([["hr"], ["input"], ["form"], ["td"], ["i", "text"]]),
    lambda inner: st.builds(
        lambda tag, text, children: [tag, *text, *children],
        st.sampled_from(TAGS.split()),
        st.sampled_from([[], [" "], ["text"]]),
        st.lists(inner, min_size=1, max_size=3),
    ),
    max_leaves=12,
)
BUILD = """const build = (item) => {
  if (typeof item === "string") return item;
  const [tag, className = ""] = item[0].split(".");
  const element = Object.assign(document.createElement(tag), {className});
  element.append(...item.slice(1).map(build));
  return element;
};"""
THERE_AND_BACK = f"""(trees) => {{{script("dom-serializer")}{BUILD}
  const read = (node) => node.nodeValue ?? [node.localName, ...[...node.childNodes].map(read)];
  document.body.replaceChildren(...trees.map(build));
  const html = serializeDom();
  document.body.replaceWith(new DOMParser().parseFromString(html, "text/html").body);
  removeSplints();
  return [html, read(document.body)];
}}"""
SHOP = f"""<style>p {{color: red}} p > div, a > a, form > form {{height: 40px; background: green}}
tr > div {{color: blue}}</style><body><script>{BUILD} document.body.append(...[
  ["p", "Before ", ["div", "In a paragraph", ["iframe"]], " after"], ["p.ad", "Buy now"], ["div", "Own"],
  ["a", "Card ", ["a", "Seller"]], ["form", ["form", "Inner"], "Outer"], ["div", ["tr", ["td", "Virtual row"]]],
  ["table", ["tr", ["td", "Cell"], ["div", "Stray"]], ["tr", ["td", "Next"]]], ["p", "The end"],
].map(build)); document.querySelector("iframe").srcdoc = "<body style=background:navy>"</script>"""


@pytest.fixture(scope="module")
def there_and_back(browser):
    with browser.new_page() as page:
        page.set_content("<!doctype html><body>")
        yield lambda trees: page.evaluate(THERE_AND_BACK, trees)


def as_lists(node):
    return node.text_content if node.is_text_node else [node.tag, *map(as_lists, children_of(node))]


@settings(max_examples=300)
@given(st.lists(TREES, max_size=3))
@example([["form", ["div", ["form", ["form"], "middle"], ["form"]], "outer"], ["form", ["form"]], ["form"]])
@example([["form", ["table", ["form"], ["tr", ["form", ["td"]]]], "outer"], ["hr"]])
@example([["p", ["td", ["p"]], ["span", ["table"]]], ["li", ["div", ["li"]]], ["h1", ["h2"]]])
def test_any_tree_is_read_back_as_it_was(there_and_back, trees):
    html, in_chromium = there_and_back(trees)
    assert in_chromium == ["body", *trees]
    assert as_lists(parse_html(html).body) == ["body", *trees]
    assert as_lists(parse_html(Document(html).html()).body) == ["body", *trees]


def test_what_html_can_hold_gets_no_splint(there_and_back):
    cell = ["td", ["a", ["p", ["button", ["div"]]]], ["ul", ["li", ["ul", ["li"]]]]]
    table = ["table", ["form"], ["style"], ["colgroup", ["col"]], " ", ["tbody", ["tr", cell]]]
    assert SPLINT not in there_and_back([["a", table], ["form", ["h1", ["span", ["h2"]]]], ["form"]])[0]


def test_a_mark_on_another_element_makes_no_splint(site, capture):
    snapshot = capture(site.page(f"<html {SPLINT}><body {SPLINT}><p {SPLINT}>Kept"))
    assert [node.xpath for node in snapshot.layout.nodes if node.text] == ["/HTML/BODY[1]/P[1]/text()[1]"]
    assert as_lists(parse_html(snapshot.html).body) == ["body", ["p", "Kept"]]
    assert PageDocument(snapshot).nodes[-1].text_content == "Kept"


def test_the_replay_has_the_same_layout_and_picture(site, capture, replay, pixels):
    snapshot = capture(site.page(SHOP))
    replayed = replay(snapshot)
    assert replayed.layout.nodes == snapshot.layout.nodes
    assert (pixels(replayed.screenshot) == pixels(snapshot.screenshot)).all()
    assert snapshot.notes == replayed.notes == ()


def test_the_layouts_paths_lead_to_their_own_nodes(site, capture, texts, tmp_path):
    snapshot = capture(site.page(SHOP))
    nodes = snapshot.layout.nodes
    found = [own for node, own in zip(nodes, PageDocument(snapshot).nodes, strict=True) if node.is_text]
    assert [node.text_content.strip() for node in found] == texts(snapshot)

    ad = next(Block(n.x, n.y, n.width, n.height, "ad") for n in nodes if n.attributes.get("class") == "ad")
    (file := tmp_path / "hidden.html").write_text(hide(snapshot, [ad], ["ad"]).html)
    assert texts(capture(file)) == [text for text in texts(snapshot) if text != "Buy now"]
