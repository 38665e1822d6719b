"""From a page's HTML to its main text and metadata, in two steps. A site's template is learned between them."""

from dataclasses import asdict, dataclass

from pageseg.dom.parser import parse_html
from pageseg.mining.main_text.content import judge
from pageseg.mining.main_text.metadata import Metadata, read_metadata
from pageseg.mining.main_text.render import render
from pageseg.mining.main_text.template import NO_TEMPLATE, Template
from pageseg.mining.outline import Outline
from pageseg.mining.outline.readers import outline_of_tree


@dataclass(frozen=True, slots=True)
class Options:
    format: str = "text"
    method: str = "regions"


@dataclass(frozen=True, slots=True)
class ParsedPage:
    outline: Outline
    metadata: Metadata


@dataclass(frozen=True, slots=True, kw_only=True)
class MainText(Metadata):
    text: str
    type: str | None = None
    """One of `PAGE_TYPES`."""


def extract(html: str, url: str | None = None, *, format: str = "text") -> MainText:
    options = Options(format)
    return main_text_of(parse_page(html, url or "", options), NO_TEMPLATE, options)


def parse_page(html: str, url: str, options: Options) -> ParsedPage:
    tree = parse_html(html)
    outline = outline_of_tree(tree, url, formatting=options.format != "text")
    return ParsedPage(outline, read_metadata(tree, outline))


def main_text_of(page: ParsedPage, template: Template, options: Options) -> MainText:
    verdict = judge(page.outline, template, options.method)
    text = render(page.outline, verdict.kept, options.format)
    return MainText(**asdict(page.metadata), text=text, type=verdict.page_type)
