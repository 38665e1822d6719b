import io

import pytest
from PIL import Image

from pageseg.formats.data_set_read import read_items
from pageseg.formats.records import Notice, PageRecord, SegmentationRecord
from pageseg.geometry import Block
from pageseg.layout import TEXT, Layout, Node
from pageseg.snapshot import Snapshot
from tests.support.loopback_site import site  # noqa: F401

BODY = "/HTML[1]/BODY[1]"


@pytest.fixture(scope="session")
def make_page():
    """Builds a page with every part, two people's work, an algorithm's and a reference."""

    def make(text="Café & Montaña", title="Café & Montaña", url="https://example.org/a?b=1&c=%20"):
        nodes = (
            Node(0, 0, 200, 300, "BODY", BODY, -1),
            Node(0, 0, 200, 50, "HEADER", f"{BODY}/HEADER[1]", 0),
            Node(5, 5, 90, 20, "A", f"{BODY}/HEADER[1]/A[1]", 1, attributes={"href": "https://example.org/?x=1&y=2"}),
            Node(5, 5, 90, 20, TEXT, f"{BODY}/HEADER[1]/A[1]/text()[1]", 2, "Home", 4),
            Node(0, 60, 200, 100, "P", f"{BODY}/P[1]", 0),
            Node(0, 60, 150, 20, TEXT, f"{BODY}/P[1]/text()[1]", 4, text, len(text)),
            Node(0, 90, 40, 40, "IMG", f"{BODY}/P[1]/IMG[1]", 4, attributes={"src": "https://example.org/i.png"}),
        )
        picture = io.BytesIO()
        Image.new("RGB", (200, 300), "#fafad2").save(picture, "PNG")
        html = (
            "<!DOCTYPE html><html><head><meta charset='latin1'><script>document.title='ran'</script></head>"
            "<body><header><a href='/' >Home</a></header><p>Café<img src='data:,' onerror=\"document.title='ran'\">"
        )
        layout = Layout(200, 300, nodes, url, title)
        snapshot = Snapshot(200, 300, url, title, picture.getvalue(), layout, html, b"\x1f\x8bwarc")
        header, article = Block(0, 0, 200, 50, "header"), Block(0, 60, 200, 100, "article")
        frame = [[(0, 200), (90, 200), (90, 290), (0, 290)], [(40, 250), (80, 250), (80, 280), (40, 280)]]
        segmentations = (
            SegmentationRecord("manual", "reader-1", (header, article, Block(0.5, 170.25, 10, 10)), 5),
            SegmentationRecord("manual", "reader-1", (Block(0, 0, 200, 300, "other"),), 10),
            SegmentationRecord("manual", "reader-2", (article, header), 5),
            SegmentationRecord("reference", "truth", (header, Block.from_polygons([frame], "aside"))),
            SegmentationRecord("algorithm", "splitter", (header,), 0, "2.1"),
        )
        return PageRecord("page-1", snapshot, segmentations, "news", "c1")

    return make


@pytest.fixture
def page(make_page):
    return make_page()


@pytest.fixture(scope="session")
def read():
    """Reads a data set into its pages and the texts of its errors."""

    def run(path, **options):
        items = list(read_items(path, **options))
        errors = [str(item) for item in items if isinstance(item, Notice) and item.is_error]
        return [item for item in items if isinstance(item, PageRecord)], errors

    return run
