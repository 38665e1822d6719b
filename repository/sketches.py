"""A picture for a capture that has a layout and no screenshot: its text and images in their boxes."""

import math
from xml.etree.ElementTree import Element

from django.http import HttpRequest, HttpResponse, HttpResponseBase

from pageseg.formats.xml_text import add, xml_bytes
from pageseg.layout import Node
from repository import files
from repository.captures import load_layout
from repository.models import Capture
from repository.page_work import NotReady, PageWork

# A browser draws more than this slowly.
_MOST_NODES = 10_000
_FONT_PX, _LINE_PX = 13, 17
_PICTURES = {"IMG", "VIDEO", "IFRAME", "CANVAS", "SVG", "INPUT", "SELECT", "TEXTAREA"}


def serve_sketch(request: HttpRequest, capture: Capture) -> HttpResponseBase:
    try:
        return files.serve_derived(request, capture.layout, lambda: _draw.answer(("layout",), capture), "image/svg+xml")
    except NotReady as notice:
        # A picture is not asked for again, so it says why it is blank.
        svg = _blank(capture)
        add(svg, "text", {"x": 20, "y": 40, "font-family": "sans-serif"}, str(notice))
        return HttpResponse(xml_bytes(svg), "image/svg+xml", status=202, headers={"Cache-Control": "no-store"})


def _blank(capture: Capture) -> Element:
    width, height = capture.width, capture.height
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {width} {height}")
    svg.attrib.update(width=str(width), height=str(height))
    add(svg, "rect", {"width": width, "height": height, "fill": "#fff"})
    return svg


@PageWork
def _draw(capture: Capture) -> bytes:
    layout, svg = load_layout(capture), _blank(capture)
    assert layout is not None
    boxes = add(svg, "g", {"fill": "#e2e6ee"})
    texts = add(svg, "g", {"fill": "#334155", "font-family": "sans-serif", "font-size": _FONT_PX})
    drawn = [node for node in layout.nodes if (node.is_text or node.tag in _PICTURES) and node.area > 0]
    for node in drawn[:_MOST_NODES]:
        if node.text:
            _add_text(texts, node)
        else:
            add(boxes, "rect", {"x": node.x, "y": node.y, "width": node.width, "height": node.height})
    return xml_bytes(svg)


def _add_text(parent: Element, node: Node) -> None:
    lines = max(1, min(int(node.height // _LINE_PX), math.ceil(_width_of(node.text) / node.width)))
    per_line = math.ceil(len(node.text) / lines)
    for number, start in enumerate(range(0, len(node.text), per_line)):
        line = node.text[start : start + per_line]
        place = {"x": node.x, "y": round(node.y + _FONT_PX + number * node.height / lines)}
        squeezed = {"textLength": node.width, "lengthAdjust": "spacingAndGlyphs"}
        add(parent, "text", place | squeezed if _width_of(line) > node.width else place, line)


def _width_of(text: str) -> float:
    """Roughly: ideographs are square, and other letters half as wide."""
    return sum(1 if char >= "\u2e80" else 0.5 for char in text) * _FONT_PX
