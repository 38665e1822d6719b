import pytest

from pageseg.formats import folder
from tests.support.data import ROOT

pytestmark = pytest.mark.browser


def test_boxes_paths_attributes_and_styles(site, capture):
    snapshot = capture(
        site.page("""<p hidden>Gone</p><p style="visibility:hidden;margin:0;height:20px">Unseen</p>
        <div id=card class="a b" style="height:50px;width:100px;overflow:hidden;border-top:2px solid;background:red">
          <a href="../x y" style="display:block;height:200px"> Two
          words </a><b>Cut off</b><i style="position:absolute;top:300px">Escaped</i></div>
        <form><input name=firstChild><input name=nodeName><input name=prefix><input name=matches></form>
        <details><summary>More</summary>Folded</details>"""),
        layout_only=True,
    )
    nodes = {node.xpath.removeprefix("/HTML/BODY[1]"): node for node in snapshot.layout.nodes}
    card, link = nodes["/DIV[1]"], nodes["/DIV[1]/A[1]"]
    assert [node.text for node in nodes.values() if node.is_text] == ["Two words", "Escaped", "More"]
    assert (card.x, card.y, card.width, card.height, link.height) == (0, 20, 100, 52, 50)
    assert (card.attributes, link.attributes) == ({"id": "card", "class": "a b"}, {"href": site.url("/x%20y")})
    assert (card.style["background-color"], card.style["border-top-width"]) == ("rgb(255, 0, 0)", "2px")
    assert snapshot.layout.nodes[link.parent] is card
    assert "/FORM[1]/INPUT[4]" in nodes
    assert (snapshot.screenshot, snapshot.warc) == (None, None)


def test_deep_nesting(site, capture):
    snapshot = capture(
        site.page("""<script>let at = document.body;
        for (let i = 0; i < 2000; i++) at = at.appendChild(document.createElement("div"));
        at.append("Bottom \\ud800")</script>"""),
        layout_only=True,
    )
    assert snapshot.layout.nodes[-1].xpath.count("/DIV[1]") == 2000
    assert snapshot.layout.nodes[-1].text == "Bottom \ufffd"


def test_the_html_holds_what_scripts_made_and_no_form_value(site, capture):
    snapshot = capture(
        site.page("""<input value=typed1><input type=hidden value=typed2><textarea>typed3</textarea>
        <input type=submit value=Send><p id=out onclick="run()"></p><style id=rules></style>
        <script>out.append("a < " + "b"); rules.sheet.insertRule("p {color: red}")</script>"""),
        layout_only=True,
    )
    for kept in ('value="Send"', "a &lt; b", "p { color: red; }"):
        assert kept in snapshot.html
    for dropped in ("typed", "<script", "onclick"):
        assert dropped not in snapshot.html


def test_modules_hand_back_live_nodes_and_skip_an_overlay(site, tab):
    for module in (ROOT / "static" / "capture").iterdir():
        site.add(f"/{module.name}", module.read_bytes(), "text/javascript")
    tab.goto(site.page("<div data-mob-overlay>Overlay</div><div id=kept style='margin-top:2000px'>Text</div>"))
    found = tab.evaluate("""async () => {
        scrollTo(0, 500);
        const { layout, domNodes } = (await import("/layout-reader.js")).readLayout();
        const { xpath, y } = layout.nodes[1];
        return [domNodes.map((node) => node.id ?? node.data), xpath, y - kept.offsetTop];
    }""")
    assert found == [["", "kept", "Text"], "/HTML/BODY[1]/DIV[1]", 0]


def test_agrees_with_the_boxes_of_a_real_page(shared_data, capture):
    page = shared_data / "segmentation" / "www-senate-gov"
    read, stored = capture(page / "page.mhtml", layout_only=True).layout, folder.read(page).layout
    assert [node.xpath for node in read.nodes] == [node.xpath for node in stored.nodes]
    assert (read.edges == stored.edges).all()
    assert (read.characters == stored.characters).all()
