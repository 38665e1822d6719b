"""Captures of one page in several views."""

from dataclasses import replace

from pageseg.snapshot import Snapshot
from pageseg.view import View
from tests.support.drawn_pages import Drawing
from tests.support.site import make_capture, png

URL = "https://news.example/front"
DESKTOP, PHONE, DARK = View(), View("phone"), View(dark=True)


def capture_in(collection, view=DESKTOP, words="Ferry"):
    """Every view has the same size and boxes, so that nothing but its view tells it apart."""
    drawing = Drawing(2000)
    drawing.line(
        0, "P", (0, 300, 600, 20), f"{words} is what this page tells of, at some length and in a whole sentence."
    )
    layout = replace(drawing.layout(URL), width=1000, view=view)
    html = f"<p>{words}"
    return make_capture(collection, Snapshot(1000, 2000, URL, "Front", png(1000, 2000), layout, html))
