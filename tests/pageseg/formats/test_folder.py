import pytest

from pageseg.errors import InputError
from pageseg.formats import folder, webis_nodes
from pageseg.limits import Limits
from pageseg.snapshot import Snapshot

NODES = "left,bottom,right,top,xpath\n0,50,80,0,/HTML/BODY[1]\n5,20,30,10,/HTML/BODY[1]/P[1]/text()[1]\n"


def test_a_written_folder_reads_the_same(page, tmp_path):
    for snapshot in (page.snapshot, Snapshot(10, 20, "https://example.org/", "Bare")):
        folder.write_capture(snapshot, tmp_path)
        assert folder.read(tmp_path) == snapshot


def test_without_layout_json_the_tables_give_boxes_and_text(page, tmp_path):
    folder.write_capture(page.snapshot, tmp_path)
    (tmp_path / "layout.json").unlink()
    layout = folder.read(tmp_path).layout
    assert (layout.width, layout.height) == (200, 300)
    assert [(n.x, n.bottom, n.tag, n.parent, n.text) for n in layout.nodes] == [
        (n.x, n.bottom, n.tag, n.parent, n.text) for n in page.snapshot.layout.nodes
    ]


def test_a_folder_without_a_page_or_with_a_false_screenshot_is_refused(tmp_path):
    with pytest.raises(InputError, match="holds no page"):
        folder.read(tmp_path)
    (tmp_path / "screenshot.png").write_text("text")
    with pytest.raises(InputError, match="not a PNG"):
        folder.read(tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        NODES.replace(",", ";").replace("\n", "\r\n"),
        "\ufeffMy nodes\n\n" + NODES.replace("left", " Left ") + ",,,,\n",
        "\n".join(NODES.splitlines()[index] for index in (0, 2, 1)),
        NODES.replace(",50,", ",50.0,"),
    ],
)
def test_nodes_as_spreadsheets_save_them(text):
    assert webis_nodes.read(text.encode(), None, 80, 50) == webis_nodes.read(NODES.encode(), None, 80, 50)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [(",20,", ",nan,", "line 3: bottom"), (",20,", ",2,", "line 3: the box"), (",20,", ",", "line 3 has 4 cells")],
)
def test_a_bad_node_is_named_by_its_line(old, new, message):
    with pytest.raises(InputError, match=message):
        webis_nodes.read(NODES.replace(old, new).encode(), None, 80, 50)


def test_a_point_that_may_mark_thousands_is_not_guessed_at():
    with pytest.raises(InputError, match=r"line 2: the point in 1\.366"):
        webis_nodes.read(NODES.replace(",", ";").replace("80", "1.366").encode(), None, 80, 50)


def test_too_many_nodes_are_refused():
    with pytest.raises(InputError, match="over 1 nodes"):
        webis_nodes.read(NODES.encode(), None, 80, 50, Limits(nodes=1))
