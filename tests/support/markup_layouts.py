"""A layout from HTML with no browser: each text takes a row of its own, and a table's cells have columns."""

from dataclasses import replace

from selectolax.lexbor import LexborHTMLParser

from pageseg.layout import TEXT
from tests.support.drawn_pages import WIDTH, Drawing

_ROW, _PICTURE, _COLUMN = 24, 400, 200


def layout_of_markup(html):
    page = Drawing(0)

    def draw(element, parent, left, top):
        cells = 0
        for child in element.iter(include_text=True):
            if child.tag == "-text":
                if text := child.text().strip():
                    page.add(parent, TEXT, (left, top, min(8 * len(text), WIDTH - left), _ROW), text)
                    top += _ROW
                continue
            x = left + _COLUMN * cells
            cells += child.tag in ("td", "th")
            index = page.add(parent, child.tag.upper(), (x, top, WIDTH - x, 0), **child.attributes)
            bottom = max(draw(child, index, x, top), top + (_PICTURE if child.tag == "img" else _ROW))
            page.nodes[index] = replace(page.nodes[index], height=bottom - top)
            top = bottom
        return top

    page.height = draw(LexborHTMLParser(html).body, 0, 0, 0)
    page.nodes[0] = replace(page.nodes[0], height=page.height)
    return page.layout("https://harbour.example/")
