"""Which items of two versions are the same thing: by content, title, link and words, and never by place."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence

from pageseg.uses.diff_lines import Item

_ALIKE = 0.5
# Two items that lead to different pages are one only if nearly all else agrees.
_ALIKE_DESPITE_LINKS = 0.8
# A term that more items have is their template, and tells nothing about which is which.
_MOST_HOLDERS = 2


def item_pairs(old: Sequence[Item], new: Sequence[Item], known: Mapping[Item, Item]) -> dict[Item, Item]:
    """From the new item to the old one, with those that are `known` already."""
    pairs = dict(known)
    shared_targets = {target for items in (old, new) for target, n in Counter(map(_target, items)).items() if n > 1}
    shared_titles = {title for items in (old, new) for title, n in Counter(map(_title, items)).items() if n > 1}

    def own_target(item: Item) -> str:
        return "" if _target(item) in shared_targets else _target(item)

    def left() -> tuple[list[Item], list[Item]]:
        taken = set(pairs.values())
        return [item for item in old if item not in taken], [item for item in new if item not in pairs]

    def pair_by(key: Callable[[Item], Hashable]) -> None:
        before, after = left()
        waiting: dict[Hashable, deque[Item]] = defaultdict(deque)
        for item in before:
            waiting[key(item)].append(item)
        pairs.update({item: twins.popleft() for item in after if key(item) and (twins := waiting[key(item)])})

    pair_by(lambda item: item.key)
    if len(pairs) == min(len(old), len(new)):
        return pairs
    pair_by(lambda item: tuple(line.key for line in item.lines if line.is_name or not line.text))
    pair_by(own_target)
    pair_by(lambda item: "" if _title(item) in shared_titles or _has_other_link(item) else _title(item))
    taken = set[Item]()
    for likeness, before, after in sorted(_likenesses(old, new, *left()), key=lambda found: -found[0]):
        lead_apart = own_target(before) and own_target(after) and _title(before) != _title(after)
        if likeness >= (_ALIKE_DESPITE_LINKS if lead_apart else _ALIKE) and after not in pairs and before not in taken:
            pairs[after] = before
            taken.add(before)
    return pairs


def _title(item: Item) -> str:
    return item.title.text if item.title else ""


def _target(item: Item) -> str:
    """Its title's link, or that of its "Read more". A link to the page itself names nothing."""
    buttons = (line.target for line in item.lines if line.is_template and line.is_linked)
    target = item.title.target if item.title and item.title.is_linked else next(buttons, "")
    return "" if target in ("?", "?#") else target


def _has_other_link(item: Item) -> bool:
    """Its title may be a button's or an author's, which the next item has too."""
    return bool(item.title and item.title.is_linked and not item.title.is_heading and len(item.lines) > 1)


def _terms(item: Item) -> set[str]:
    names = (line for line in item.lines if (line.is_name and not line.is_template) or line is item.title)
    named = (word for line in names for word in line.words)
    addresses = (address for line in item.lines for address in line.addresses)
    return {*named, *addresses, f"#{item.node.attributes.get('id', '')}"} - {"#"}


def _likenesses(
    old: Sequence[Item], new: Sequence[Item], before: Sequence[Item], after: Sequence[Item]
) -> Iterator[tuple[float, Item, Item]]:
    """Of the items `before` and `after`, by the terms that set them apart from the others in `old` and `new`."""
    if not (before and after):
        return
    terms = {item: _terms(item) for item in (*old, *new)}
    common = set[str]()
    for items in (old, new):
        most = _MOST_HOLDERS if len(items) > 2 * _MOST_HOLDERS else 1
        common |= {term for term, count in Counter(t for item in items for t in terms[item]).items() if count > most}
    own = {item: sorted(terms[item] - common) for item in (*before, *after)}
    holders: dict[str, list[Item]] = defaultdict(list)
    for item in before:
        for term in own[item]:
            holders[term].append(item)
    for item in after:
        for other, count in Counter(other for term in own[item] for other in holders[term]).items():
            yield 2 * count / (len(own[item]) + len(own[other])), other, item
