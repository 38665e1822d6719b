"""What a page states for machines: meta tags, JSON-LD and microdata."""

import html
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from pageseg.mining.json_ld import json_ld
from pageseg.mining.phrases import WORD

Thing = dict[str, Any]

_LONGEST_VALUE = 1000
_MOST_THINGS = 200
_MOST_OWN = 3
_MOST_VALUES = 50
_DEEPEST = 4
_MOST_LEVELS_TO_SCOPE = 30
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060\ufeff\ud800-\udfff]")
_WORK = re.compile(r"Article|Posting|Recipe|HowTo\b|Report|Question\b|Episode|CreativeWork\b", re.IGNORECASE)
_THREAD = re.compile(r"(?:DiscussionForumPosting|Question)\b")
_PAGE = re.compile(r"Page\b", re.IGNORECASE)
_ITEM_PROPERTIES = "[itemprop~=datePublished], [itemprop~=dateCreated], [itemprop~=author]"


def clean(value: object) -> str:
    """One line that a database can hold. Empty for what is no text, or is too long to be a name or a date."""
    if not isinstance(value, str) or len(value) > _LONGEST_VALUE:
        return ""
    return " ".join((value if value.isprintable() else _INVISIBLE.sub("", value)).split())


class Statements:
    def __init__(self, tree: LexborHTMLParser, title: str) -> None:
        """`title` has the words of the page's title and headline, and tells its own story from related ones."""
        self._tags: dict[str, list[str]] = {}
        for meta in tree.tags("meta"):
            attributes = meta.attributes
            if content := attributes.get("content"):
                key = attributes.get("property") or attributes.get("name") or attributes.get("http-equiv")
                if key:
                    self._tags.setdefault(key.lower(), []).append(content)
        self._things = _things_in(list(json_ld(tree)))
        self._by_id = {
            each["@id"]: each for each in self._things if isinstance(each.get("@id"), str) and "name" in each
        }
        self.works = _own_works(self._things, title)[:_MOST_OWN]
        """The JSON-LD of the article, post or recipe that the page holds."""
        self.pages = [each for each in self._things if _PAGE.search(_type_of(each))][:_MOST_OWN]
        self.is_article = bool(self.works) or "article" in self.tag("og:type")
        self.is_thread = any(_THREAD.search(_type_of(work)) for work in self.works)
        self._tree = tree

    @cached_property
    def _items(self) -> list[LexborNode]:
        return self._tree.css(_ITEM_PROPERTIES)[:_MOST_VALUES]

    def tag(self, *keys: str) -> Iterator[str]:
        """The first value of each of these meta tags."""
        return filter(None, (_unescaped(self._tags[key][0]) for key in keys if key in self._tags))

    def tag_values(self, key: str) -> list[str]:
        return list(filter(None, map(_unescaped, self._tags.get(key, ())[:_MOST_VALUES])))

    def values(self, thing: Thing, key: str) -> list[str]:
        """A property's texts. A thing, given in place or by its id, stands for its name."""
        value = thing.get(key)
        return list(filter(None, map(self._name, value[:_MOST_VALUES] if isinstance(value, list) else [value])))

    def site_names(self) -> Iterator[str]:
        for thing in self._things:
            if _type_of(thing) == "WebSite":
                yield from self.values(thing, "name")
        for thing in self.works + self.pages:
            yield from self.values(thing, "publisher")

    def microdata(self, key: str) -> Iterator[str]:
        """The property's values in the item that is the page's own."""
        for node in self._items:
            if key in (node.attrs.get("itemprop") or "").split() and _is_of_own_item(node):
                holder = (node.css_first("[itemprop~=name]") if key == "author" else None) or node
                attributes = holder.attributes
                yield clean(attributes.get("content") or attributes.get("datetime") or holder.text())

    def _name(self, value: Any) -> str:
        if isinstance(value, dict) and "name" not in value:
            value = value.get("@id") if isinstance(value.get("@id"), str) else value.get("@value")
        if isinstance(value, str):
            value = self._by_id.get(value, value)
        return _unescaped(value.get("name") if isinstance(value, dict) else value)


def _unescaped(value: object) -> str:
    """Templates escape once too often, in JSON above all."""
    text = clean(value)
    return clean(html.unescape(text)) if "&" in text else text


def _type_of(thing: Thing) -> str:
    kind = thing.get("@type")
    return " ".join(map(clean, kind[:5])) if isinstance(kind, list) else clean(kind)


def _things_in(values: list[Any]) -> list[Thing]:
    """Those that may describe the page. Comments, reviews and the items of lists lie under other keys."""
    things: list[Thing] = []
    for _ in range(_DEEPEST):
        level = [each for value in values for each in (value[:_MOST_THINGS] if isinstance(value, list) else [value])]
        level = [each for each in level if isinstance(each, dict)][: _MOST_THINGS - len(things)]
        things += level
        values = [each[key] for each in level for key in ("@graph", "mainEntity") if key in each]
    return things


def _own_works(things: list[Thing], title: str) -> list[Thing]:
    works = [
        each
        for each in things
        if (_WORK.search(kind := _type_of(each)) or (kind == "Review" and "itemReviewed" in each))
        and ("author" in each or "datePublished" in each or "dateCreated" in each or "headline" in each)
    ]
    if not works:
        return []
    words = set(WORD.findall(title.lower()))
    names = [set(WORD.findall(_unescaped(each.get("headline") or each.get("name")).lower())) for each in works]
    shares = [len(name & words) / len(name) if name else 0.5 for name in names]
    least = max(0.5, 0.8 * max(shares)) if len(works) > 1 else 0.01 * bool(words)
    return [work for work, share in zip(works, shares, strict=True) if share >= least]


def _is_of_own_item(node: LexborNode) -> bool:
    """That item holds the page's h1, or is a thread. A property outside any item counts in the head alone."""
    scope = node.parent
    for _ in range(_MOST_LEVELS_TO_SCOPE):
        if scope is None or not scope.is_element_node:
            return False
        if scope.tag == "head":
            return True
        if "itemscope" in scope.attrs:
            kind = clean(scope.attrs.get("itemtype"))
            is_thread = bool(_THREAD.search(kind))
            return is_thread or (bool(_WORK.search(kind)) and scope.tag != "body" and scope.css_first("h1") is not None)
        scope = scope.parent
    return False
