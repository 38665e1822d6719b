"""What a page's markup says of its buttons and pickers, and of the parts that a style sheet probably hides."""

import re
from functools import lru_cache

from pageseg.dom.elements import Attributes

_HIDING_CLASS = re.compile(
    r"(?<!\S)(?:(?!overflow|visually|sr-|scroll|small|medium|large|mobile|desktop|print)[\w-]*[-_])?"
    r"(?:hidden|hide|invisible|d-none|display-none|no-display)(?!\S)"
)
_SHOWN_AT_A_WIDTH = re.compile(r"(?<!\S)(?:(?:sm|md|lg|\d?xl):|d-(?:sm|md|lg|x+l)-)(?:block|flex|inline|grid|table)")
_BUTTON_CLASS = re.compile(r"(?<![a-z])(?:btn|button)(?![a-z])", re.IGNORECASE)
_DISABLED_CLASS = re.compile(r"(?<!\S)(?:[\w-]*[-_])?disabled(?!\S)")
_BUTTON_TYPES = ("submit", "button", "image")
_OPTION_ROLES = ("option", "radio", "listbox", "radiogroup", "menuitem")


@lru_cache(maxsize=8192)
def is_hiding_class(classes: str) -> bool:
    return bool(_HIDING_CLASS.search(classes)) and not _SHOWN_AT_A_WIDTH.search(classes)


def is_button(tag: str, attributes: Attributes) -> bool:
    is_styled = tag in ("a", "span", "div") and _BUTTON_CLASS.search(attributes.get("class") or "")
    is_input = tag == "input" and bool(caption_of_input(attributes))
    return tag == "button" or attributes.get("role") == "button" or is_input or bool(is_styled)


def caption_of_input(attributes: Attributes) -> str:
    """The words on an `input` that is a button."""
    kind = (attributes.get("type") or "").lower()
    return attributes.get("alt" if kind == "image" else "value") or "" if kind in _BUTTON_TYPES else ""


def is_disabled(attributes: Attributes) -> bool:
    is_said = attributes.get("disabled", "false") != "false" or attributes.get("aria-disabled") == "true"
    return is_said or bool(_DISABLED_CLASS.search(attributes.get("class") or ""))


def is_option(tag: str, attributes: Attributes) -> bool:
    is_radio = tag == "input" and attributes.get("type") == "radio"
    return is_radio or (tag == "label" and "for" in attributes) or attributes.get("role") in _OPTION_ROLES
