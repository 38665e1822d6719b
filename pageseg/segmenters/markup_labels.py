"""The default labels that a page's own markup declares."""

import re
from functools import lru_cache

from pageseg.layout import Node

_BY_ROLE = {
    "banner": "header",
    "navigation": "nav",
    "main": "article",
    "article": "article",
    "complementary": "aside",
    "contentinfo": "footer",
    "search": "form",
}
_BY_TAG = {
    "HEADER": "header",
    "NAV": "nav",
    "MAIN": "article",
    "ARTICLE": "article",
    "ASIDE": "aside",
    "FOOTER": "footer",
}
_AD = re.compile(r"\b(?:ads?|adverts?|advertisements?|advertising|adsense|adsbygoogle|adslot|adunit|sponsored)\b")
_NOT_AD = re.compile(r"\b(?:no|has|with|without|free)\b")
_AD_SERVER = re.compile(r"https?://(?:ads?\.|[^/]*(?:doubleclick|googlesyndication|adserver))")
_BY_NAME = {
    "comments": re.compile(r"comments|comments? (?:list|area|section)|disqus thread"),
    "header": re.compile(r"(?:(?:site|page|global) )?header|masthead"),
    "footer": re.compile(r"(?:(?:site|page|global) )?footer"),
    "nav": re.compile(r"(?:(?:site|main|top|primary|global) ?)?(?:nav|navbar|navigation|menu)|breadcrumbs?"),
    "aside": re.compile(r"(?:(?:left|right) )?side ?bar"),
}
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_LONGEST_NAME = 200


def words_of(name: str) -> str:
    """An id or a class as lower-case words: "topAd_2" gives "top ad"."""
    return " ".join(_WORD.findall(name)).lower()


def declared_label(node: Node) -> str | None:
    """What the page's author says that an element is, by its role, tag, id or class."""
    attributes = node.attributes
    if not attributes or node.tag == "BODY":
        return _BY_TAG.get(node.tag)
    named = _named_label(f"{attributes.get('id', '')} {attributes.get('class', '')}"[:_LONGEST_NAME])
    if named == "ad" or _AD_SERVER.match(attributes.get("src", "")):
        return "ad"
    return _BY_ROLE.get(attributes.get("role", "")) or _BY_TAG.get(node.tag) or named


@lru_cache(maxsize=4096)
def _named_label(names: str) -> str | None:
    phrases = [words_of(name) for name in names.split()]
    if any(_AD.search(phrase) and not _NOT_AD.search(phrase) for phrase in phrases):
        return "ad"
    return next((label for label, pattern in _BY_NAME.items() if any(map(pattern.fullmatch, phrases))), None)
