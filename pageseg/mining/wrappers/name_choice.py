"""A name from a label or from ids and classes, of which many say nothing of what an element holds."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from pageseg.dom.elements import name_words

LONGEST_NAME = 80

_LAYOUT_WORDS = frozenset({
    "div", "span", "table", "id", "col", "row", "cell", "container", "wrap", "wrapper", "inner", "outer", "main",
    "content", "section", "text", "left", "right", "center", "bold", "small", "medium", "large", "normal", "regular",
    "blue", "red", "green", "grey", "gray", "black", "white", "dark", "light", "box", "block", "module", "value",
    "styled", "styles", "style", "component", "root", "typography", "body", "primary", "secondary", "default", "mui",
    "undefined", "null",
})  # fmt: skip
_CONTENT_WORDS = frozenset({"title", "name", "price", "brand", "vendor", "author", "date", "rating", "description"})
# What CSS-in-JS libraries and frameworks write. The digits are gone from a mark.
_GENERATED = re.compile(r"(?:css|sc|jsx|jss|svelte|astro|emotion|ng|data-v|tw|elementor-element)(?:[-_].*)?")
_GENERATED_END = re.compile(r"-sc-.*|(?<=_)(\w+?__)[\w-]{3,5}$")
_UTILITY = re.compile(
    r".*[:\[/!@].*|(?:u-)?-?(?:[mp][trblxyse]?|[whzg]|size|top|bottom|inset)-(?:(?:sm|md|lg|xl)-)?"
    r"(?:[.-]*|auto|px|full|screen|fit|min|max)"
    r"|(?:u-)?(?:text|font|bg|border|rounded|shadow|flex|gap|justify|align|self|space|leading|tracking|overflow|opacity"
    r"|cursor|transition|duration|ease|object|aspect|whitespace|break|float|position|min|max|col|fs|fw|lh|d|ring"
    r"|line-clamp|grid-cols|grid-rows|inline|shrink|grow|basis|is|has|no|not|decoration|pull|margin|padding)(?:-.*)?"
    r"|items-(?:center|start|end|baseline|stretch)|order-*|grid|relative|absolute|fixed|sticky|static|hidden|visible"
    r"|truncate|uppercase|lowercase|capitalize|italic|underline|nowrap|antialiased|group|peer|clearfix|notranslate"
    r"|[mp][trblxyvha]|tabular-nums|line-through|sr-only|visually-?hidden"
)
_FOR_SCREEN_READERS = re.compile(
    r"(?<!not-)sr[-_]?(?:only|text)|visually[-_]?hidden|screen[-_]?reader|off-?screen|^\.clipped"
)
_SYLLABLE = re.compile(
    r"(?:[b-z]|s?[cpt]h?[lr]?|[bfgk][lr]|[dw]r|s[hklmnqw]|sch[lmnrw]?|shr|[gw]h|[dtz]w|kn|pf|ps)?[aeiouy]"
)
_UNSPOKEN = re.compile(r"q(?![u]|$)|[^aeiouy]{6}|j[^aeiouysk]|[bcdfghjkpqstvwxz]x|v[bcdfghjkmpqwxz]|[fv]w")
_TOKEN = re.compile(r"[^\W_]+")


def slug(text: str, words: int = 5) -> str:
    """Letters of any script stay, with the marks that belong to them."""
    kept = "".join(char if unicodedata.category(char)[0] in "LMN" else " " for char in text.lower().replace("(s)", ""))
    return "_".join(kept.split()[:words])[: LONGEST_NAME - 10]


def name_from_marks(marks: Iterable[str]) -> str:
    """An item property goes before a class, and that before an id."""
    named = [(mark[0], words) for mark in marks if mark[0] in "@.#" and (words := telling_words(mark))]
    if not named:
        return ""
    _sign, words = min(named, key=lambda pair: ("@.#".find(pair[0]), _CONTENT_WORDS.isdisjoint(pair[1])))
    return slug(" ".join(words[-3:]))


@lru_cache(maxsize=8192)
def telling_words(mark: str) -> tuple[str, ...]:
    """None for `css-1x2y3z` or `mt-4`, and `card` and `title` for `Card_title__a8Xk2`."""
    name = mark[1:]
    if _GENERATED.fullmatch(name) or _UTILITY.fullmatch(name):
        return ()
    name = _GENERATED_END.sub(
        lambda match: match[0] if match[1] and match[0].islower() and "0" not in match[0] else match[1] or "", name
    )
    words = [word for token in _TOKEN.findall(name) if not _is_hash(token) for word in name_words(token)]
    is_short_form = words == [name] and 2 <= len(name) <= 4  # As `mpn`.
    words = [word for word in words if is_short_form or (len(word) > 2 and _is_word(word))]
    return tuple(dict.fromkeys(word for word in words if word not in _LAYOUT_WORDS))


def _is_word(word: str) -> bool:
    """Whether one can say it, which the prefixes of programmers and most hashes fail."""
    return bool(_SYLLABLE.match(word)) and not _UNSPOKEN.search(word)


def _is_hash(token: str) -> bool:
    words = name_words(token)
    long_words = [word for word in words if len(word) > 3 and _is_word(word)]
    if "0" in token:
        return len(words) > len(long_words)
    return len(words) > 1 and (not long_words or len(words) > 2 * len(long_words) + 1)


@lru_cache(maxsize=8192)
def is_for_screen_readers(marks: frozenset[str]) -> bool:
    return any(_FOR_SCREEN_READERS.search(mark.lower()) for mark in marks)
