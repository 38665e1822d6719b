"""The JSON-LD of a page."""

import json
from collections.abc import Iterator
from typing import Any

from selectolax.lexbor import LexborHTMLParser

MOST_CHARACTERS = 2_000_000

_DECODER = json.JSONDecoder(strict=False, parse_float=str)


def json_ld(tree: LexborHTMLParser) -> Iterator[Any]:
    """Each script's value, with fractions as text. Broken scripts, and those past the page's limit, are left out."""
    left = MOST_CHARACTERS
    for script in tree.css('script[type^="application/ld+json" i]'):
        text = script.text()
        if len(text) > left:
            continue
        left -= len(text)
        # Sites wrap it in comments and CDATA, or end it with a semicolon.
        brace = text.find("{")
        before = text[: max(brace, 0)].rstrip()
        start = len(before) - 1 if before.endswith("[") and not before.endswith("CDATA[") else max(brace, 0)
        try:
            yield _DECODER.raw_decode(text, start)[0]
        except (ValueError, RecursionError):
            continue
