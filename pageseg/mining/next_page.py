"""The link to a list's next page."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from enum import IntEnum
from itertools import islice
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from pageseg.addresses import site_of
from pageseg.dom.elements import name_words
from pageseg.dom.resources import base_address
from pageseg.mining.links import ancestors, link_address
from pageseg.mining.page_numbers import differs_in_a_number, step_between
from pageseg.mining.pager_words import FILLERS, LOAD_WORDS, MORE_WORDS, NEXT_WORDS, OTHER_WAYS, PAGE_WORDS, words_in

_ADDRESSES = ("href", "data-href", "data-url", "data-next", "data-next-url", "data-next-page")
_LINKS = ", ".join(["a[href]", "link[rel~=next i][href]", *(f"[{name}]:not(a[href])" for name in _ADDRESSES[1:])])
_ARROW = re.compile(r"[-=]*[>›»→⟩〉❯❭▶►▸⇒⟶➔➜➝＞≫]{1,2}")
_PAGER = re.compile(r"pagin|pager|paging|\bpages\b|page ?(?:nav|numbers|links?\b|item)|load ?more")
_SLIDES = re.compile(r"carousel|slide|slick|swiper|splide|\bowl\b|glide|flickity|lightbox|calendar|datepicker")
_SINGLE = re.compile(r"(?:next|prev|previous) (?:product|post|article|item|story|topic|thread)\b|post navigation")
_CURRENT = frozenset({"current", "active", "selected"})
_LONGEST_LABEL = 60
_PAGER_LEVELS = 4


class _Rank(IntEnum):
    NONE = 0
    HINTS = 1
    SAYS = 2
    """By its words alone."""
    POINTS = 3
    """From here on, its address or its place in a pager agrees."""
    SKIPS = 4
    """It says next, but the numbers know a nearer page."""
    NUMBERED = 5
    SURE = 6


class _Link(NamedTuple):
    node: LexborNode
    url: str
    text: str
    step: int | None


def next_page(tree: LexborHTMLParser, url: str) -> str | None:
    """None on a list's last page, and on a page that is no list."""
    base = base_address(tree, url)
    links = [link for node in tree.css(_LINKS) if (link := _link(node, base, url))]
    numbered = _numbered(links, url)
    ranked = [(rank, link) for link in links if link.url != url and (rank := _rank(link, url, numbered))]
    # Where each card has a link that says "Weiter" or shows an arrow, those lead to the items.
    uses = Counter(text for text, _url in {(link.text, link.url) for rank, link in ranked if rank < _Rank.POINTS})
    ranked = [(rank, link) for rank, link in ranked if rank >= _Rank.POINTS or uses[link.text] == 1]
    return max(ranked, key=lambda pair: (pair[0], -(pair[1].step or 0)))[1].url if ranked else None


def goes_on_by_script(tree: LexborHTMLParser) -> bool:
    """Whether a button with no address offers more of the list."""
    for node in tree.css("button, a:not([href]), a[href^='#'], a[href^=javascript i]"):
        for words in map(set, map(words_in, _labels(node, _text(node)))):
            is_more = words & MORE_WORDS and words & LOAD_WORDS
            is_next = words & NEXT_WORDS and words & PAGE_WORDS and node.tag == "button"
            if (is_more or is_next) and not _is_disabled(node) and not _SLIDES.search(_names_around(node)):
                return True
    return False


def _link(node: LexborNode, base: str, url: str) -> _Link | None:
    attributes = node.attributes
    for name in _ADDRESSES:
        written = attributes.get(name) or ""
        if (name == "href" or "/" in written or "?" in written) and (target := link_address(base, written)):
            return _Link(node, target, _text(node), step_between(url, target))
    return None


def _text(node: LexborNode) -> str:
    return " ".join(node.text(separator=" ").split())


def _rank(link: _Link, url: str, numbered: dict[str, int]) -> _Rank:
    """`numbered` has how far each numbered page lies past this one."""
    ahead = numbered.get(link.url)
    if (link.step is not None and link.step <= 0 and ahead != 1) or _is_disabled(link.node):
        return _Rank.NONE
    is_paged = bool(link.step) or ahead == 1
    labels = [set(words) for label in _labels(link.node, link.text) if (words := words_in(label))]
    is_declared = "next" in (link.node.attributes.get("rel") or "").lower().split()
    says_next = any(words & NEXT_WORDS and (is_paged or words <= NEXT_WORDS | FILLERS) for words in labels)
    if is_paged and (is_declared or says_next):
        return _Rank.SURE if ahead in (None, 1) else _Rank.SKIPS
    if ahead is not None:
        return _Rank.NUMBERED if ahead == 1 else _Rank.NONE
    says_more = any(words & MORE_WORDS for words in labels)
    own_names = set(_own_names(link.node)) if len(link.text) <= _LONGEST_LABEL else set()
    is_arrow = _ARROW.fullmatch(link.text.replace(" ", "")) or (not link.text and "right" in own_names)
    if not (is_declared or says_next or says_more or is_arrow or "next" in own_names):
        return _Rank.NONE
    if any(words & OTHER_WAYS for words in labels) or own_names & {"prev", "previous", "last"}:
        return _Rank.NONE
    if is_paged:
        # Alone, a double arrow is the next page. Beside numbers it is the last, or the next ten.
        is_jump = is_arrow and numbered and 1 not in numbered.values() and link.step != 1
        return _Rank.NONE if is_jump else _Rank.POINTS
    around = _names_around(link.node)
    names_a_thing = any(not words <= NEXT_WORDS | FILLERS | MORE_WORDS | LOAD_WORDS for words in labels)
    if names_a_thing or len(link.text) > _LONGEST_LABEL or _SLIDES.search(around) or _SINGLE.search(around):
        return _Rank.NONE
    if is_declared or (says_next and _PAGER.search(around)):
        return _Rank.POINTS
    if site_of(link.url) != site_of(url) or _is_in_a_sentence(link.node):
        return _Rank.NONE
    if says_next:
        return _Rank.SAYS
    says_load = any(words & LOAD_WORDS for words in labels)
    points_on = not says_more or "next" in own_names
    is_hinted = says_load or _PAGER.search(around) or (points_on and differs_in_a_number(url, link.url))
    return _Rank.HINTS if is_hinted else _Rank.NONE


def _is_in_a_sentence(node: LexborNode) -> bool:
    beside = (each.text_content or "" for each in (node.prev, node.next) if each and each.is_text_node)
    return sum(len(words_in(text)) for text in beside) > 4


def _labels(node: LexborNode, text: str) -> list[str]:
    labels = [text, node.attributes.get("aria-label"), node.attributes.get("title")]
    if not text:
        labels += (inner.attributes.get("alt") or inner.attributes.get("aria-label") for inner in node.css("img, svg"))
    return [label for label in labels if label and len(label) <= _LONGEST_LABEL]


def _names(node: LexborNode) -> tuple[str, ...]:
    attributes = node.attributes
    return name_words(" ".join(attributes.get(name) or "" for name in ("id", "class", "aria-roledescription"))[:300])


def _with_holder(node: LexborNode) -> list[LexborNode]:
    """The link, and the list item or span that holds nothing else."""
    parent = node.parent
    return [node, parent] if parent and len(list(islice(parent.iter(), 2))) == 1 and parent.tag != "body" else [node]


def _own_names(node: LexborNode) -> Iterator[str]:
    for each in (*_with_holder(node), *islice(node.iter(), 2)):
        yield from _names(each)


def _names_around(node: LexborNode) -> str:
    near = [each for each in islice(ancestors(node), _PAGER_LEVELS) if each.tag not in ("body", "html")]
    slides = ["slide" for name in node.attributes if "slide" in name]
    return " ".join([*slides, *(word for each in near for word in (*_names(each), "|"))])


def _is_disabled(node: LexborNode) -> bool:
    for each in _with_holder(node):
        attributes = each.attributes
        # `disabled:opacity-50` is a style for the day that it is.
        classes = (name for name in (attributes.get("class") or "").lower().split() if ":" not in name)
        if "disabled" in attributes or attributes.get("aria-disabled") == "true":
            return True
        if any(name.endswith("disabled") for name in classes):
            return True
    return False


def _number(text: str) -> int | None:
    """Of `2`, `[2]` and `Page 2`."""
    numbers = re.findall(r"\d+", text) if len(text) <= 30 else []
    if len(numbers) == 1 and len(numbers[0]) < 7 and set(words_in(text)) <= FILLERS | {"current"}:
        return int(numbers[0])
    return None


def _numbered(links: list[_Link], url: str) -> dict[str, int]:
    """The addresses in the page's numbered pager, each with how many pages it lies past this one."""
    groups: defaultdict[LexborNode, dict[int, _Link]] = defaultdict(dict)
    for link in links:
        if (number := _number(link.text)) is not None:
            for holder in islice(ancestors(link.node), 1, _PAGER_LEVELS):
                groups[holder].setdefault(number, link)
    pagers = []
    for holder, group in groups.items():
        is_paged = any((link.step or 0) > 0 for link in group.values())
        if (current := _current(holder, group, url, is_paged)) is not None:
            ahead = {link.url: number - current for number, link in group.items() if number != current}
            if {1, -1} & set(ahead.values()) and (is_paged or _is_pager(holder, group, url)):
                pagers.append((is_paged, len(ahead), ahead))
    return max(pagers, key=lambda pager: pager[:2])[2] if pagers else {}


def _is_pager(holder: LexborNode, group: dict[int, _Link], url: str) -> bool:
    """Sizes, days and the pages of a forum's threads are numbered links too."""
    around = _names_around(holder)
    if _SLIDES.search(around) or not (min(group) <= 2 or _PAGER.search(around)):
        return False
    return bool(_PAGER.search(around)) or all(
        differs_in_a_number(url, link.url) or differs_in_a_number(link.url, url) or link.url == url
        for link in group.values()
    )


def _current(holder: LexborNode, group: dict[int, _Link], url: str, is_paged: bool) -> int | None:
    for number, link in group.items():
        marks = _with_holder(link.node)
        if link.url == url or any(each.attributes.get("aria-current") in ("page", "true") for each in marks):
            return number
        if any(_CURRENT.intersection(_plain_names(each)) for each in marks):
            return number
    # The number that is no link, between those that are.
    for node in islice(holder.traverse(include_text=True), 400):
        plain = _number((node.text_content or "").strip()) if node.is_text_node else None
        if plain is not None and plain not in group and (plain + 1 in group or plain - 1 in group):
            return plain
    return next((number - 1 for number, link in group.items() if link.step == 1), None) if is_paged else None


def _plain_names(node: LexborNode) -> tuple[str, ...]:
    return name_words(" ".join(name for name in (node.attributes.get("class") or "").split() if ":" not in name))
