"""CSS that asks about the window, answered for the window of a capture."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import tinycss2

# The browser is left to work out `and`, `or` and `not`. No screen of today is a grid of characters.
_ANSWERS = {True: "(grid:0)", False: "(grid:1)"}
_PIXELS = {"px": 1, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "q": 96 / 101.6, "pt": 4 / 3, "pc": 16}
_QUERY_UNITS = _PIXELS | {"em": 16, "rem": 16, "ex": 8, "ch": 8, "dppx": 1, "x": 1, "dpi": 1 / 96, "dpcm": 2.54 / 96}
_COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
}
_BOUNDS = {"min-": ">=", "max-": "<="}
_SILENT = ("none", "no-preference")


@dataclass(frozen=True)
class Window:
    width: int
    height: int
    dark: bool = False
    in_frame: bool = False
    """A frame has a size of its own, which is the same wherever the page is opened."""
    has_touch: bool = False

    def answer_query(self, tokens: Sequence[Any]) -> list[Any]:
        """A media query, or `sizes`, in which each feature that it knows is always true or always false."""
        answered = []
        for token in tokens:
            if token.type != "() block":
                answered.append(token)
            elif (answer := self._feature(_bare(token.content))) is not None:
                answered.append(tinycss2.parse_one_component_value(_ANSWERS[answer]))
            else:
                answered.append(tinycss2.ast.ParenthesesBlock(0, 0, self.answer_query(token.content)))
        return answered

    def answer_values(self, tokens: Sequence[Any]) -> list[Any]:
        """One level of a rule's tokens, with lengths in pixels, one colour scheme, and nested queries answered."""
        answered: list[Any] = []
        in_query, last = False, None
        for token in tokens:
            if token.type == "at-keyword" or token.type == "{} block":
                in_query = token.type == "at-keyword" and token.lower_value == "media"
            elif in_query:
                token = self.answer_query([token])[0]
            elif token.type == "dimension" and (size := self._unit(token.lower_unit)):
                token = tinycss2.parse_one_component_value(f"{token.value * size:.4f}px")
            elif token.type == "ident" and {token.lower_value, last} == {"light", "dark"}:
                while answered.pop().type != "ident":
                    pass
                token = tinycss2.parse_one_component_value(self._scheme)
            if token.type not in ("whitespace", "comment"):
                last = token.lower_value if token.type == "ident" else None
            answered.append(token)
        return answered

    @property
    def _scheme(self) -> str:
        return "dark" if self.dark else "light"

    def _unit(self, unit: str) -> float | None:
        """The pixels in one of a viewport unit."""
        if self.in_frame or "v" not in unit:
            return None
        sides = self.width, self.height
        sizes = {"vw": sides[0], "vi": sides[0], "vh": sides[1], "vb": sides[1], "vmin": min(sides), "vmax": max(sides)}
        size = sizes.get(unit[1:] if unit[0] in "sld" else unit)
        return size and size / 100

    def _feature(self, tokens: list[Any]) -> bool | None:
        if not tokens or tokens[0].type != "ident" or (len(tokens) > 1 and tokens[1] != ":"):
            return self._range(tokens)
        name, wanted = tokens[0].lower_value.removeprefix("-webkit-"), tokens[2:]
        if (keyword := self._keyword(name)) is not None:
            if not wanted:
                return keyword not in _SILENT
            return wanted[0].lower_value == keyword if len(wanted) == 1 and wanted[0].type == "ident" else None
        comparison = _BOUNDS.get(name[:4], "=")
        if name.endswith("device-pixel-ratio") and not tokens[0].lower_value.startswith("-webkit-"):
            return None
        if name.endswith(("width", "height")) and any(token.type == "number" and token.value for token in wanted):
            return None
        own, other = self._quantity(name if comparison == "=" else name[4:]), self._number(wanted)
        return None if own is None or other is None else _COMPARISONS[comparison](own, other)

    def _range(self, tokens: list[Any]) -> bool | None:
        """Such as `400px <= width < 700px`."""
        terms: list[list[Any]] = [[]]
        signs: list[str] = []
        for token in tokens:
            if token not in ("<", ">", "="):
                terms[-1].append(token)
            elif signs and not terms[-1]:
                signs[-1] += token.value
            else:
                signs.append(token.value)
                terms.append([])
        found = [
            self._quantity(term[0].lower_value) if len(term) == 1 and term[0].type == "ident" else self._number(term)
            for term in terms
        ]
        values = [value for value in found if value is not None]
        if not signs or len(values) < len(found) or set(signs) - set(_COMPARISONS):
            return None
        return all(_COMPARISONS[sign](*values[place : place + 2]) for place, sign in enumerate(signs))

    def _keyword(self, name: str) -> str | None:
        if name == "orientation" and not self.in_frame:
            return "portrait" if self.height >= self.width else "landscape"
        return {
            "prefers-color-scheme": self._scheme,
            "prefers-reduced-motion": "no-preference",
            "prefers-reduced-transparency": "no-preference",
            "prefers-contrast": "no-preference",
            "hover": "none" if self.has_touch else "hover",
            "pointer": "coarse" if self.has_touch else "fine",
        }.get(name.removeprefix("any-"))

    def _quantity(self, name: str) -> float | None:
        if name in ("resolution", "device-pixel-ratio"):
            return 1
        if self.in_frame and not name.startswith("device-"):
            return None
        sizes = {"width": self.width, "height": self.height, "aspect-ratio": self.width / self.height}
        return sizes.get(name.removeprefix("device-"))

    def _number(self, tokens: list[Any]) -> float | None:
        """A length in pixels, a resolution, a ratio, or a `calc()` of them."""
        if len(tokens) == 1:
            return self._operand(tokens[0])
        for signs in (("+", "-"), ("*", "/")):
            if places := [place for place, token in enumerate(tokens) if token in signs]:
                sign = tokens[places[-1]].value
                left, right = self._number(tokens[: places[-1]]), self._number(tokens[places[-1] + 1 :])
                if left is None or right is None or (sign == "/" and not right):
                    return None
                return left / right if sign == "/" else {"+": left + right, "-": left - right, "*": left * right}[sign]
        return None

    def _operand(self, token: Any) -> float | None:
        if token.type == "number":
            return token.value
        if token.type == "dimension":
            size = _QUERY_UNITS.get(token.lower_unit) or self._unit(token.lower_unit)
            return size and token.value * size
        if token.type == "function" and token.lower_name == "calc":
            return self._number(_bare(token.arguments))
        return self._number(_bare(token.content)) if token.type == "() block" else None


def _bare(tokens: Sequence[Any]) -> list[Any]:
    return [token for token in tokens if token.type not in ("whitespace", "comment")]
