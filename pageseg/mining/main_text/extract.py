"""From a page's HTML to its main text and metadata, in two steps. A site's template is learned between them."""

from dataclasses import asdict, dataclass, field, fields
from numbers import Integral
from typing import Any

from pageseg.dom.parser import parse_html
from pageseg.errors import InputError
from pageseg.layout import Layout
from pageseg.mining.garbage import collector_paused
from pageseg.mining.main_text.chunk_places import Places, places_in_layout, places_in_tree
from pageseg.mining.main_text.chunks import SMALLEST_MAXIMUM, TextChunk, split_into_chunks
from pageseg.mining.main_text.content import Verdict, judge
from pageseg.mining.main_text.given_page import given_html, given_url
from pageseg.mining.main_text.learned.given_model import GivenModel, given_model
from pageseg.mining.main_text.learned.model import TextModel
from pageseg.mining.main_text.metadata import Metadata, read_metadata
from pageseg.mining.main_text.render import FORMATS, render
from pageseg.mining.main_text.template import NO_TEMPLATE, Template
from pageseg.mining.outline import Outline
from pageseg.mining.outline.boxes import Box
from pageseg.mining.outline.layout_read import outline_of_layout
from pageseg.mining.outline.readers import TextNodes, outline_of_tree
from pageseg.translation import gettext as _


@dataclass(frozen=True, slots=True)
class Options:
    format: str = "text"
    method: str = "regions"
    chunks: int | None = None
    """The most characters of a chunk's Markdown. None makes no chunks."""
    model: TextModel | None = field(default=None, repr=False)
    """None is the shipped one."""

    def __post_init__(self) -> None:
        if self.format not in FORMATS:
            raise InputError(
                _("There is no format %(format)r. Choose from %(formats)s.")
                % {"format": self.format, "formats": ", ".join(FORMATS)}
            )
        if self.chunks is not None and not (isinstance(self.chunks, Integral) and self.chunks >= SMALLEST_MAXIMUM):
            raise InputError(
                _("%(given)r cannot be the most characters of a chunk. Give a whole number of %(least)s or more.")
                % {"given": self.chunks, "least": SMALLEST_MAXIMUM}
            )


@dataclass(frozen=True, slots=True)
class ParsedPage:
    outline: Outline
    metadata: Metadata
    places: Places | None = None
    """Only where chunks were asked for, or a layout was given."""


@dataclass(frozen=True, slots=True, kw_only=True)
class MainText(Metadata):
    text: str
    type: str | None = None
    """One of `PAGE_TYPES`."""
    chunks: tuple[TextChunk, ...] | None = None
    """None unless they were asked for."""

    def as_row(self) -> dict[str, Any]:
        """The fields that are known, as JSON has them."""
        names = (*(each.name for each in fields(Metadata)), "type", "text")
        row = {name: value for name in names if (value := getattr(self, name)) is not None}
        return row if self.chunks is None else row | {"chunks": [chunk.as_row() for chunk in self.chunks]}


def extract(
    html: str | bytes,
    url: str | None = None,
    *,
    format: str = "text",
    chunks: int | None = None,
    model: GivenModel = None,
) -> MainText:
    """A page's main text and metadata. Nothing is fetched: `url` makes links absolute, and may tell the site and date.

    `format` is text, markdown or html. `chunks` is the most characters of a chunk, and None makes no chunks.
    `model` is a file from `mob train --main-text`, or what `load_text_model` gives.
    """
    options = Options(format, chunks=chunks, model=given_model(model))
    with collector_paused():
        return main_text_of(parse_page(given_html(html), given_url(url), options), NO_TEMPLATE, options)


def parse_page(html: str, url: str, options: Options, layout: Layout | None = None) -> ParsedPage:
    """`layout` is that of the capture whose HTML this is. It gives the chunks their boxes, and changes no text."""
    tree = parse_html(html)
    formatting = options.format != "text" or options.chunks is not None
    if options.chunks is None and layout is None:
        outline = outline_of_tree(tree, url, formatting=formatting)
        return ParsedPage(outline, read_metadata(tree, outline))
    text_nodes: TextNodes = []
    outline = outline_of_tree(tree, url, formatting=formatting, text_nodes=text_nodes)
    places = places_in_tree(text_nodes, layout)
    return ParsedPage(outline, read_metadata(tree, outline), places)


def parse_layout(layout: Layout, url: str = "") -> ParsedPage:
    """For a capture that has no HTML."""
    outline = outline_of_layout(layout)
    outline.url = url or outline.url
    return ParsedPage(outline, read_metadata(parse_html(""), outline), places_in_layout(layout))


def main_text_of(page: ParsedPage, template: Template, options: Options) -> MainText:
    """`options` are those with which the page was parsed."""
    return _main_text(page, _verdict(page, template, options), options)


def main_text_and_areas(page: ParsedPage, template: Template, options: Options) -> tuple[MainText, list[Box]]:
    """Also a few rectangles that cover the text on the screenshot. A page that was parsed with no layout has none."""
    verdict = _verdict(page, template, options)
    areas = page.places.areas(page.outline, verdict.kept) if page.places else []
    return _main_text(page, verdict, options), areas


def _verdict(page: ParsedPage, template: Template, options: Options) -> Verdict:
    return judge(page.outline, template, options.method, options.model)


def _main_text(page: ParsedPage, verdict: Verdict, options: Options) -> MainText:
    text = render(page.outline, verdict.kept, options.format)
    chunks = None
    if options.chunks is not None:
        if page.places is None:
            raise ValueError("The page was parsed without chunks in its options.")
        chunks = split_into_chunks(page.outline, verdict.kept, page.places, int(options.chunks))
    return MainText(**asdict(page.metadata), text=text, type=verdict.page_type, chunks=chunks)
