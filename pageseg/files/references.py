"""The addresses that a page or a style sheet may load. Naming too many is harmless: only archived ones count."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from urllib.parse import urljoin

import tinycss2

from pageseg.dom.parser import parse_html
from pageseg.errors import InputError
from pageseg.files.archive import Resource
from pageseg.files.html_text import decode_html


def frames_of(page: Resource) -> list[str]:
    return _named(page, "iframe, frame, object, embed")


def references_of(resource: Resource) -> list[str]:
    if resource.media_type == "text/css":
        return _absolute(resource.url, _in_css(resource.body.decode(errors="replace")))
    return _named(resource, "*")


def _named(page: Resource, selector: str) -> list[str]:
    try:
        tree = parse_html(decode_html(page.body, page.content_type))
    except InputError:
        # Whoever reads the page is told why it cannot be parsed.
        return []
    named: list[str] = []
    for element in tree.css(selector):
        if element.tag == "style":
            named += _in_css(element.text())
        for name, value in element.attributes.items():
            if not value or (name == "href" and element.tag in ("a", "area", "base")):
                continue
            if name == "style":
                named += _in_css(value)
            elif name.endswith("srcset"):
                named += [part for word in value.split() for part in (word.strip(","), *word.split(","))]
            # Lazy loaders keep addresses in attributes of their own.
            elif name.endswith(("src", "href")) or name.startswith(("data", "poster", "background")):
                named.append(value)
    base = tree.css_first("base[href]")
    bases = _absolute(page.url, [base.attributes["href"] or ""] if base else [])
    return _absolute(bases[0] if bases else page.url, named)


def _in_css(css: str) -> Iterator[str]:
    tokens = tinycss2.parse_component_value_list(css)
    while tokens:
        token = tokens.pop()
        if token.type in ("url", "string"):
            yield token.value
        tokens += getattr(token, "content", None) or getattr(token, "arguments", [])


def _absolute(base: str, addresses: Iterable[str]) -> list[str]:
    urls = []
    for address in dict.fromkeys(addresses):
        with suppress(ValueError):
            urls.append(urljoin(base, address.strip()))
    return [url for url in urls if url.startswith(("http://", "https://"))]
