"""Refusing at once what is no CSS selector, where the browser would say so only when the job runs."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from selectolax.lexbor import LexborHTMLParser, SelectolaxError
from tinycss2 import parse_component_value_list, serialize

from pageseg.capture.options import MAX_SELECTOR_LENGTH

_ANY_CONDITION = "[a]"


def validate_selector(selector: str) -> None:
    # A longer one is refused for its length.
    if len(selector) > MAX_SELECTOR_LENGTH:
        return
    try:
        LexborHTMLParser("").css(_without_pseudo_classes(selector))
    except (SelectolaxError, UnicodeError, RecursionError) as error:
        message = _("“%(selector)s” is not a CSS selector. Write one like #menu, .more or button[name=agree].")
        raise ValidationError(message, "invalid", {"selector": selector[:100]}) from error


def _without_pseudo_classes(selector: str) -> str:
    """Chromium knows many more of them than this parser does, so they are left for it to judge."""
    parts: list[str] = []
    for token in parse_component_value_list(selector, skip_comments=True):
        if parts[-1:] == [":"] and token.type in ("ident", "function"):
            parts[-1] = _ANY_CONDITION
        else:
            parts.append(serialize([token]))
    return "".join(parts)
