"""What the words of class names and of texts say about where they stand. Words are known only by their hashes."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from pageseg.dom.cues import LONGEST_NAME
from pageseg.dom.elements import name_words
from pageseg.learners.arrays import Floats, Indices
from pageseg.segmenters.learned.arrays import Tree, reduce_ranges
from pageseg.segmenters.learned.candidates import Candidates

BUCKETS = 2**17
COLUMNS_EACH = 13
"""How many features `Words.features` gives for each column of the table."""
_TEXT_WORD = re.compile(r"[^\W\d_]+|\d|[©|$€£»›]")
_DIGITS = re.compile(r"\d+")
_START_OF_TEXT, _FIRST_WORDS = 40, 4
# A word needs this many sites behind it to move the odds halfway.
_DOUBT = 2
_LEAST_SITES = 2


@dataclass(frozen=True)
class Mentions:
    """One row for each word at each place, in document order."""

    candidates: Indices
    buckets: Indices


@dataclass(frozen=True)
class Words:
    tree: Tree
    names: Mentions
    texts: Mentions
    text_ranges: Indices
    """For each candidate, the first row of `texts` that lies in it, and the row after the last."""

    def features(self, table: NDArray[np.float16]) -> Floats:
        """The table has, for each bucket, the log-odds of each label."""
        tree, count = self.tree, len(self.tree.parents)
        parents, each = np.maximum(tree.parents, 0), np.arange(count)
        odds = table[self.names.buckets].astype(np.float64)
        starts, ends = (self.names.candidates.searchsorted(each, side) for side in ("left", "right"))
        most, least = (reduce_ranges(operation, odds, starts, ends, 0) for operation in (np.maximum, np.minimum))
        above = tree.greatest_above(most)
        following = np.where(parents[tree.ends % count] == parents, tree.ends % count, 0)
        preceding = np.zeros(count, dtype=np.int64)
        preceding[following[1:]] = each[1:]
        below = reduce_ranges(np.maximum, most, each + 1, tree.ends, 0)
        by_names = [most, least, above, above[parents], below, below[parents], most[preceding], most[following]]
        by_names.append(-tree.greatest_above(-least))
        odds, (starts, ends) = table[self.texts.buckets].astype(np.float64), self.text_ranges.T
        mean = reduce_ranges(np.add, odds, starts, ends, 0) / np.maximum(ends - starts, 1)[:, None]
        opening = reduce_ranges(np.add, odds, starts, np.minimum(starts + 2, ends), 0)
        return np.hstack([*by_names, mean, mean[parents], opening, reduce_ranges(np.maximum, odds, starts, ends, 0)])


def read_words(candidates: Candidates) -> Words:
    items = candidates.items
    # The body's classes describe the whole page, as in "has-sidebar".
    own = [index for index in np.flatnonzero(candidates.is_own).tolist() if items[index].tag not in ("BODY", "HTML")]
    own.sort(key=candidates.owners.__getitem__)
    names = (f"{items[index].attributes.get('id', '')} {items[index].attributes.get('class', '')}" for index in own)
    named, name_buckets = _flat(own, [_of_name(name[:LONGEST_NAME]) for name in names])
    texts = np.flatnonzero(candidates.node_characters).tolist()
    said, text_buckets = _flat(texts, [_of_text(items[index].text[:_START_OF_TEXT]) for index in texts])
    ranges = said.searchsorted(np.column_stack([candidates.nodes, candidates.node_tree.ends[candidates.nodes]]))
    owners = candidates.owners
    return Words(candidates.tree, Mentions(owners[named], name_buckets), Mentions(owners[said], text_buckets), ranges)


def tally(mentions: Mentions, shares: Floats) -> tuple[Indices, Floats]:
    """A page's buckets, each with the mean of the shares of the candidates where it stands."""
    buckets, places, counts = np.unique(mentions.buckets, return_inverse=True, return_counts=True)
    sums = np.zeros((len(buckets), shares.shape[1]))
    np.add.at(sums, places, shares[mentions.candidates])
    return buckets, sums / counts[:, None]


def odds_table(hits: Floats, sites: Floats) -> NDArray[np.float16]:
    """Both are buckets × labels: the sites that use a word, and their sum of its shares."""
    usual = np.clip(hits.sum(axis=0) / np.maximum(sites.sum(axis=0), 1), 0.01, 0.99)
    odds = (hits + _DOUBT * usual) / (sites - hits + _DOUBT * (1 - usual)) * (1 - usual) / usual
    return np.where(sites >= _LEAST_SITES, np.log(odds), 0).astype(np.float16)


def _flat(nodes: Sequence[int], buckets: Sequence[tuple[int, ...]]) -> tuple[Indices, Indices]:
    places = np.repeat(np.array(nodes, dtype=np.int64), [len(each) for each in buckets])
    return places, np.array([bucket for each in buckets for bucket in each], dtype=np.int64)


@lru_cache(maxsize=8192)
def _of_name(name: str) -> tuple[int, ...]:
    whole = (f".{each}" for each in _DIGITS.sub("", name.lower()).split())
    return tuple(map(_bucket, sorted({*name_words(name), *whole})))


def _of_text(text: str) -> tuple[int, ...]:
    return tuple(_bucket(f" {word}") for word in _TEXT_WORD.findall(text.lower())[:_FIRST_WORDS])


@lru_cache(maxsize=1 << 15)
def _bucket(word: str) -> int:
    return zlib.crc32(word.encode(errors="replace")) % BUCKETS
