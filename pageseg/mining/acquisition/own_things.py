"""Which of the things in a page's data the page is about."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from urllib.parse import unquote

from pageseg.mining.acquisition.microdata import Thing
from pageseg.mining.acquisition.statements import texts_at
from pageseg.mining.acquisition.values import words_of

ALIKE = 0.6
"""The likeness from which a name passes for the page's."""

_LEADS_TO_THE_THING = ("@graph", "mainEntity", "itemReviewed", "object", "about")
_ABOUT_THE_SITE = re.compile(
    r"WebSite|\w*Page|\w*Organization|Corporation|\w*List|ListItem|Review|\w*Rating|\w*Store|LocalBusiness|Person|Brand"
    r"|WP\w+|SiteNavigationElement|Breadcrumb|ImageObject|VideoObject|\w*Action|PostalAddress|Question|Answer|Comment"
    r"|MerchantReturnPolicy|OfferShippingDetails|ContactPoint",
    re.IGNORECASE,
)
_CODE = re.compile(r"[^\W_]*\d[^\W_]*")
_SHORTEST_CODE = 5
_DEEPEST = 6


class Subject:
    """What the page is about, by its titles, its main headings and its addresses."""

    def __init__(self, titles: Iterable[str], headings: Iterable[str], addresses: Iterable[str]) -> None:
        self._headings = [words for name in headings if (words := frozenset(words_of(name)))]
        self._titles = [words for name in titles if (words := frozenset(words_of(name)))]
        self.names = [*self._headings, *self._titles]
        self.paths = {path for address in addresses if (path := path_of(address))}
        self.codes = {code for path in self.paths for code in _CODE.findall(path) if len(code) >= _SHORTEST_CODE}
        """What may be an id in its address."""
        self._letters = ["".join(words_of(path)) for path in self.paths]

    def has_code(self, text: str) -> bool:
        """Whether an address holds it, with or without its punctuation."""
        code = "".join(words_of(text))
        return len(code) >= _SHORTEST_CODE and not code.isalpha() and any(code in path for path in self._letters)

    def is_named_with(self, text: str) -> bool:
        words = set(words_of(text))
        return any(words <= name or "".join(words_of(text)) in name for name in self._headings or self.names)

    def is_titled(self, heading: str) -> bool:
        """A title has most of its words, which are more than a site's name."""
        words = set(words_of(heading[:500]))
        return any(len(words & title) > max(1, ALIKE * len(words)) for title in self._titles)

    def likeness(self, name: str) -> float:
        """From 0 to 1. A title adds the site's name to the thing's, and a heading may be shorter than either."""
        words = frozenset(words_of(name[:500]))
        shares = ((len(words & own), len(own)) for own in self.names if words)
        return max((0.6 * shared / len(words) + 0.4 * shared / size for shared, size in shares), default=0.0)

    def is_at(self, address: str) -> bool:
        path = path_of(address).partition("?")[0]
        return bool(path) and any(path == own.partition("?")[0] and "?" not in own for own in self.paths)


def path_of(address: str) -> str:
    """What follows the host, in lower case."""
    return unquote(re.sub(r"^(?:\w+:)?//[^/?]*|#.*", "", address.strip()[:2000])).strip("/").lower()


def things_in(value: Any, depth: int = 0) -> Iterator[Thing]:
    """Those at the top of the data, and those that a page or a review is said to be about."""
    for thing in value if isinstance(value, list) else [value]:
        if isinstance(thing, dict) and depth <= _DEEPEST:
            yield thing
            for key in _LEADS_TO_THE_THING:
                yield from things_in(thing.get(key), depth + 1)
        elif isinstance(thing, list) and depth <= _DEEPEST:
            yield from things_in(thing, depth + 1)


def own_things(things: Sequence[Thing], subject: Subject) -> list[Thing]:
    """The one that is most like the page, with its namesakes. One that has no rival needs no likeness."""
    things = [thing for thing in things if not _is_about_the_site(thing) and "@graph" not in thing]
    named = [(thing, name) for thing in things if (name := next(texts_at(thing, "name", "headline"), ""))]
    scores = [
        subject.likeness(name) + 0.5 * any(map(subject.is_at, texts_at(thing, "url", "@id"))) for thing, name in named
    ]
    best = max(scores, default=0.0)
    is_alone = len({name for _, name in named}) == 1
    own = [
        thing
        for (thing, name), score in zip(named, scores, strict=True)
        if is_alone or (best >= ALIKE - 0.1 and (score >= best - 0.02 or _is_other_view(thing, name, named, subject)))
    ]
    # An offer often stands outside its product's markup. Several of them belong to a list.
    nameless = [thing for thing in things if not any(texts_at(thing, "name", "headline"))]
    kinds = [kinds_of(thing) for thing in nameless[:50]]
    return own + [thing for thing, kind in zip(nameless, kinds, strict=False) if kinds.count(kind) <= 2]


def _is_other_view(thing: Thing, name: str, named: list[tuple[Thing, str]], subject: Subject) -> bool:
    """A page may describe its thing twice, as a group and as a product, with names that differ a little."""
    return (
        len(named) <= 3
        and subject.likeness(name) >= ALIKE
        and [kinds_of(each) for each, _ in named].count(kinds_of(thing)) == 1
    )


def kinds_of(thing: Thing) -> tuple[str, ...]:
    return tuple(kind.rpartition("/")[2] for kind in texts_at(thing, "@type"))


def _is_about_the_site(thing: Thing) -> bool:
    kinds = kinds_of(thing)
    return bool(kinds) and all(map(_ABOUT_THE_SITE.fullmatch, kinds))
