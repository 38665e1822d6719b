"""Whether a capture that somebody else sent shows what the uploader saw. Its structure alone is easily forged."""

from collections import Counter
from collections.abc import Iterable, Sequence

from pageseg.content import nodes_inside
from pageseg.geometry import Block
from pageseg.layout import Layout

_LEAST_SHARED_TEXT = 0.5
# A block with less text may be a clock or an advert.
_FEWEST_WORDS = 20
_GREATEST_GROWTH = 5


def shows_the_same(ours: Layout, theirs: Layout, drawn: Sequence[Block], carried: Sequence[Block]) -> bool:
    """Most of the text agrees, on the page and in each block, and no block has quite another size."""
    if not _agree(_words(ours, range(len(ours.nodes))), _words(theirs, range(len(theirs.nodes)))):
        return False
    for before, after in zip(drawn, carried, strict=True):
        smaller, larger = sorted(block.width * block.height for block in (before, after))
        held = _words(ours, nodes_inside(ours, before)), _words(theirs, nodes_inside(theirs, after))
        is_wordy = max(words.total() for words in held) >= _FEWEST_WORDS
        if larger > _GREATEST_GROWTH * smaller or (is_wordy and not _agree(*held)):
            return False
    return True


def _words(layout: Layout, indices: Iterable[int]) -> Counter[str]:
    return Counter(word for index in indices for word in layout.nodes[index].text.split())


def _agree(ours: Counter[str], theirs: Counter[str]) -> bool:
    return (ours & theirs).total() >= _LEAST_SHARED_TEXT * max(ours.total(), theirs.total())
