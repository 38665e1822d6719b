import csv
import io
import itertools
import json
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from PIL import Image, ImageColor
from selectolax.lexbor import LexborHTMLParser

from pageseg import nesting
from pageseg.formats.captions import caption_offsets
from pageseg.formats.data_set_read import read_items
from pageseg.formats.data_set_write import write_data_set
from pageseg.formats.exports import FORMATS, export
from pageseg.formats.records import DataSet, Notice, PageRecord, SegmentationRecord
from pageseg.geometry import Block
from pageseg.layout import TEXT, Layout, Node
from pageseg.snapshot import Snapshot
from tests.support.shapes import trees

CARD, GRID, HEADER = Block(0, 60, 150, 80, "item"), Block(0, 60, 200, 200, "section"), Block(0, 0, 200, 50, "header")
WORK = SegmentationRecord("manual", "ana", (CARD, HEADER, GRID), 8)
READABLE = ("json", "webis", "coco", "csv", "original-mob", "vprima", "label-studio", "label-studio-min")
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def tree(page):
    return replace(page, segmentations=(WORK,), nested_blocks=True)


def read_all(path):
    items = list(read_items(path))
    notes = [each.message for each in items if isinstance(each, Notice) and "Pictures" not in each.message]
    return [each for each in items if isinstance(each, PageRecord)], notes


@settings(max_examples=10)
@given(trees())
def test_every_format_gives_the_tree_back(tmp_path_factory, pairs):
    blocks = tuple(block for block, _ in pairs)
    expected = [nesting.TOP if parent is None else blocks.index(parent) for _, parent in pairs]
    work = tuple(SegmentationRecord("manual", name, blocks) for name in ("ana", "bo"))
    page = PageRecord("p", Snapshot(333, 777), work, nested_blocks=True)
    for name in READABLE:
        path = tmp_path_factory.mktemp("tree") / "out"
        write_data_set(DataSet("set", [page]), name, path)
        pages, notes = read_all(path)
        assert (tuple(each for found in pages for each in found.segmentations), notes) == (work, []), name
        assert all(found.nested_blocks for found in pages), name
        stated = pages[-1].segmentations[-1].stated_parents or [None] * len(blocks)
        assert [nesting.TOP if parent is None else parent for parent in stated] == expected, name


def test_formats_with_no_hierarchy_name_each_parent(tree):
    def parents(blocks):
        return [block["parent"] for block in blocks]

    seg = json.loads(export(tree, WORK, "json"))["seg"]["blocks"]
    assert (parents(seg["block"]), seg["meta"]["areablock"]) == (["MobBlockId2", None, None], 50_000)
    assert parents(json.loads(export(tree, WORK, "webis"))["mob"]["details"]["ana"]["blocks"]) == [2, -1, -1]
    assert parents(json.loads(export(tree, WORK, "coco"))["annotations"]) == [3, None, None]
    assert parents(csv.DictReader(io.StringIO(export(tree, WORK, "csv").decode()))) == ["3", "", ""]
    assert parents(json.loads(Image.open(io.BytesIO(export(tree, WORK, "png"))).text["mob"])["blocks"]) == [2, -1, -1]
    drawn = LexborHTMLParser(export(replace(tree, snapshot=replace(tree.snapshot, warc=None)), WORK, "html"))
    assert [(each.id, each.attributes["data-mobparent"] or "") for each in drawn.css(".MobBlock")] == [
        ("MobBlockId1", ""),
        ("MobBlockId2", ""),
        ("MobBlockId0", "MobBlockId2"),
    ]


def test_xml_formats_nest(tree):
    document = ElementTree.fromstring(export(tree, WORK, "vprima"))
    assert [each.get("Label") for each in document.findall("Document/Block")] == ["header", "section"]
    assert [each.get("Label") for each in document.findall("Document/Block/Block")] == ["item"]
    picture = ElementTree.fromstring(export(tree, WORK, "svg"))
    assert [each.get("data-label") for each in picture.findall(f"{SVG}g/{SVG}g")] == ["item"]


def test_a_tree_deeper_than_the_stack_is_written_and_read(tmp_path):
    work = SegmentationRecord("manual", "ana", tuple(Block(0, 0, 50, 3000 - 2 * n) for n in range(1100)))
    page = PageRecord("p", Snapshot(50, 3000), nested_blocks=True)
    assert export(page, work, "svg").count(b'class="block"') == 1100
    (tmp_path / "deep.xml").write_bytes(export(page, work, "vprima"))
    [found], notes = read_all(tmp_path / "deep.xml")
    assert (found.segmentations, notes) == ((work,), [])


@pytest.mark.parametrize("name", sorted(set(FORMATS) - {"png", "html"}))
def test_overlaps_in_a_flat_collection_are_no_tree(tree, name):
    written = export(replace(tree, nested_blocks=False), WORK, name).lower()
    assert b"parent" not in written
    assert b"nested" not in written


def test_blocks_that_nobody_called_a_tree_name_their_parents_and_claim_no_more(tree, tmp_path):
    (tmp_path / "a.json").write_bytes(export(replace(tree, nested_blocks=None), WORK, "json"))
    [found], notes = read_all(tmp_path / "a.json")
    assert (found.nested_blocks, found.segmentations[0].stated_parents, notes) == (None, (2, -1, -1), [])


def test_a_parent_holds_what_its_child_holds_where_that_sticks_out():
    picture = Node(50, 0, 52, 20, "IMG", "/IMG[1]", -1, attributes={"src": "a.png"})
    layout = Layout(200, 200, (picture, Node(0, 50, 40, 20, TEXT, "/text()[1]", -1, "Own", 3)))
    work = SegmentationRecord("manual", "ana", (Block(0, 0, 100, 100), Block(50, 0, 51, 20)))
    outer, inner = PageRecord("p", Snapshot(200, 200, layout=layout), nested_blocks=True).described_blocks(work)
    assert [image.url for image in outer.content.images] == [image.url for image in inner.content.images] == ["a.png"]
    assert (outer.content.text, inner.content.text) == ("Own", "")


def test_a_picture_shows_a_child_and_its_parent_on_an_edge_that_they_share(tree):
    image = Image.open(io.BytesIO(export(tree, WORK, "png", {"item": "#ff0000", "section": "#0000ff"})))
    assert image.getpixel((1, 125)) == ImageColor.getrgb("#ff0000")
    assert image.getpixel((4, 125))[2] > 200 > image.getpixel((4, 125))[0]


@given(trees())
def test_no_caption_covers_another(pairs):
    blocks = sorted((block for block, _ in pairs), key=lambda block: -block.area)
    offsets = caption_offsets(blocks, lambda label: 10 * len(label), 20)
    placed = zip(blocks, offsets, strict=True)
    boxes = [Block(each.x + at[0], each.y + at[1], 10 * len(each.label), 20).to_shape() for each, at in placed if at]
    assert offsets[0] == (0, 0)
    assert not any(first.intersection(second).area for first, second in itertools.combinations(boxes, 2))


def label_studio_file(path, *boxes, parent="a"):
    """Two regions in percent of 1000 × 1000 px, of which the second names the parent."""
    size = {"original_width": 1000, "original_height": 1000}
    values = (dict(zip(("x", "y", "width", "height"), box, strict=True)) for box in boxes)
    result = [{"id": name, **size, "value": value} for name, value in zip("ab", values, strict=True)]
    result[1] |= {"parentID": parent} if parent else {}
    path.write_text(json.dumps([{"data": {"image": "a.png"}, "annotations": [{"completed_by": 1, "result": result}]}]))
    return path


def test_label_studio_s_own_hierarchy_is_a_tree_that_rounding_does_not_break(tmp_path):
    close = (0, 0, 50, 50.04), (0, 0, 50, 49.92)
    for drawn, heights in (((close[0], (0, 0, 50, 20.02)), [500, 200]), (close, [500.4, 499.2])):
        [page], notes = read_all(label_studio_file(tmp_path / "a.json", *drawn))
        blocks = page.segmentations[0].blocks
        assert (page.nested_blocks, nesting.parents(blocks), notes) == (True, [-1, 0], [])
        assert [block.height for block in blocks] == heights
    [page], _ = read_all(label_studio_file(tmp_path / "a.json", *close, parent=None))
    assert (page.nested_blocks, [block.height for block in page.segmentations[0].blocks]) == (None, [500, 499])


@pytest.mark.parametrize("parent", ["a", "b", "nobody"])
def test_a_stated_parent_that_the_shapes_contradict_gets_a_note(tmp_path, parent):
    [page], [note] = read_all(label_studio_file(tmp_path / "a.json", (0, 0, 50, 50), (40, 40, 20, 20), parent=parent))
    assert "is not the smallest block around them: 2." in note
    assert len(page.segmentations[0].blocks) == 2


def test_a_sorted_table_keeps_its_parents_and_a_bad_flag_is_named(tree, tmp_path):
    header, *rows = export(tree, WORK, "csv").decode().splitlines()
    (tmp_path / "a.csv").write_text("\n".join([header, *reversed(rows)]).replace(",3,1", ",3.0,TRUE"))
    [page], notes = read_all(tmp_path / "a.csv")
    assert (page.nested_blocks, page.segmentations[0].stated_parents, notes) == (True, (2, None, None), [])
    (tmp_path / "a.csv").write_text("\n".join([header, *rows]).replace(",3,1", ",3,maybe"))
    assert "line 2: \"nested_blocks\" is 'maybe'. Give true or false." in read_all(tmp_path / "a.csv")[1][0]
