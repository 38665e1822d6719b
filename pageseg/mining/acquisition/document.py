"""A page and its interpretations, each made only when an operator first asks for it."""

from collections.abc import Callable
from functools import cached_property

from selectolax.lexbor import LexborHTMLParser

from pageseg.content import holders
from pageseg.dom.parser import parse_html
from pageseg.fetch import Guard
from pageseg.files.archive import Archive
from pageseg.geometry import Block, Rect
from pageseg.layout import Layout
from pageseg.mining.acquisition import language
from pageseg.mining.acquisition.metadata import Metadata, read_metadata
from pageseg.mining.acquisition.ontology import DocumentKind
from pageseg.mining.acquisition.text import Fragment, Text, read_text
from pageseg.mining.acquisition.unread_cards import UnreadCards
from pageseg.mining.places import Locator
from pageseg.mining.values import Conventions, conventions_of
from pageseg.segmenters import segment

Render = Callable[["Document"], Layout | None]


class Document:
    def __init__(self, html: str, *, name: str = "", url: str = "", layout: Layout | None = None) -> None:
        self.html = html
        self.name = name or url
        self.url = url
        self.guard: Guard | None = None
        """Set if it was fetched just now: what it refers to may be fetched through the same guard."""
        self.load_archive: Callable[[], Archive] | None = None
        """Set if it was archived with its styles and pictures."""
        self.kind: DocumentKind | None = None
        """What navigation took it for."""
        self.item: int | None = None
        """Its number from 1, if it is an item of a list page. Its `url` is then the item's own address."""
        self.unread_cards: UnreadCards | None = None
        """Set if it may be a list, and is read as one thing."""
        self._list_page: Document | None = None
        self.render: Render | None = None
        self._layout = layout
        self._boxes: dict[Fragment, Rect | None] = {}
        self._blocks_holding: dict[Fragment, set[int]] = {}

    @property
    def page(self) -> "Document":
        """The list page on which an item stands. Any other document is its own page."""
        return self._list_page or self

    def interpretations(self) -> list[str]:
        """Those that have been made."""
        made = [name for name in ("dom", "text", "metadata", "proper_names", "blocks") if name in self.__dict__]
        return made + ["layout"] * self.has_layout

    @cached_property
    def dom(self) -> LexborHTMLParser:
        return parse_html(self.html)

    @cached_property
    def text(self) -> Text:
        return read_text(self.dom)

    @cached_property
    def metadata(self) -> Metadata:
        return read_metadata(self.dom, self.url)

    @cached_property
    def conventions(self) -> Conventions:
        return conventions_of(self.dom, self.url)

    @cached_property
    def proper_names(self) -> list[Fragment]:
        runs = (run for line in self.text.lines for run in line.fragment().by_runs())
        return [name for run in runs for name in language.proper_names(run)]

    @property
    def has_layout(self) -> bool:
        return self._layout is not None

    def lay_out(self) -> Layout | None:
        """The layout that came with the page, or else a rendering. None where there is no browser."""
        if self._layout is None and self.render is not None:
            render, self.render = self.render, None
            self._layout = render(self)
        return self._layout

    @cached_property
    def blocks(self) -> tuple[Block, ...]:
        layout = self.lay_out()
        return segment(layout, "vips") if layout else ()

    def box(self, fragment: Fragment) -> Rect | None:
        """Where the fragment's text nodes are drawn, if the layout has been made. It never starts a browser."""
        if self._layout is None:
            return None
        if fragment not in self._boxes:
            boxes = self._locator.boxes(run.node for run in fragment.runs)
            self._boxes[fragment] = _around(boxes) if boxes else None
        return self._boxes[fragment]

    def blocks_holding(self, fragment: Fragment) -> set[int]:
        """Their numbers in `blocks`."""
        if fragment not in self._blocks_holding:
            indices = self._locator.indices(run.node for run in fragment.runs) if self._layout else []
            self._blocks_holding[fragment] = {self._holders[index] for index in indices} - {-1}
        return self._blocks_holding[fragment]

    @cached_property
    def _holders(self) -> list[int]:
        return holders(self._layout, self.blocks).tolist() if self._layout else []

    @cached_property
    def _locator(self) -> Locator:
        return Locator(self._layout or Layout(0, 0, ()))


def _around(boxes: list[Rect]) -> Rect:
    left, top = min(box.x for box in boxes), min(box.y for box in boxes)
    return Rect(left, top, max(box.right for box in boxes) - left, max(box.bottom for box in boxes) - top)
