"""The two sources of an outline: markup, and the layout of a capture."""

from selectolax.lexbor import LexborNode

from pageseg.dom.elements import UNSEEN, Attributes, is_hidden
from pageseg.dom.parser import parse_html
from pageseg.layout import Layout, Node
from pageseg.mining.outline.builder import OutlineBuilder
from pageseg.mining.outline.model import Outline

_NOT_TEXT = (UNSEEN - {"script", "title"}) | {
    "-comment", "-doctype", "annotation", "audio", "button", "canvas", "datalist", "embed", "input", "map", "option",
    "rp", "select", "video",
}  # fmt: skip
_METADATA = frozenset({"title", "meta", "link", "script"})
_SPECIAL = _NOT_TEXT | _METADATA | {"br"}
_FRAME = frozenset({"html", "head", "body"})
_PERMALINK_SIGNS = frozenset({"¶", "#", "§", "🔗"})
# A page that hides this much text shows it by script, once it has loaded.
_MOST_HIDDEN = 0.6


def outline_of_html(html: str, url: str = "", *, formatting: bool = False) -> Outline:
    """`formatting` also keeps links, emphasis and images, for Markdown and HTML."""
    root = parse_html(html).root
    outline, hidden = _walk(root, OutlineBuilder(formatting=formatting), skip_hidden=True)
    if hidden > _MOST_HIDDEN * (hidden + sum(len(chunk.text) for chunk in outline.chunks)):
        outline, _ = _walk(root, OutlineBuilder(formatting=formatting), skip_hidden=False)
    outline.url = url or outline.url
    return outline


def _walk(root: LexborNode | None, builder: OutlineBuilder, *, skip_hidden: bool) -> tuple[Outline, int]:
    """The outline, and the length of the paragraphs in the hidden elements that were passed over."""
    hidden = 0
    texts = builder.texts
    # The children still to read of each open element, after those of the head and of the body.
    levels = [part.iter(include_text=True) for part in reversed(list(root.iter()))] if root else []
    outermost = len(levels)
    while levels:
        for node in levels[-1]:
            tag = node.tag
            if tag == "-text":
                if (text := node.text_content) and (texts or not text.isspace()):
                    builder.text(text)
            elif tag not in _SPECIAL and tag:
                attributes = node.attributes
                if ("style" in attributes or "hidden" in attributes) and skip_hidden and is_hidden(attributes):
                    hidden += sum(len(paragraph.text(strip=True)) for paragraph in node.css("p"))
                elif tag != "a" or not _is_permalink(node, attributes):
                    builder.open(tag, attributes)
                    levels.append(node.iter(include_text=True))
                    break
            elif tag == "br":
                builder.line_break()
            elif tag in _METADATA:
                _read_metadata(node, builder)
        else:
            levels.pop()
            if len(levels) >= outermost:
                builder.close()
            else:
                outermost -= 1
    return builder.finish(), hidden


def _is_permalink(node: LexborNode, attributes: Attributes) -> bool:
    return (attributes.get("href") or "")[:1] == "#" and node.text(deep=False) in _PERMALINK_SIGNS


def _read_metadata(node: LexborNode, builder: OutlineBuilder) -> None:
    outline, attributes = builder.outline, node.attributes
    if node.tag == "title":
        outline.title = outline.title or " ".join(node.text().split())
    elif attributes.get("rel") == "canonical":
        outline.url = attributes.get("href") or outline.url
    elif attributes.get("property") == "og:url":
        outline.url = outline.url or attributes.get("content") or ""
    elif node.tag == "script" or attributes.get("rel") in ("stylesheet", "icon", "shortcut icon"):
        builder.resource(attributes.get("src") or attributes.get("href") or "")


def outline_of_layout(layout: Layout) -> Outline:
    """The visible text alone. Each chunk knows its nodes, and so its place in the screenshot."""
    builder = OutlineBuilder()
    opened: list[int] = []
    skipped: set[int] = set()
    previous: Node | None = None
    for index, node in enumerate(layout.nodes):
        tag = node.tag.lower()
        if node.parent in skipped or tag in _NOT_TEXT or tag in _METADATA:
            skipped.add(index)
            continue
        while opened and opened[-1] > node.parent:
            opened.pop()
            builder.close()
        if node.is_text:
            if node.text.strip() and node.text not in _PERMALINK_SIGNS:
                builder.text(
                    _space_between(previous if builder.texts else None, node) + node.text.replace("\0", ""), index
                )
                previous = node
        elif tag == "br":
            builder.line_break()
        elif tag not in _FRAME:
            # Some data sets keep no attributes, and their anchors are links all the same.
            builder.open(tag, {"href": "?"} if tag == "a" and not node.attributes else node.attributes)
            opened.append(index)
    outline = builder.finish()
    outline.title, outline.url = layout.title, layout.url
    return outline


def _space_between(previous: Node | None, node: Node) -> str:
    """A layout's texts are trimmed, so the space between two of them has to be put back."""
    return "" if previous is None or node.text[0] in ".,;:!?)]’" or previous.text[-1] in "([" else " "
