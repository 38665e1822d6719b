"""The outline of a page's markup."""

from functools import partial

from selectolax.lexbor import LexborHTMLParser, LexborNode

from pageseg.dom.elements import Attributes
from pageseg.dom.parser import parse_html
from pageseg.dom.walk import Reader, walk
from pageseg.mining.outline.builder import OutlineBuilder
from pageseg.mining.outline.buttons import CONTROLS, PERMALINK_SIGNS, is_in_sentence, is_in_title, is_question
from pageseg.mining.outline.formulas import FORMULA_TAGS, formula_of, is_formula_source
from pageseg.mining.outline.hints import Hint, hint_of
from pageseg.mining.outline.listings import is_copy_button, is_line_numbers, language_of
from pageseg.mining.outline.model import Outline
from pageseg.mining.outline.pictures import picture_address
from pageseg.mining.outline.ticks import task_box

_METADATA = frozenset({"title", "meta", "link", "script", "base"})
_TEXTLESS = CONTROLS | _METADATA | {"body", "br"}

TextNodes = list[tuple[LexborNode, str]]
"""Text nodes, formulas and images, each with the text that was read from it."""


def outline_of_html(html: str, url: str = "", *, formatting: bool = False) -> Outline:
    """`formatting` also keeps links, emphasis and images, for Markdown and HTML."""
    return outline_of_tree(parse_html(html), url, formatting=formatting)


def outline_of_tree(
    tree: LexborHTMLParser, url: str = "", *, formatting: bool = False, text_nodes: TextNodes | None = None
) -> Outline:
    """A list given as `text_nodes` is filled with them, and each chunk's `nodes` are then indices into it."""
    new_reader = (
        partial(_MarkupReader, formatting) if text_nodes is None else partial(_NodeReader, formatting, text_nodes)
    )
    outline = walk(tree, new_reader).builder.finish()
    outline.url = url or outline.url
    return outline


class _MarkupReader(Reader):
    def __init__(self, formatting: bool) -> None:
        self.builder = builder = OutlineBuilder(self._open_unusual, formatting=formatting)
        self._formatting = formatting
        # With no call between, which the inner loop would feel.
        self.open, self.text, self.close = builder.open, builder.text, builder.close  # type: ignore[method-assign]

    def unseen(self, node: LexborNode, tag: str) -> None:
        if tag == "head":
            for element in node.iter():
                if (name := element.tag) in _METADATA:
                    _read_metadata(element, name, self.builder)
        elif tag == "script" and is_formula_source(node):
            self._read_formula(node)
        elif tag in _METADATA:
            _read_metadata(node, tag, self.builder)

    def _open_unusual(self, node: LexborNode, tag: str, attributes: Attributes, inline: bool) -> bool:
        builder, hint = self.builder, hint_of(attributes.get("class"), attributes.get("style"))
        if tag == "button" and not builder.in_listing:
            inline = is_in_title(node) or is_in_sentence(node)
            if not inline and not is_question(node):
                return False
        elif tag in _TEXTLESS:
            if tag == "br":
                builder.line_break()
            elif tag == "input" and (box := task_box(node, attributes)):
                builder.text(node, box)
            self.unseen(node, tag)
            return tag == "body"
        elif tag == "rt":
            # A reading stands above its word. In the line it would pass for a part of it.
            if reading := node.text(strip=True):
                builder.text(node, f"({reading})")
            return False
        if not hint and tag == "img" and not self._formatting:
            return builder.open(node, tag, attributes, inline, is_seen=True)
        if (hint is Hint.FORMULA or tag in FORMULA_TAGS) and self._read_formula(node):
            return False
        if _is_ornament(node, attributes, hint, in_listing=builder.in_listing):
            return False
        begins_listing = (tag == "pre" or (hint is Hint.LISTING and not inline)) and not builder.in_listing
        builder.open(node, tag, attributes, inline, hint, is_seen=True)
        if begins_listing and self._formatting:
            builder.note("language", language_of(node))
        elif tag == "img":
            description = attributes.get("alt") or ""
            if hint is Hint.EMOJI and description and not description.isascii():
                builder.text(node, description)
            elif self._formatting and (address := picture_address(node, attributes)):
                builder.image(node, address, description)
        return True

    def _read_formula(self, node: LexborNode) -> bool:
        if tex := formula_of(node):
            self.builder.formula(node, tex)
        return tex is not None


class _NodeReader(_MarkupReader):
    """Also notes where each text and image comes from."""

    def __init__(self, formatting: bool, text_nodes: TextNodes) -> None:
        super().__init__(formatting)
        text_nodes.clear()  # A page may be read anew.
        builder, add_text, add_image = self.builder, self.builder.text, self.builder.image

        def note(node: object, text: str) -> None:
            if isinstance(node, LexborNode):
                builder.nodes.append(len(text_nodes))
                text_nodes.append((node, text))

        def text(node: object, text: str) -> None:
            add_text(node, text)
            if text.strip():
                note(node, text)

        def image(node: object, address: str, description: str) -> None:
            add_image(node, address, description)
            note(node, "")

        self.text = builder.text = text  # type: ignore[method-assign]
        builder.image = image  # type: ignore[method-assign]


def _is_ornament(node: LexborNode, attributes: Attributes, hint: Hint | None, *, in_listing: bool) -> bool:
    if hint is Hint.LINE_NUMBER:
        return is_line_numbers(node, in_listing=in_listing)
    if hint is Hint.COPY_BUTTON:
        return is_copy_button(node)
    return hint is Hint.TOOL or (node.tag == "a" and _is_permalink(node, attributes))


def _is_permalink(node: LexborNode, attributes: Attributes) -> bool:
    return (attributes.get("href") or "")[:1] == "#" and node.text(deep=False) in PERMALINK_SIGNS


def _read_metadata(node: LexborNode, tag: str, builder: OutlineBuilder) -> None:
    outline, get = builder.outline, node.attrs.get
    if tag == "meta":
        if get("property") == "og:url":
            outline.url = outline.url or get("content") or ""
    elif tag == "title":
        outline.title = outline.title or " ".join(node.text().split())
    elif tag == "base":
        outline.base = outline.base or get("href") or ""
    elif tag == "script" or (relation := get("rel")) in ("stylesheet", "icon", "shortcut icon"):
        builder.resource(get("src") or get("href") or "")
    elif relation == "canonical":
        outline.url = get("href") or outline.url
