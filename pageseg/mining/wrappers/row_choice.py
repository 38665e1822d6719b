"""What a row of a wrapper's table is: a page, or a record of the list that the pages are about."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pageseg.dom.elements import name_words
from pageseg.mining.json_ld import json_ld
from pageseg.mining.values import is_price
from pageseg.mining.wrappers.content_texts import PageText, content_texts
from pageseg.mining.wrappers.data_keys import Path, data_keys, record_sets, records_at, walk_keys
from pageseg.mining.wrappers.page_node import COLUMN
from pageseg.mining.wrappers.pattern import PAGE, Wrapper
from pageseg.mining.wrappers.tree import PageNode

_LONGEST_COUNTED = 120
"""A paragraph of prose counts as no more than a long title."""
_NEAR_HEADLINE = 25
"""In texts."""
_LONG_LIST = 8
_LONG_TABLE = 25
_FEWEST_FACTS = 4
"""So many values of its own describe a thing. A list's page has a heading, a count and a page number."""
_SIDE_WORDS = frozenset(
    {"review", "reviews", "comment", "comments", "faq", "faqs", "question", "related", "similar", "recommended",
     "recommendations", "upsell", "testimonial", "testimonials", "accordion", "tab", "tabs"}
)  # fmt: skip


@dataclass
class _List:
    """What a set holds on all samples together, with the sets inside it."""

    records: int = 0
    texts: int = 0
    characters: int = 0
    prices: int = 0
    links: int = 0
    leading: int = 0
    """On how many samples it starts right under the headline."""
    facts_before: int = 0
    """The pages' own values that come before it."""
    after_price: int = 0
    """On how many the page's own price comes before it."""
    after_subject: int = 0
    """On how many that price stands at the headline."""

    @property
    def is_priced(self) -> bool:
        return 2 * self.prices >= self.records


def rows_by_samples(wrapper: Wrapper, samples: Sequence[tuple[PageNode, Mapping[str, Any]]]) -> str:
    """The list with most of the samples' varying text, unless they are about one thing."""
    plain_lists = {name for name, key in data_keys(wrapper).items() if key.many and not key.is_set}
    paths = [path for name, path in record_sets(wrapper).items() if name != PAGE]
    lists: defaultdict[Path, _List] = defaultdict(_List)
    own = _List()
    for tree, record in samples if paths else ():
        texts = content_texts(tree, record, plain_lists)
        own.texts += sum(text.path == () for text in texts)
        own.characters += sum(_characters(text) for text in texts if text.path == ())
        _count(texts, lists, is_lone=len(samples) == 1)
        for path in paths:
            lists[path].records += len(records_at(record, path))
    names = Counter(
        path[:depth]
        for path, key in walk_keys(data_keys(wrapper))
        if not key.is_set
        for depth in range(1, len(path) + 1)
    )
    found = {path: lists[path] for path in paths if names[path] > 1 and lists[path].texts}
    weights: dict[Path, float] = {
        path: _weight(each, path, wrapper, len(samples)) for path, each in found.items() if len(path) == 1
    }
    if not weights:
        return PAGE
    path = _ungrouped(max(weights, key=weights.__getitem__), found)
    if _follows_a_subject(found[path], [tree for tree, _record in samples]):
        return PAGE
    # All that a lone page says outside its lists is template.
    return path[-1] if len(samples) == 1 or _outweighs(found[path], weights[path[:1]], own, len(samples)) else PAGE


def _outweighs(found: _List, weight: float, own: _List, samples: int) -> bool:
    """Whether the list is more to the pages than their own fields are."""
    if found.records < _LONG_LIST * samples:
        return own.texts < _FEWEST_FACTS * samples and min(weight, found.characters) >= 2 * own.characters
    if not found.is_priced and found.facts_before >= 1.5 * _FEWEST_FACTS * samples:
        return False
    return weight >= own.characters * (2 if 2 * found.leading >= samples else 4)


def _characters(text: PageText) -> int:
    return min(len(text.leaf.text), _LONGEST_COUNTED)


def _count(texts: list[PageText], lists: defaultdict[Path, _List], *, is_lone: bool) -> None:
    headline: int | None = None
    facts = 0
    has_price, has_subject, started = False, False, set[Path]()
    for number, text in enumerate(texts):
        headline = number if text.leaf.in_headline and not text.path else headline
        is_near = headline is not None and number - headline <= _NEAR_HEADLINE
        facts += text.path == ()
        priced = is_price(text.leaf.text)
        if priced and (is_near and not text.path if is_lone else text.path == ()):
            has_price, has_subject = True, has_subject or is_near
        for path in (text.path[: depth + 1] for depth in range(len(text.path))) if text.path else ():
            each = lists[path]
            each.texts += 1
            each.characters += _characters(text)
            each.prices += priced
            each.links += "<a>" in text.leaf.marks
            if path not in started:
                started.add(path)
                each.leading += is_near
                each.facts_before += facts
                each.after_price += has_price
                each.after_subject += has_subject


def _weight(found: _List, path: Path, wrapper: Wrapper, samples: int) -> float:
    """Long tables, and things with a price or a page of their own, outweigh reviews, questions and bare names."""
    own = wrapper.named_parts()[path[-1]][0]
    first = next(part for part in own.walk() if part.tag)
    words = {word for name in (own.name, *own.marks, *first.marks) for word in name_words(name)}
    is_long_table = found.records >= _LONG_TABLE * samples and any(part.tag.startswith(COLUMN) for part in own.walk())
    if found.is_priced or is_long_table:
        return found.characters * 6
    is_slight = bool(words & _SIDE_WORDS) or found.texts < 1.75 * found.records
    return found.characters * (2 if 2 * found.links >= found.records else 1) / (4 if is_slight else 1)


def _ungrouped(path: Path, lists: Mapping[Path, _List]) -> Path:
    """The list inside, where a set's records are only sections of it with a heading each."""
    outer = lists[path]
    for inner_path, inner in lists.items():
        if inner_path[:-1] == path and inner.records >= 2 * outer.records and inner.texts >= 2 * inner.records:
            holds_all = inner.characters >= 0.8 * outer.characters and outer.texts - inner.texts <= 3 * outer.records
            if holds_all and 2 * (outer.prices - inner.prices) < outer.records and (inner.prices or inner.links):
                return _ungrouped(inner_path, lists)
    return path


def _follows_a_subject(found: _List, trees: Sequence[PageNode]) -> bool:
    """Whether the pages are each about one product, which the list only goes with."""
    is_catalogue = found.is_priced and found.records >= _LONG_LIST * len(trees)
    has_subject = 2 * found.after_subject >= len(trees)
    if not is_catalogue:
        return 2 * found.after_price >= len(trees) or 2 * sum(map(_declares_a_product, trees)) >= len(trees)
    # Beside the headline of a lone page, a price may be a filter's.
    return has_subject and (len(trees) > 1 or found.records < 2 * _LONG_LIST or _declares_a_product(trees[0]))


def _declares_a_product(tree: PageNode) -> bool:
    page = tree.source.parser
    things = [thing for value in json_ld(page) for thing in (value if isinstance(value, list) else [value])]
    graphs = [thing.get("@graph") for thing in things if isinstance(thing, dict)]
    things += [thing for graph in graphs if isinstance(graph, list) for thing in graph]
    kinds = [thing.get("@type") for thing in things if isinstance(thing, dict)]
    if "CollectionPage" in kinds or "ItemList" in kinds:
        return False
    is_stated = page.css_first('meta[property="og:type"][content="product" i]') is not None
    return is_stated or "ProductGroup" in kinds or kinds.count("Product") == 1


def rows_by_pattern(wrapper: Wrapper) -> str:
    """For a file that does not say: the set that has more fields than lie outside all sets, addresses aside."""
    texts = {part.name for part in wrapper.root.fields() if not part.is_address()}
    keys = data_keys(wrapper)
    sizes = {
        name: sum(inner.name in texts for _path, inner in walk_keys(key.members))
        for name, key in keys.items()
        if key.is_set
    }
    largest = max(sizes, key=sizes.__getitem__, default=PAGE)
    is_main = sizes.get(largest, 0) > len(texts & keys.keys())
    # With all of it dropped, its records would be empty rows.
    return largest if is_main and largest in record_sets(wrapper) else PAGE
