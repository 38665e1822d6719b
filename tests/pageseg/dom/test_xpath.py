import pytest

from pageseg.dom.document import Document
from pageseg.dom.xpath import NodeFinder
from pageseg.geometry import Block
from pageseg.layout import Layout, Node
from pageseg.snapshot import Snapshot
from pageseg.uses.block_hide import hide

PAGE = (
    '<p>One<!-- -->Two</p><x-card><template shadowrootmode="open"><p>Kept</p><div>Shadowed<slot></slot></div>'
    '</template><b>Slotted</b></x-card><iframe srcdoc="<p>Stays</p><p>Written</p>"></iframe>'
    '<iframe src="/a" data-mob-document="<p>Loaded</p>"></iframe><iframe src="/b"></iframe>'
)
BODY = "/HTML/BODY[1]"
SHADOW = f"{BODY}/X-CARD[1]/#shadow-root"


@pytest.mark.parametrize(
    ("xpath", "text"),
    [
        (f"{BODY}/P[1]/text()[2]", "Two"),
        ("/html[1]/body/p", "OneTwo"),
        (f"{SHADOW}/DIV[1]", "Shadowed"),
        (f"{BODY}/X-CARD[1]/B[1]", "Slotted"),
        (f"{BODY}/IFRAME[1]{BODY}/P[2]", "Written"),
        (f"{BODY}/IFRAME[2]{BODY}/P[1]", "Loaded"),
        (f"{BODY}/IFRAME[3]{BODY}", None),
        (f"{BODY}/X-CARD[1]/TEMPLATE[1]", None),
        (f"{BODY}/P[0]", None),
        ("/SVG/BODY[1]", None),
        ("", None),
    ],
)
def test_a_path_leads_to_its_node(xpath, text):
    found = NodeFinder(Document(PAGE)).find(xpath)
    assert (found and found.text()) == text


def test_a_block_is_hidden_within_a_shadow_root_and_a_frame():
    def box(y, height, xpath, parent):
        return Node(0, y, 100, height, xpath.rpartition("/")[2].partition("[")[0], xpath, parent)

    nodes = (
        box(0, 400, BODY, -1),
        box(0, 200, f"{BODY}/X-CARD[1]", 0),
        box(0, 100, f"{SHADOW}/P[1]", 1),
        box(100, 100, f"{SHADOW}/DIV[1]", 1),
        box(100, 100, f"{BODY}/X-CARD[1]/B[1]", 3),
        box(200, 200, f"{BODY}/IFRAME[1]", 0),
        box(300, 100, f"{BODY}/IFRAME[1]{BODY}/P[2]", 5),
    )
    snapshot = Snapshot(100, 400, layout=Layout(100, 400, nodes), html=PAGE)
    html = hide(snapshot, [Block(0, 100, 100, 100, "ad"), Block(0, 300, 100, 100, "ad")], ["ad"]).html
    words = ("Kept", "Stays", "Shadowed", "Slotted", "Written", "data-mob-document")
    assert [word for word in words if word in html] == ["Kept", "Stays"]
