"""The structure of simple HTML, read with none of the product's code, to compare a source with what was written."""

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

_STYLES = {"b": "strong", "strong": "strong", "i": "em", "em": "em", "s": "del", "del": "del", "code": "code"}
_PLACES = {"h1", "h2", "h3", "h4", "h5", "h6", "blockquote"}
_INLINE = {"-text", "a", "img", "br", "span", "sup", "sub", *_STYLES}
_PARSER = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])


def html_of_markdown(markdown):
    return _PARSER.render(markdown)


def structure_of(html):
    """Each block, with the list items, quotations and heading that it is in."""
    return list(_blocks(LexborHTMLParser(f"<body>{html}").body, ()))


def _blocks(parent, place):
    line, number = [], int(parent.attributes.get("start") or 1)
    step = -1 if "reversed" in parent.attributes else 1
    if step < 0 and "start" not in parent.attributes:
        number = sum(child.tag == "li" for child in parent.iter())
    for node in [*parent.iter(include_text=True), None]:
        if node is not None and node.tag in _INLINE:
            line += _characters(node)
            continue
        if line:
            yield place, line
        line = []
        if node is None:
            return
        if node.tag == "pre":
            code = node.css_first("code")
            yield place, ("pre", code.attributes.get("class") if code else None, node.text().strip("\n"))
        elif node.tag == "table":
            yield from ((place, row) for row in _rows(node))
        elif node.tag == "li":
            number = int(node.attributes.get("value") or number)
            inner = _blocks(node, (*place, number if parent.tag == "ol" else "•"))
            yield from (((*where, "first") if not n else where, what) for n, (where, what) in enumerate(inner))
            number += step
        else:
            yield from _blocks(node, (*place, node.tag) if node.tag in _PLACES else place)


def _characters(node, styles=frozenset(), href=None):
    """All but white space. Emphasis may leave out the punctuation at its edges."""
    if node.tag == "-text":
        sure = styles - {"strong", "em"}
        return [(sign, styles if sign.isalnum() else sure, href) for sign in "".join(node.text_content.split())]
    if node.tag == "img":
        return [(node.attributes["src"], " ".join((node.attributes.get("alt") or "").split()), href)]
    styles = styles | {_STYLES[node.tag]} if node.tag in _STYLES else styles
    href = node.attributes.get("href") if node.tag == "a" else href
    return [each for child in node.iter(include_text=True) for each in _characters(child, styles, href)]


def _rows(table):
    """Each with the content of every slot. A cell is in all that it spans."""
    slots, rows = {}, table.css("tr")
    for top, row in enumerate(rows):
        left = 0
        for cell in row.iter():
            while (top, left) in slots:
                left += 1
            for down in range(int(cell.attributes.get("rowspan") or 1)):
                for across in range(int(cell.attributes.get("colspan") or 1)):
                    slots[top + down, left + across] = _characters(cell)
    width = 1 + max(column for _, column in slots)
    for top, row in enumerate(rows):
        if any(_characters(cell) for cell in row.iter()):
            yield [slots.get((top, column), []) for column in range(width)]
