"""Writing XML that is well-formed whatever the text."""

import re
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from pageseg.formats.records import DescribedBlock

_DEEPEST_LEVEL = 40
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def add(parent: Element, tag: str, attributes: dict[str, Any] | None = None, text: str | None = None) -> Element:
    """A new last child. Attributes that are None are left out."""
    values = {name: str(value) for name, value in (attributes or {}).items() if value is not None}
    element = SubElement(parent, tag, values)
    element.text = text
    return element


class NestedElements:
    """Where each block's element goes: in its parent's. XML readers refuse deep nesting, so it ends at some level."""

    def __init__(self, root: Element) -> None:
        self._root = root
        self._homes: dict[int | None, Element] = {}

    def home_of(self, item: DescribedBlock) -> Element:
        return self._homes.get(item.parent, self._root)

    def note(self, item: DescribedBlock, element: Element) -> None:
        """Call before its children are placed."""
        self._homes[item.index] = element if item.level < _DEEPEST_LEVEL else self.home_of(item)


def xml_bytes(root: Element) -> bytes:
    """The document in UTF-8, with U+FFFD for each character that XML forbids."""
    indent(root)
    document = _FORBIDDEN.sub("\ufffd", tostring(root, encoding="unicode")).replace("\r", "&#13;")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{document}\n'.encode()
