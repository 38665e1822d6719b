"""The JSON-LD of a page, and JSON as pages write it: wrapped, commented, escaped or with a comma too many."""

import html
import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from pageseg.translation import gettext as _
from pageseg.translation import grouped

MOST_CHARACTERS = 2_000_000

DECODER = json.JSONDecoder(strict=False, parse_float=str)
"""Fractions stay text, as they were written."""

_WRAPPING = re.compile(r"(?:[\s;,\ufeff]|<!\[CDATA\[|\]\]>|<!--|-->|/\*.*?(?:\*/|\Z)|//[^\n{]*)*+", re.DOTALL)
_STRING_OR_SURPLUS = re.compile(r'("(?:[^"\\]|\\.)*+"?)|/\*.*?(?:\*/|\Z)|//[^\n]*|,(?=\s*+[]}])', re.DOTALL)
_ESCAPE = re.compile(r'(\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})|\\')


def json_ld(tree: LexborHTMLParser, on_unread: Callable[[str], None] = lambda note: None) -> Iterator[Any]:
    """The values of the page's scripts. `on_unread` is told of each script that is broken or past the page's limit."""
    left = MOST_CHARACTERS
    for number, script in enumerate(tree.css('script[type*="application/ld+json" i]'), 1):
        text = script.text()
        if len(text) > left:
            on_unread(
                _("JSON-LD script %(number)s was not read: a page may have %(limit)s characters of JSON-LD.")
                % {"number": number, "limit": grouped(MOST_CHARACTERS)}
            )
            continue
        left -= len(text)
        values, fault = json_values(text)
        yield from values
        if fault:
            on_unread(
                _("JSON-LD script %(number)s is not valid JSON (%(fault)s), so what it says from there on is missing.")
                % {"number": number, "fault": fault}
            )


def json_values(text: str) -> tuple[list[Any], str]:
    """The values that stand one after another in the text, and the fault that ended the reading, if one did."""
    values, fault = _values(text)
    if fault:
        is_escaped = re.search(r"[{\[]\s*&(?:quot|#0*34|#x22);", text[:200])
        mended, still = _values(_mended(html.unescape(text) if is_escaped else text))
        if not still or len(mended) > len(values):
            return mended, still
    return values, fault


def _values(text: str) -> tuple[list[Any], str]:
    values: list[Any] = []
    end = 0
    while (wrapping := _WRAPPING.match(text, end)) and wrapping.end() < len(text):
        try:
            value, end = DECODER.raw_decode(text, wrapping.end())
        except json.JSONDecodeError as error:
            return values, _("line %(line)s, column %(column)s") % {"line": error.lineno, "column": error.colno}
        except (ValueError, RecursionError):
            return values, _("too deep, or too long a number")
        values.append(value)
    return values, ""


def _mended(text: str) -> str:
    opening = _WRAPPING.match(text)
    text = text[opening.end() if opening else 0 :]
    for _pass in range(2):  # A comment may stand between the last comma and its bracket.
        text = _STRING_OR_SURPLUS.sub(lambda match: match[1] or "", text)
    return _ESCAPE.sub(lambda match: match[1] or "", text)
