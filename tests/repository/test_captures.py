import pytest

from pageseg.errors import InputError
from pageseg.layout import Layout, Node
from pageseg.snapshot import Snapshot
from repository.captures import fill_capture, load_snapshot, store_snapshot
from tests.support.site import make_capture, png


def layout(**style):
    return Layout(1000, 2000, (Node(0, 0, 1000, 2000, "BODY", "/HTML/BODY[1]", -1, style=style),))


def fill(capture, **parts):
    return fill_capture(capture, store_snapshot(Snapshot(500, 500, **parts)))


def test_a_missing_part_is_filled_once_and_nothing_else_changes(collection):
    capture = make_capture(collection, screenshot=png(1000, 2000))
    capture = fill(fill(capture, screenshot=png(500, 500), html="<p>first"), html="<p>second")
    snapshot = load_snapshot(capture)
    assert (snapshot.width, snapshot.screenshot, snapshot.html) == (1000, png(1000, 2000), "<p>first")


def test_a_bare_layout_gains_its_style_cues_once(collection):
    capture = make_capture(collection, layout=layout())
    capture = fill(fill(capture, layout=layout(color="red")), layout=layout(color="blue"))
    assert load_snapshot(capture).layout == layout(color="red")


def test_a_page_past_the_limits_is_refused():
    with pytest.raises(InputError, match="at most 10000 × 100000"):
        store_snapshot(Snapshot(1000, 100_001))
