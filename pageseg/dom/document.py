"""A page's HTML as a tree to edit and write out again."""

import re
import secrets

from selectolax.lexbor import LexborNode

from pageseg.dom.parser import FRAME_HTML, SPLINT, parse_html

_DOCTYPE = re.compile(r"\s*+(?:<(?:\?|!--)[^>]*+>\s*+)*+(<!doctype[^>]*>)", re.IGNORECASE)
_TEMPLATE_TAGS = re.compile(r'^<template(?:"[^"]*"|[^">])*>|</template>$')


class Document:
    def __init__(self, html: str) -> None:
        self.tree = parse_html(html, keep_splints=True)
        # The parser forgets which doctype it read, and that decides how a browser lays the page out.
        self.doctype = match[1] if (match := _DOCTYPE.match(html)) else ""
        self._mark = secrets.token_hex(16)
        self._markups: list[str] = []
        self._inner: dict[int, Document] = {}

    def inner(self, element: LexborNode) -> "Document":
        """The page that a frame holds, or a shadow root's template as a body. Embedding writes it back."""
        if element.mem_id not in self._inner:
            if element.tag == "template":
                # The parser keeps a template's content out of reach, so it is parsed by itself.
                html = "<!DOCTYPE html><body>" + _TEMPLATE_TAGS.sub("", element.html or "")
            else:
                html = framed_html(element)
            self._inner[element.mem_id] = Document(html)
        return self._inner[element.mem_id]

    def replace_with_markup(self, element: LexborNode, markup: str) -> None:
        """For what the tree cannot take in, such as a template with its content."""
        element.replace_with(self._placeholder(markup))

    def html(self) -> str:
        """Call it once, when the edits are done."""
        for element in self.tree.css("pre, textarea, listing"):
            # A parser drops one line break at the start of these.
            if (first := element.first_child) and (first.text_content or "").startswith("\n"):
                first.insert_before("\n")
        for form in self.tree.css(f"[{SPLINT}] form form"):
            # A parser skips a form until it has seen the end of the last one.
            form.insert_before(self._placeholder("</form>"))
        html = (self.tree.root and self.tree.root.html) or ""
        return self.doctype + re.sub(rf"{self._mark}:(\d+);", lambda match: self._markups[int(match[1])], html)

    def _placeholder(self, markup: str) -> str:
        self._markups.append(markup)
        return f"{self._mark}:{len(self._markups) - 1};"


def framed_html(frame: LexborNode) -> str:
    """The frame's document as it was captured, if the page holds it."""
    return frame.attrs.get(FRAME_HTML) or frame.attrs.get("srcdoc") or ""


def force_style(element: LexborNode | None, style: dict[str, str]) -> None:
    """Over the element's own style, and the page's rules."""
    if element is not None:
        rules = "".join(f";{name}:{value}!important" for name, value in style.items())
        element.attrs["style"] = (element.attributes.get("style") or "") + rules


def children_of(node: LexborNode) -> list[LexborNode]:
    """Elements, texts and comments."""
    children, child = [], node.first_child
    while child is not None:
        children.append(child)
        child = child.next
    return children
