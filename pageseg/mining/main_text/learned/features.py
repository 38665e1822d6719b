"""A page as numbers: what can be measured on each unit before anything is learned."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pageseg.learners.arrays import Floats, Indices, running_sums
from pageseg.mining.main_text.evidence import Evidence
from pageseg.mining.main_text.learned.units import Units
from pageseg.mining.main_text.learned.words import SIGNS, Bags, Words
from pageseg.mining.outline import Cue

_TAG_GROUPS = (
    "p", "h1", "h2", "h3", "h4 h5 h6", "ul", "ol", "li", "dl dt dd", "table", "td th", "pre", "blockquote",
    "figure figcaption", "summary details", "nav", "header", "footer", "aside", "main", "article", "section",
    "form fieldset",
)  # fmt: skip
_GROUP_OF_TAG = {tag: place for place, group in enumerate(_TAG_GROUPS) for tag in group.split()}
_OWN_TAGS = 12
"""So many of the groups tell most about a unit itself, and the others about what is around it."""
_TAGS_ABOVE = np.array([_GROUP_OF_TAG["li"], _GROUP_OF_TAG["td"], *range(_OWN_TAGS, len(_TAG_GROUPS))])
_PROSE_WORDS = 15
_SECTION_WORDS = (60, 400)
_OPENING_WORDS = 12
FEWEST_ITEMS = 4


@dataclass(frozen=True, slots=True)
class Description:
    units: Units
    sizes: Floats
    """Each unit's words."""
    guessed: Floats
    """The share of each that the rules would keep."""
    linked: Floats
    in_teasers: Floats
    cues: NDArray[np.generic]
    """Units × cues: whether a region around its first chunk has the cue."""
    items: Indices
    """The card or post that each is in: the innermost region with several like siblings. Else 0."""
    rows: NDArray[np.float32]
    """Units × measures."""
    page: Floats
    """The measures of the whole page."""
    levels: list[Indices]
    """For each unit, some ever larger regions around it."""
    kinds: Indices
    """For each unit, a number that it shares with those in the same slot."""
    sections: Indices
    """For each unit, the number of headings up to it."""
    names: Bags
    """A row for each region."""
    words: Bags
    """A row for each unit."""
    vocabulary: Bags
    """A row each for the page's names, words, address and title."""

    def has_cue(self, cue: Cue) -> NDArray[np.bool_]:
        return self.cues[:, cue - 1].astype(bool)


def describe_page(page: Evidence, story: list[int]) -> Description:
    """`story` is what the rules would keep."""
    outline = page.outline
    units = Units(outline)
    words = Words([chunk.text for chunk in outline.chunks])
    names = Words([f"{region.tag} {region.names}" for region in outline.regions], are_names=True)
    amounts = _amounts(page, story, units, words)
    sizes = amounts[:, 0]
    below = units.sum_below(amounts)
    groups = np.array([_GROUP_OF_TAG.get(region.tag, len(_TAG_GROUPS)) for region in outline.regions])
    own_groups = groups[units.regions]
    is_heading = (own_groups >= _GROUP_OF_TAG["h1"]) & (own_groups <= _GROUP_OF_TAG["h4"])
    sections = np.cumsum(is_heading)
    kinds = np.unique(units.slots[units.regions], return_inverse=True)[1]
    levels = _levels(units, below[:, 0])
    _, twin_kinds, twin_counts = np.unique(units.parents << 32 | units.slots, return_inverse=True, return_counts=True)
    twins, spans = twin_counts[twin_kinds], units.ends - units.firsts
    boxes = _boxes(page, units, below, twins)
    around = _surroundings(page, units, groups)
    cues = around[units.leaves, len(_TAGS_ABOVE) : -1]
    own = _profile(amounts)
    columns = [
        own,
        _signs(units, words),
        own_groups[:, None] == np.arange(_OWN_TAGS),
        around.take(units.regions, axis=0),
        _place(page, units, amounts),
        *(boxes.take(level, axis=0) for level in levels),
        *(_profile(group_sums(each, amounts[:, :5])) for each in (kinds, sections)),
        *(shifted(own[:, :5], by) for by in (-1, 1)),
        shifted(is_heading[:, None], -1),
        shifted(is_heading[:, None], 1),
    ]
    return Description(
        units,
        sizes,
        own[:, 3],
        own[:, 2],
        own[:, 5],
        cues,
        units.innermost_above((twins >= FEWEST_ITEMS) & (spans > 1) & (spans * 3 < units.count)),
        np.concatenate(columns, axis=1, dtype=np.float32),
        _whole_page(page, below[0], own_groups, words, kinds, sizes),
        levels,
        kinds,
        sections,
        Bags(len(outline.regions), (names.hashes, names.owners), names.pairs()),
        _unit_words(units, words),
        _vocabulary(page, words, names),
    )


def group_sums(groups: Indices, values: Floats) -> Floats:
    """For each unit, each column's sum over its group."""
    return np.column_stack([np.bincount(groups, column) for column in values.T]).astype(np.float64).take(groups, axis=0)


def shifted(rows: NDArray[Any], by: int) -> NDArray[Any]:
    return rows.take(np.arange(len(rows)) + by, axis=0, mode="clip")


def _amounts(page: Evidence, story: list[int], units: Units, words: Words) -> Floats:
    """For each unit its words, its chunks, and then its words of each sort."""
    chunks = page.outline.chunks
    sizes = words.counts + 0.1
    linked = np.array([chunk.linked for chunk in chunks]) / np.maximum(words.lengths, 1)
    texts = [chunk.text for chunk in chunks]
    first_places = dict(zip(reversed(texts), range(len(texts) - 1, -1, -1), strict=True))
    originals = np.array([first_places[text] for text in texts])
    by_rules = np.zeros((2, len(chunks)))
    by_rules[0, story], by_rules[1, list(page.in_teasers)] = 1, 1
    shares = [
        linked,
        by_rules[0],
        (words.counts >= _PROSE_WORDS) * (1 - linked),
        by_rules[1],
        originals != np.arange(len(chunks)),
        np.bincount(originals)[originals] > 1,
    ]
    return units.sum_chunks(np.column_stack([sizes, np.ones(len(chunks)), *(sizes * share for share in shares)]))


def _profile(amounts: Floats) -> Floats:
    """The sizes of some text, and the share of each sort in it."""
    return np.concatenate([np.log1p(amounts[:, :2]), amounts[:, 2:] / (amounts[:, :1] + 1e-6)], axis=1)


def _signs(units: Units, words: Words) -> Floats:
    counts = units.sum_chunks(words.signs)
    first, last = (kinds[units.starts] for kinds in words.ends())
    shares = np.sqrt(
        counts[:, [n for n, sign in enumerate(SIGNS) if sign != "ideograph"]] / counts.sum(axis=1)[:, None]
    )
    endings = last[:, None] == [SIGNS.index(sign) for sign in ("stop", "question", "colon", "digit")]
    return np.concatenate([shares, endings, first[:, None] == [SIGNS.index("lower"), SIGNS.index("digit")]], axis=1)


def _levels(units: Units, sizes: Floats) -> list[Indices]:
    own = units.regions
    parent = np.where(units.ends[own] - units.firsts[own] > 1, own, units.wider[own])
    return [parent, units.wider[parent], *(units.innermost_above(sizes >= least) for least in _SECTION_WORDS)]


def _boxes(page: Evidence, units: Units, below: Floats, twins: Indices) -> Floats:
    """The measures of each region. `twins` counts it with the siblings in its slot."""
    headline = -1 if page.headline is None else units.of_chunk[page.headline]
    scores = np.array(page.scores)
    measures = [
        below[:, 4] / (below[0, 4] + 1),
        np.log(twins[units.outermost]),
        (units.firsts <= headline) & (headline < units.ends),
        np.maximum(scores / max(scores.max(), 1), -0.5),
    ]
    return np.concatenate([_profile(below[:, :7]), np.column_stack(measures)], axis=1)


def _surroundings(page: Evidence, units: Units, groups: Indices) -> NDArray[np.generic]:
    """The tags and the cues above each region, and whether it is in the rules' best region."""
    cues = np.array(page.cues)
    marks = [
        groups[:, None] == _TAGS_ABOVE,
        cues[:, None] == np.arange(1, len(Cue)),
        np.arange(len(cues))[:, None] == page.best_region,
    ]
    return units.max_above(np.concatenate(marks, axis=1))


def _place(page: Evidence, units: Units, amounts: Floats) -> Floats:
    order = np.arange(units.count)
    before = running_sums(amounts[:, [0, 3, 4]])
    headline = 0 if page.headline is None else units.of_chunk[page.headline]
    distances = np.column_stack([order - headline, before[:-1, 0] - before[headline, 0]])
    depths = units.sum_above(units.outermost == np.arange(len(units.parents)))
    measures = [
        order / units.count,
        (order == headline) & (page.headline is not None),
        depths / depths.max(),
        depths / 5,
    ]
    return np.column_stack([before[:-1] / (before[-1] + 1), np.arcsinh(distances), *measures])


def _whole_page(page: Evidence, total: Floats, groups: Indices, words: Words, kinds: Indices, sizes: Floats) -> Floats:
    cues = Counter(page.cues)
    signs = words.signs.sum(axis=0)
    return np.concatenate([
        _profile(total[None])[0],
        np.log1p([total[3], total[4], len(page.teasers), cues[Cue.COMMENTS], cues[Cue.MAIN]]),
        [page.headline is None, np.bincount(kinds, sizes).max() / total[0]],
        np.log1p(np.bincount(groups, minlength=_OWN_TAGS)[:_OWN_TAGS]),
        np.sqrt(signs / signs.sum()),
    ])  # fmt: skip


def _unit_words(units: Units, words: Words) -> Bags:
    pairs, owners = words.pairs()
    is_opening = np.arange(len(owners)) - np.searchsorted(owners, owners) < _OPENING_WORDS
    return Bags(
        units.count,
        (words.hashes, units.of_chunk[words.owners]),
        (pairs[is_opening], units.of_chunk[owners[is_opening]]),
    )


def _vocabulary(page: Evidence, words: Words, names: Words) -> Bags:
    path = page.outline.url.partition("//")[2]
    parts = [each.distinct() for each in (names, words, Words([path]), Words([page.outline.title]))]
    return Bags(len(parts), *((hashes, np.full(len(hashes), row)) for row, hashes in enumerate(parts)))
