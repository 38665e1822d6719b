"""Rewriting CSS, token by token."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import tinycss2
from tinycss2.bytes import decode_stylesheet_bytes

from pageseg.errors import InputError
from pageseg.translation import gettext as _

Tokens = Sequence[Any]

_GROUPING_RULES = frozenset({"media", "supports", "layer", "container", "scope"})
_STYLE_END = re.compile(r"</(?=style)", re.IGNORECASE)
# In these, `url(#a)` loads the page itself as a picture. In others, such as `fill`, it names an element.
_LOADS = re.compile(r"(-\w+-)?(background|content|cursor|list-style|border-image|shape-outside|src)", re.IGNORECASE)
_BRACKETS = {"() block": "()", "[] block": "[]", "{} block": "{}"}


def css_text(tokens: Tokens) -> str:
    # tinycss2 cannot write back the marks that it leaves for a string or an address that never ends.
    return tinycss2.serialize(token for token in tokens if not (token.type == "error" and token.kind.startswith("eof")))


def decode_sheet(body: bytes, content_type: str) -> str:
    return decode_stylesheet_bytes(body, content_type.partition("charset=")[2].strip("\"' ") or None)[0]


def may_load(css: str) -> bool:
    """False only for CSS that has no address, which is told far sooner than it is parsed."""
    lower = css.lower()
    return "url(" in lower or "@import" in lower or "image-set(" in lower


@dataclass(frozen=True)
class CssRewriter:
    """Each field changes one part of the CSS. Addresses are given as they are written."""

    address: Callable[[str], str]
    """Of a picture or a font."""
    imported: Callable[[str], str | None]
    """The address of another sheet. None drops the rule."""
    selectors: Callable[[Tokens], str] = tinycss2.serialize
    media: Callable[[Tokens], Tokens] = list
    values: Callable[[Tokens], Tokens] = list
    """One level of a rule's content."""
    style_rule: Callable[[str], str] = str
    """A whole rule, after the other changes."""
    address_under: Callable[[Tokens], Callable[[str], str] | None] = lambda _selectors: None
    """For a rule's selectors, what takes the place of `address` in that rule, if anything."""

    def sheet(self, css: str) -> str:
        """The result can stand in a `style` element."""
        return _STYLE_END.sub(r"<\\/", _unless_too_deep(self._rules, tinycss2.parse_stylesheet(css)))

    def declarations(self, tokens: str | Tokens) -> str:
        """Such as a `style` attribute."""
        parsed = tinycss2.parse_component_value_list(tokens) if isinstance(tokens, str) else tokens
        return _unless_too_deep(self._values, parsed)

    def _rules(self, rules: Tokens) -> str:
        return "".join(map(self._rule, rules))

    def _rule(self, rule: Any) -> str:
        if rule.type == "qualified-rule":
            own = replace(self, address=address) if (address := self.address_under(rule.prelude)) else self
            return self.style_rule(f"{self.selectors(rule.prelude)}{{{own._values(rule.content)}}}")
        if rule.type != "at-rule":
            return "" if rule.type == "error" else rule.serialize()
        name = rule.lower_at_keyword
        if name == "import":
            return self._import([token for token in rule.prelude if token.type != "comment"])
        start = f"@{rule.at_keyword}{css_text(self.media(rule.prelude) if name == 'media' else rule.prelude)}"
        if rule.content is None:
            return f"{start};"
        if name in _GROUPING_RULES:
            return f"{start}{{{self._rules(tinycss2.parse_rule_list(rule.content))}}}"
        return f"{start}{{{self._values(rule.content)}}}"

    def _import(self, tokens: Tokens) -> str:
        first = next((place for place, token in enumerate(tokens) if token.type != "whitespace"), None)
        if first is None or (address := self.imported(_address_in(tokens[first], is_expected=True) or "")) is None:
            return ""
        return f"@import {_url_token(address)}{css_text(self.media(tokens[first + 1 :]))};"

    def _values(self, tokens: Tokens, are_addresses: bool = False, name: str = "") -> str:
        """`name` is that of the property in which the tokens start."""
        parts, word = [], ""
        for token in self.values(tokens):
            name, word = word if token == ":" else name, token.value if token.type == "ident" else word
            if written := _address_in(token, are_addresses):
                is_element = written.startswith("#") and not _LOADS.match(name)
                parts.append(_url_token(written if is_element else self.address(written)))
            elif token.type == "function":
                arguments = self._values(token.arguments, token.lower_name.endswith("image-set"), name)
                parts.append(f"{token.name}({arguments})")
            elif token.type in _BRACKETS:
                parts.append(self._values(token.content).join(_BRACKETS[token.type]))
            else:
                parts.append(css_text([token]) if token.type == "error" else token.serialize())
        return "".join(parts)


def _unless_too_deep(write: Callable[[Tokens], str], tokens: Tokens) -> str:
    try:
        return write(tokens)
    except RecursionError as error:
        raise InputError(_("The page's style sheets are nested too deeply. Simplify them.")) from error


def _address_in(token: Any, is_expected: bool) -> str | None:
    """Where an address is expected, a plain string is one."""
    if token.type == "function" and token.lower_name == "url":
        return next((argument.value for argument in token.arguments if argument.type == "string"), None)
    return token.value if token.type == "url" or (is_expected and token.type == "string") else None


def _url_token(address: str) -> str:
    return 'url("{}")'.format(re.sub(r'["\\\n\r\f]', lambda match: f"\\{ord(match[0]):x} ", address))
