"""Which link of a list's card leads to the item's own page."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple
from urllib.parse import urlsplit

from selectolax.lexbor import LexborNode

from pageseg.dom.elements import HEADINGS, name_words
from pageseg.mining.links import ancestors, link_address

_ACTION = re.compile(
    r"\b(?:wish ?list|favou?rites?|compare|cart|basket|login|sign ?in|share|quick ?(?:view|shop|look)|add to|vote)\b"
)
_ASIDE = re.compile(r"\b(?:brands?|vendors?|manufacturers?|sellers?|authors?|users?|categor(?:y|ies)|tags?|reviews?)\b")
_TITLE = frozenset({"title", "name", "headline"})
_FILE = re.compile(r"\.(?:jpe?g|png|gif|webp|avif|svg|pdf|zip|mp[34])$", re.IGNORECASE)
_MOST_LINKS = 60


class Link(NamedTuple):
    url: str
    node: LexborNode


def is_file(url: str) -> bool:
    return bool(_FILE.search(urlsplit(url).path))


def is_action(url: str) -> bool:
    """It does something with an item, such as putting it in the basket."""
    parts = urlsplit(url)
    script = parts.path.rstrip("/").rpartition("/")[2].partition(".")[0].lower()
    return bool(_ACTION.search(_route(url)) or (parts.query and _ACTION.fullmatch(script)))


def _route(url: str) -> str:
    """The last part of a path is the item's name, which may be that of a basket or a cart."""
    parts = urlsplit(url)
    folders = parts.path.rstrip("/").rpartition("/")[0]
    return " ".join(name_words(f"{folders} {re.sub(r'=[^&]*', '', parts.query)}"[:500]))


def place_of(node: LexborNode) -> tuple[str, ...]:
    """The tags of a link and of the elements around it, with its first class. The same in each card of a template."""
    first_class = name_words(next(iter((node.attributes.get("class") or "").split()), ""))
    return (*(each.tag or "" for each in islice(ancestors(node), 3)), *first_class)


class ItemLinks:
    """For the pages of one list: where earlier cards had their link decides for a page with few."""

    def __init__(self) -> None:
        self._chosen: Counter[tuple[str, ...]] = Counter()

    def of(self, cards: Sequence[Sequence[LexborNode]], base: str) -> list[Link | None]:
        """A card is given as its topmost elements."""
        targets = [_targets(card, base) for card in cards]
        sharers = Counter(url for card in targets for url in card)
        scores = [
            {url: _score(url, nodes, sharers[url], len(cards)) for url, nodes in each.items()} for each in targets
        ]
        for card, own in zip(targets, scores, strict=True):
            if own:
                self._chosen.update({place_of(node) for node in card[max(own, key=own.__getitem__)]})
        most = max(self._chosen.values(), default=1)
        links: list[Link | None] = []
        for card, own in zip(targets, scores, strict=True):
            for url, nodes in card.items():
                own[url] += 4 * max(self._chosen[place_of(node)] for node in nodes) / most
            best = max(own, key=own.__getitem__, default=None)
            if best is None or own[best] < 2:
                links.append(None)
            else:
                links.append(Link(best, max(card[best], key=lambda node: len(node.text().strip()))))
        return links


def _targets(card: Sequence[LexborNode], base: str) -> dict[str, list[LexborNode]]:
    nodes = [node for top in card for node in top.css("a[href]")]
    nodes += (node for top in card[:1] for node in islice(ancestors(top), 1, 4) if node.tag == "a")
    targets = defaultdict(list)
    for node in nodes[:_MOST_LINKS]:
        url = link_address(base, node.attributes.get("href") or "")
        if url and url != base and not is_file(url):
            targets[url].append(node)
    return targets


def _score(url: str, nodes: list[LexborNode], sharers: int, cards: int) -> float:
    """An item's page is linked from its title and its picture, and from no other card."""
    near = [each for node in nodes for each in islice(ancestors(node), 2)]
    names = name_words(" ".join(each.attributes.get("class") or "" for each in near)[:500])
    own_names = " ".join(name_words(" ".join(node.attributes.get("class") or "" for node in nodes)[:500]))
    is_heading = any(each.tag in HEADINGS for node in nodes for each in (*islice(ancestors(node), 3), *node.css("*")))
    return (
        3 * is_heading
        + 1.5 * bool(_TITLE.intersection(names))
        + 1.5 * any(node.css_first("img, picture") is not None for node in nodes)
        + 1.5 * (len(nodes) > 1)
        + min(max(len(" ".join(node.text().split())) for node in nodes), 40) / 20
        - 8 * is_action(url)
        - 3 * all(_ACTION.search(" ".join(name_words(node.attributes.get("class") or ""))) for node in nodes)
        - 3 * bool(_ASIDE.search(own_names) or _ASIDE.search(_route(url)))
        - (8 if sharers > max(2, cards / 2) else 2 * (sharers > 1))
    )
