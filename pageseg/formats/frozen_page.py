"""A captured page as one file that asks for nothing, and is laid out as in its capture in any window."""

import dataclasses
import re

import tinycss2
from selectolax.lexbor import LexborNode

from pageseg.addresses import absolute_address
from pageseg.dom.css import CssRewriter
from pageseg.dom.document import Document, force_style
from pageseg.files.archive import FILE_ORIGIN, Archive, Resource
from pageseg.formats.css_window import Window
from pageseg.formats.standalone_page import Embedder, SelectorRewriter
from pageseg.layout import Layout, Node
from pageseg.snapshot import Snapshot

MAX_BYTES = 64 * 2**20
MAX_CSS_CHARACTERS = 12_000_000
_IDLE = "script, noscript, link, video source, audio source, track"
# What waited to be scrolled to would have no size yet. It loads at once, and its styles find it by another attribute.
_LOADING_AS_WRITTEN = "data-mob-loading"
_LAZY_SELECTOR = re.compile(r"""(?<=\[)\s*loading(?=\s*=\s*["']?lazy)""", re.IGNORECASE)
_POSITIONED = re.compile(r"(^|[;\s])position\s*:\s*relative", re.IGNORECASE)
_ROOT_SELECTOR = re.compile(r"(^|,)\s*(html|:root)\s*(,|$)", re.IGNORECASE)
_SPACING = re.compile(r"(^|[;\s])(margin|padding|max-width|border)[a-z-]*\s*:[^;]*[1-9]", re.IGNORECASE)
# A capture shows no scroll bars, and its animations at their end.
STILL_STYLE = (
    "body,body *{scrollbar-width:none!important}"
    "*,::before,::after{animation-duration:0s!important;animation-delay:0s!important;transition:none!important}"
)


def freeze(document: Document, snapshot: Snapshot, archive: Archive, elements: dict[int, LexborNode]) -> bool:
    """Edits the document, and tells whether the archive had its styles. `elements` are the layout's, by index."""
    layout = snapshot.layout or Layout(snapshot.width, snapshot.height, ())
    size = layout.window or (snapshot.width, layout.view.window_height)
    window = Window(*size, dark=layout.view.dark, has_touch=layout.view.has_touch)
    freezer = _Freezer(archive, window)
    freezer.root_styles.append((document.tree.root and document.tree.root.attributes.get("style")) or "")
    for index, element in elements.items():
        _pin(element, layout.nodes[index])
    freezer.embed(document)
    body = next((node for node in layout.nodes[:3] if node.tag == "BODY"), None)
    is_positioned = any(map(_POSITIONED.search, freezer.root_styles))
    force_style(document.tree.root, _root_style(snapshot, layout, body, window.height, is_positioned))
    if body and _has_lent_its_overflow(layout, body):
        force_style(document.tree.body, {"overflow": "visible"})
    if body and any(map(_SPACING.search, freezer.root_styles)):
        # The root now stands for the window, so the body takes over the room that it left.
        force_style(document.tree.root, {"padding": "0", "border": "0"})
        force_style(document.tree.body, {"margin": f"{body.y}px {snapshot.width - body.right}px 0 {body.x}px"})
    # A saved file was captured without the sheets that its archive lacks. The extension may have failed to read one.
    return archive.url.startswith(FILE_ORIGIN) or not freezer.lacks_a_sheet


def is_pinned(node: Node) -> bool:
    """Whether `freeze` needs the node's element."""
    return node.tag == "VIDEO" or node.style.get("position") == "sticky"


class _Freezer(Embedder):
    _STYLED = "[style]"

    def __init__(self, archive: Archive, window: Window) -> None:
        super().__init__(archive, MAX_BYTES, MAX_CSS_CHARACTERS)
        self._window = window
        self.lacks_a_sheet = False
        self.root_styles: list[str] = []
        """The declarations of the rules for the root element, which has no node in a layout."""

    def _page(self, document: Document, url: str, rewrite: SelectorRewriter, depth: int) -> None:
        tree, rewriter = document.tree, self._rewriter(url)
        for element in tree.css("img[srcset]:not([sizes]), source[srcset]:not([sizes])"):
            element.attrs["sizes"] = "100vw"
        for element in tree.css("[media], img[sizes], source[sizes]"):
            for name in element.attributes.keys() & {"media", "sizes"}:
                tokens = tinycss2.parse_component_value_list(element.attributes[name] or "")
                element.attrs[name] = rewriter.declarations(self._window.answer_query(tokens))
        for element in tree.css("meta[name=color-scheme i][content]"):
            element.attrs["content"] = rewriter.declarations(element.attributes["content"] or "")
        for element in tree.css("[loading=lazy i]"):
            element.attrs[_LOADING_AS_WRITTEN], element.attrs["loading"] = "lazy", ""
        super()._page(document, url, rewrite, depth)
        for element in reversed(tree.css(_IDLE)):
            element.decompose()
        for element in tree.css("video[src], audio[src]"):
            del element.attrs["src"]

    def _fill_frame(self, frame: LexborNode, html: str) -> None:
        # A frame at a `data:` address is of another origin, which a browser leaves blank in a whole page's picture.
        if frame.tag == "iframe":
            frame.attrs["srcdoc"] = html
        else:
            super()._fill_frame(frame, html)

    def _find_sheet(self, url: str, address: str) -> Resource | None:
        address_in_full = absolute_address(url, address)
        if address_in_full.startswith("http") and not self._window.in_frame:
            self.lacks_a_sheet |= self._archive.find(address_in_full) is None
        return super()._find_sheet(url, address)

    def _framed(self, inner: Document, url: str, depth: int) -> str:
        outer = self._window
        self._window = dataclasses.replace(outer, in_frame=True)
        try:
            return super()._framed(inner, url, depth)
        finally:
            self._window = outer

    def _context(self) -> object:
        return self._window

    def _rewriter(self, url: str, rewrite: SelectorRewriter = tinycss2.serialize, depth: int = 0) -> CssRewriter:
        plain, window = super()._rewriter(url, rewrite, depth), self._window
        return dataclasses.replace(plain, media=window.answer_query, values=window.answer_values, style_rule=self._rule)

    def _rule(self, rule: str) -> str:
        written = _LAZY_SELECTOR.sub(_LOADING_AS_WRITTEN, rule)
        selectors, _, declarations = written.partition("{")
        if _ROOT_SELECTOR.search(selectors) and not self._window.in_frame:
            self.root_styles.append(declarations)
        return written


def _pin(element: LexborNode, node: Node) -> None:
    if node.tag == "VIDEO":
        # Its size came from the film, which is left out.
        force_style(element, {"box-sizing": "border-box", "width": f"{node.width}px", "height": f"{node.height}px"})
    elif node.style.get("position") == "sticky":
        force_style(element, {"top": "auto"})


def _root_style(
    snapshot: Snapshot, layout: Layout, body: Node | None, window_height: int, is_positioned: bool
) -> dict[str, str]:
    """Gives the root the size of the capture's window, so that what is placed by the window is placed by the root."""
    fixed = [node for node in layout.nodes if node.style.get("position") == "fixed"]
    absolute = _placed_by_the_root(layout)
    # A root that the page itself positions holds such things as a footer at the page's end.
    is_window_tall = not is_positioned if absolute else bool(fixed)
    height = window_height if is_window_tall or body is None or body.height <= window_height else snapshot.height
    return {
        **dict.fromkeys(("width", "min-width", "max-width"), f"{snapshot.width}px"),
        # A height of its own would give a meaning to percentages that had none.
        **dict.fromkeys(("min-height", "max-height"), f"{height}px"),
        "margin": "0",
        "overflow": "auto",
        "clip-path": f"inset(0 0 {height - snapshot.height}px 0)",
        **({"position": "relative"} if absolute else {}),
        **({"transform": "translate(0)"} if fixed else {}),
    }


def _placed_by_the_root(layout: Layout) -> list[Node]:
    is_placed = [False] * (len(layout.nodes) + 1)
    found = []
    for index, node in enumerate(layout.nodes):
        position = node.style.get("position", "static")
        is_placed[index] = is_placed[node.parent] or position != "static"
        if position == "absolute" and not is_placed[node.parent]:
            found.append(node)
    return found


def _has_lent_its_overflow(layout: Layout, body: Node) -> bool:
    """The body's `overflow` is the window's where the root has none. It then cuts nothing, and keeps no margin in."""
    if body.style.get("overflow", "visible") == "visible":
        return False
    in_flow = (node for node in layout.nodes if node is not body and node.style.get("position") == "static")
    return any(node.bottom > body.bottom + 1 or node.y == body.y > 0 for node in in_flow)
