"""An element of a page's text, with what its markup says of it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from pageseg.dom.elements import HEADINGS, ORDINAL_WORDS, Attributes, is_hidden, name_words
from pageseg.dom.struck import is_struck
from pageseg.mining.acquisition.controls import is_hiding_class

_LARGE_STYLE = re.compile(r"font-size\s*:\s*(?:(?:1[6-9]|[2-9]\d)px|(?:1[3-9]|[2-9]\d)pt|(?:x+-)?large)", re.IGNORECASE)
_LARGE_SIZES = {"4", "5", "6", "7", "+1", "+2", "+3"}
_TEST_IDS = frozenset(f"data-{name}" for name in ("testid", "test-id", "test", "qa", "cy", "automation-id", "e2e"))
"""Where a build makes up the classes, these still say what an element is."""
_CURRENT_NAMES = frozenset({"primary", "current", "sale", "now", "special", "final"})
_PATH_STEPS = 6
_VEIL_LEVELS = 8
_VEIL_LINES = 40


@lru_cache(maxsize=16_384)
def _name_words(own: str | None, classes: str | None) -> tuple[str, ...]:
    """Classes such as `hover:underline` and `w-[2px]` are only styles."""
    names = " ".join(name for name in (classes or "").split() if ":" not in name and "[" not in name)
    return tuple(word for word in name_words(f"{own or ''} {names}") if word not in ORDINAL_WORDS)


def _is_large(tag: str, attributes: Attributes) -> bool:
    is_sized = tag == "font" and attributes.get("size") in _LARGE_SIZES
    return tag == "big" or is_sized or bool(_LARGE_STYLE.search(attributes.get("style") or ""))


class Element:
    """An element, with what it inherits from those around it."""

    address: str | None = None
    """The target of the link that it is or lies in."""
    heading: int = 0
    cell: Element | None = None
    hidden: bool = False
    """It shows only once a tab is opened or a script has run."""
    struck: bool = False
    bold: bool = False
    large: bool = False

    def __init__(self, tag: str, attributes: Attributes, inline: bool, parent: Element | None, first_line: int) -> None:
        self.tag = tag
        self.attributes = attributes
        self.inline = inline
        self.parent = parent
        self.children: list[Element] = []
        self.first_line = first_line
        self.end_line = first_line
        """One past its last line."""
        self.has_image = tag == "img"
        around = parent or self
        self.address = attributes.get("href") or around.address if tag == "a" else around.address
        self.heading = int(tag[1]) if tag in HEADINGS else around.heading
        self.cell = self if tag in ("td", "th") else around.cell
        self.hidden = around.hidden or (("style" in attributes or "hidden" in attributes) and is_hidden(attributes))
        self.struck = around.struck or is_struck(tag, attributes)
        self.bold = around.bold or tag in ("b", "strong", "th", "dt", "big")
        self.large = around.large or (("style" in attributes or tag in ("font", "big")) and _is_large(tag, attributes))
        self.names = _name_words(attributes.get("id"), attributes.get("class"))
        """The words of its id and classes."""
        if not _TEST_IDS.isdisjoint(attributes):
            self.names += _name_words(attributes[min(_TEST_IDS.intersection(attributes))], None)
        self.property = attributes.get("itemprop") or attributes.get("property") or attributes.get("rel") or ""
        self.role = attributes.get("role") or ""
        self._path: tuple[str, ...] = ()

    @property
    def path(self) -> tuple[str, ...]:
        """The tags and names of the last steps that lead to it."""
        if not self._path:
            self._path = tuple([".".join((each.tag, *each.names)) for each in self.outwards(_PATH_STEPS)][::-1])
        return self._path

    @property
    def line_count(self) -> int:
        return self.end_line - self.first_line

    def outwards(self, levels: int) -> Iterator[Element]:
        """Itself, and then those around it."""
        element: Element | None = self
        while element and levels:
            yield element
            element, levels = element.parent, levels - 1

    def is_veiled(self) -> bool:
        """A class probably hides it. One on most of a page is taken off by a script, so only near ones count."""
        classes = (
            each.attributes.get("class") for each in self.outwards(_VEIL_LEVELS) if each.line_count < _VEIL_LINES
        )
        return any(map(is_hiding_class, filter(None, classes)))


def only_styles_struck_text(box: Element) -> bool:
    """A class such as `price--strike-style` on a box says how an old price would look there."""
    if is_struck(box.tag, {"style": box.attributes.get("style")}):
        return False
    inner = [*box.children, *(element for child in box.children for element in child.children)]
    return box.line_count > 2 or any(not _CURRENT_NAMES.isdisjoint(element.names) for element in inner)
