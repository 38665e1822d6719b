"""Mending a choice so that it reads as one text. A word too many costs a reader less than a fact that is gone."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from pageseg.dom.elements import HEADINGS
from pageseg.learners.arrays import Floats
from pageseg.mining.main_text.evidence import Evidence
from pageseg.mining.main_text.learned.features import FEWEST_ITEMS, Description, group_sums, shifted
from pageseg.mining.outline import Cue
from pageseg.money import MONEY

Flags = NDArray[np.bool_]

_WHOLES = frozenset({"ul", "ol", "dl", "table", "pre"})
_FACTS = frozenset({"table", "pre"})
_PARAGRAPHS = frozenset({"p", "blockquote"})
_SENTENCE_WORDS = 12
_UNITS_TO_PRICE = 15
_SHARE_OF_POSTS = 0.3
# Below these log odds the model is too sure to be overruled, for a weak reason and for a strong one.
_DOUBTFUL, _UNLIKELY = -2.25, -3.0


def without_gaps(described: Description, log_odds: Floats, is_kept: Flags) -> Flags:
    """Adds the doubtful paragraphs, lists and tables within the story, and joins headings with what they head."""
    units = described.units
    is_heading, is_whole, is_fact, is_paragraph = (
        np.array([tag in group for tag in units.tags]) for group in (HEADINGS, _WHOLES, _FACTS, _PARAGRAPHS)
    )
    order, is_body = np.arange(units.count), is_kept & ~is_heading
    before = np.maximum.accumulate(np.where(is_body, order, -1))
    after = np.minimum.accumulate(np.where(is_body, order, units.count)[::-1])[::-1]
    is_between = (before >= 0) & (after < units.count)
    parents = described.levels[0]
    in_story = is_between & (parents.take(before, mode="clip") == parents.take(after, mode="clip"))
    is_sentence = is_paragraph & (described.sizes >= _SENTENCE_WORDS)
    is_apart = (described.linked > 0.2) | (described.in_teasers > 0.5)
    is_apart |= described.has_cue(Cue.CAPTION) | described.has_cue(Cue.ASIDE)
    is_plain = (is_whole | is_sentence) & ~is_apart
    is_kept = is_kept | (in_story & is_plain & (log_odds > _DOUBTFUL))
    may_join = is_between & (log_odds > _UNLIKELY)
    is_kept |= (may_join | (shifted(is_kept, -1) & (log_odds > _UNLIKELY))) & is_fact & (described.guessed > 0.5)
    is_kept |= may_join & is_whole & shifted(is_kept & is_heading, -1)
    return is_kept | (may_join & is_heading & shifted(is_kept & ~is_heading, 1))


def with_products(page: Evidence, described: Description, log_odds: Floats, is_kept: Flags) -> Flags:
    """On a page that lists things, adds the names and prices of its largest grid of things for sale."""
    units, items = described.units, described.items
    is_priced = units.sum_chunks(np.array([bool(MONEY.search(chunk.text)) for chunk in page.outline.chunks])) > 0
    priced = np.unique(items[is_priced & (items > 0)])
    for grid, count in Counter(units.parents[priced].tolist()).most_common(1):
        if count >= FEWEST_ITEMS:
            in_grid = (items > 0) & (units.parents[items] == grid)
            is_name = (described.linked > 0.7) & (described.sizes > 1)
            return is_kept | (in_grid & (is_priced | is_name) & (log_odds > _UNLIKELY))
    return is_kept


def with_price(page: Evidence, described: Description, is_kept: Flags) -> Flags:
    """On a page that sells something, adds the first price under the headline."""
    if page.headline is None:
        return is_kept
    of_chunk, chunks = described.units.of_chunk, page.outline.chunks
    below = range(page.headline + 1, np.searchsorted(of_chunk, of_chunk[page.headline] + _UNITS_TO_PRICE))
    price = next((of_chunk[n] for n in below if MONEY.search(chunks[n].text) and not page.is_link[n]), -1)
    return is_kept | (np.arange(len(is_kept)) == price)


def with_every_post(described: Description, log_odds: Floats, is_kept: Flags) -> Flags:
    """In a thread, what is kept of several posts is kept of all. Else an answer is lost, or reads as another's."""
    kept, whole = group_sums(described.kinds, np.column_stack([described.sizes * is_kept, described.sizes])).T
    parts = np.unique(described.kinds << 32 | described.levels[0], return_inverse=True)[1]
    is_lost = np.bincount(parts, is_kept)[parts] == 0
    return is_kept | (is_lost & (kept > _SHARE_OF_POSTS * whole) & (log_odds > _UNLIKELY))


def without_bare_headings(described: Description, is_kept: Flags) -> Flags:
    """Drops the headings of what was dropped. One that is a link, or heads a card, says something by itself."""
    tags, is_kept = described.units.tags, is_kept.copy()
    headings = [unit for unit, tag in enumerate(tags) if tag in HEADINGS]
    is_label = (described.linked < 0.5) & (described.items == 0) & (described.sizes < _SENTENCE_WORDS)
    # From the end, the places where the open sections stop, each with the rank of the heading there.
    stops = [("", len(tags))]
    for unit in reversed(headings):
        while stops[-1][0] > tags[unit]:
            stops.pop()
        section = is_kept[unit + 1 : stops[-1][1]]
        if is_label[unit] and len(section) and not section.any():
            is_kept[unit] = False
        stops.append((tags[unit], unit))
    return is_kept


def under_headline(page: Evidence, described: Description, kept: list[int]) -> list[int]:
    """The headline comes first, and what stood above it, such as a section's name, follows it."""
    if (headline := page.headline) is None:
        return kept
    above, below = [n for n in kept if n < headline], [n for n in kept if n > headline]
    if above and described.units.of_chunk[above[-1]] == described.units.of_chunk[headline]:
        return kept  # It is a part of a table or a list.
    # A heading after most of the text, which the title does not name, heads something else.
    if len(above) > len(below) and page.outline.chunks[headline].text not in page.outline.title:
        return kept
    return [headline, *above, *below]
