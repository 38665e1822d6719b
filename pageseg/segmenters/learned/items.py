"""Finding repeated items: the cards, results or posts that stand in a run of like things."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from urllib.parse import unquote

import numpy as np
from numpy.typing import NDArray

from pageseg.boxes import areas
from pageseg.css_values import css_number, is_painted
from pageseg.dom.cues import LONGEST_NAME
from pageseg.layout import TEXT
from pageseg.learners.arrays import Floats, Indices
from pageseg.segmenters.learned.candidates import Candidates
from pageseg.segmenters.learned.contents import Contents
from pageseg.segmenters.learned.screen_tree import nearest_marked

_LEAST_ITEMS = 3
_SEVERAL = 1.4
_LIKENESS, _LIKENESS_OF_NAMESAKES = 0.5, 0.3
_WIDTH_SLACK = 0.15
_WIDEST_CARD = 700
_MOST_KINDS = 12
_LONGEST_BLURB = 500
_LONGEST_CAPTION = 30
_BITS = 1024
_NEVER = frozenset({"P", "PRE", "TD", "TH", "TR", "TBODY", "FIELDSET", "H1", "H2", "H3", "H4"})
_DIGITS = re.compile(r"\d+")
_WORD = re.compile(r"\w\w")


def find_items(contents: Contents, is_furniture: NDArray[np.bool_]) -> Indices:
    """For each candidate, the number of its run from 1, or 0. No item lies in another.

    `is_furniture` marks the candidates in a landmark or in running text, where only products and plain cards count.
    """
    candidates, traits = contents.candidates, _Traits(contents)
    runs = [run for run in _like_groups(traits) if _is_a_run(traits, run) and traits.are_items(run, is_furniture)]
    found, area = np.zeros(len(candidates), dtype=np.int64), areas(candidates.edges)
    for number, run in reversed(list(enumerate(runs, 1))):
        counts, covered = candidates.tree.sum_below(np.column_stack([found > 0, (found > 0) * area]), run).T
        # Rows of cards, and sections with a grid each, are alike too.
        if counts.sum() > _SEVERAL * len(run) and (covered.sum() > 0.4 * area[run].sum() or counts.mean() >= 6):
            continue
        for index in run.tolist():
            found[index : candidates.tree.ends[index]] = 0
            found[traits.face(index)] = number
    return found * (candidates.tree.sum_above(found > 0) == 0)


class _Traits:
    """Each array has a row for each candidate."""

    def __init__(self, contents: Contents) -> None:
        self.candidates = candidates = contents.candidates
        self.widths, self.heights = (candidates.edges[:, 2:] - candidates.edges[:, :2]).T
        is_text, in_link = contents.characters > 0, candidates.in_link
        self.weights, self.characters = contents.within(contents.weights), contents.within(contents.characters)
        self.linked, self.prices = contents.within(contents.characters * in_link), contents.within(contents.is_price)
        self.pictures = contents.within(contents.is_picture * areas(candidates.node_edges))
        self.fields = contents.within(contents.is_field)
        self.has_chapter = contents.within(is_text & np.isin(contents.ranks, (1, 2))) > 0
        texts = np.flatnonzero(is_text)
        self.lines = contents.within(_opens_line(contents, texts))
        first = np.append(texts, 0)[texts.searchsorted(candidates.nodes)]
        in_heading = contents.ranks > 0
        leads_away = in_link & ~(in_heading & _in_link_to_this_page(candidates))
        self.has_linked_title = leads_away[first] | (contents.within(is_text & leads_away & in_heading) > 0)
        self.opens_with_heading = in_heading[first]
        self.names = [_name(item.tag, item.attributes.get("class", "")) for item in candidates.items]
        self.shapes = self._shapes()

    def are_items(self, run: Indices, is_furniture: NDArray[np.bool_]) -> bool:
        def mostly(flags: NDArray[np.bool_]) -> bool:
            return 2 * int(flags.sum()) >= len(run)

        lines, characters, heights = self.lines[run], self.characters[run], self.heights[run]
        if not mostly(heights >= 36):
            return False
        has_picture = self.pictures[run] >= 1_500
        is_drawn = mostly(np.array([self._is_drawn(self.face(index)) for index in run.tolist()]))
        is_tile = is_drawn & (heights >= 70) & (self.widths[run] >= 100)
        if not mostly((lines >= 2) | has_picture | is_tile):
            return False
        if self._tag(run[0]) in _NEVER and not mostly(has_picture & (self.linked[run] > 0)):
            return False
        is_tall = heights > max(self.candidates.layout.view.window_height, 900)
        if mostly(self.prices[run] > 0) and not mostly(is_tall):
            return True
        is_link_list = (lines >= 4) & (self.linked[run] > 0.6 * characters) & (self.linked[run] < 45 * lines)
        is_bare_list = is_link_list & (self.pictures[run] < 8_000)
        if mostly(is_bare_list) or mostly((self.fields[run] > 0) & ~has_picture & (lines < 3)):
            return False
        edges = self.candidates.edges[run]
        is_wide = edges[:, 2].max() - edges[:, 0].min() > self.candidates.layout.width / 2
        is_card = (lines >= 2) & (heights >= 60) & (is_drawn | (self.pictures[run] >= 8_000))
        if mostly(is_furniture[run]) and not (is_wide and mostly(is_card)):
            return False
        if len(np.unique(edges[:, 0] // 20)) > 1:
            # Columns of a page's layout are side by side too.
            return not mostly(is_tall)
        # On a phone, cards span the window as sections do.
        spans = self.widths[run] > 0.97 * self.candidates.layout.width
        is_band = spans & (heights > 300) & ((self.widths[run] > _WIDEST_CARD) | (self._tag(run[0]) == "SECTION"))
        if self._tag(run[0]) == "ARTICLE" or mostly(self.has_linked_title[run] & ~is_band & ~is_tall):
            return True
        is_headed = self.opens_with_heading[run]
        if mostly(~is_headed & ~is_band) and self._share_a_caption(run):
            return True
        # The sections of a text are alike too, but they differ in length or are long.
        is_even = np.abs(heights - np.median(heights)) <= 0.3 * np.median(heights)
        is_short = (characters < _LONGEST_BLURB) & (~self.has_chapter[run] | is_drawn | (len(run) >= 8))
        is_chapter = is_headed & (characters >= _LONGEST_BLURB) & (not is_drawn)
        return mostly(is_even & ~is_band & ~is_tall & ~is_chapter & (has_picture | is_short))

    def are_alike(self, one: int, other: int) -> bool:
        first, second = (self.candidates.nodes[index] for index in (one, other))
        if self._tag(one) != self._tag(other):
            return False
        are_namesakes = self.names[first] == self.names[second] != self._tag(one)
        is_in_line = abs(self.heights[one] - self.heights[other]) <= 2 and are_namesakes
        if abs(self.widths[one] - self.widths[other]) > _WIDTH_SLACK * self.widths[one] and not is_in_line:
            return False
        shape, rival = self.shapes[first], self.shapes[second]
        least = _LIKENESS_OF_NAMESAKES if are_namesakes else _LIKENESS
        return (shape & rival).bit_count() >= least * (shape | rival).bit_count()

    def face(self, index: int) -> int:
        """A grid's cell often wraps the card that is drawn. It is the first with a colour or border of its own."""
        inner = index
        while not self._is_drawn(inner):
            whole = [
                child for child in self.candidates.tree.children[inner] if self.weights[child] == self.weights[index]
            ]
            if not whole:
                return index
            inner = whole[0]
        return inner

    def _share_a_caption(self, run: Indices) -> bool:
        """A thread's posts differ in length as chapters do, but their template gives each a "Reply" or a "Joined"."""
        candidates, counts = self.candidates, Counter[str]()
        for node in candidates.nodes[run].tolist():
            inside = candidates.items[node : candidates.node_tree.ends[node]]
            counts.update({_DIGITS.sub("", item.text) for item in inside if 0 < item.characters <= _LONGEST_CAPTION})
        return any(count >= 0.8 * len(run) and _WORD.search(text) for text, count in counts.items())

    def _is_drawn(self, index: int) -> bool:
        style = self.candidates.items[self.candidates.nodes[index]].style
        is_framed = css_number(style.get("border-left-width", "")) > 0 or style.get("box-shadow", "none") != "none"
        return is_framed or is_painted(style.get("background-color", ""))

    def _tag(self, index: int) -> str:
        return self.candidates.tags[self.candidates.nodes[index]]

    def _shapes(self) -> list[int]:
        """For each node, a bit for each tag and each name below it."""
        shapes, parents = [0] * len(self.names), self.candidates.node_tree.parents.tolist()
        for index in range(len(shapes) - 1, 0, -1):
            if (name := self.names[index]) != TEXT:
                shapes[parents[index]] |= shapes[index] | _bits(name)
        return shapes


def _is_a_run(traits: _Traits, group: Indices) -> bool:
    """The headings of like sections are alike too, but each stands alone."""
    parents = traits.candidates.tree.parents[group]
    return len(group) >= _LEAST_ITEMS and len(group) > _SEVERAL * len(set(parents.tolist()))


def _like_groups(traits: _Traits) -> Iterator[Indices]:
    """From the top down. The children of like things count as siblings, because a grid may come in rows."""
    children, has_content = traits.candidates.tree.children, (traits.characters > 0).tolist()
    waiting = [[0]]
    while waiting:
        kinds: defaultdict[str, list[list[int]]] = defaultdict(list)
        for child in (child for parent in waiting.pop() for child in children[parent] if has_content[child]):
            groups = kinds[traits.candidates.tags[traits.candidates.nodes[child]]]
            like = (
                group
                for group in groups[-_MOST_KINDS:]
                if traits.are_alike(group[0], child) or traits.are_alike(group[-1], child)
            )
            if group := next(like, None):
                group.append(child)
            else:
                groups.append([child])
        for group in (group for groups in kinds.values() for group in groups):
            waiting.append(group)
            yield np.array(group)


def _in_link_to_this_page(candidates: Candidates) -> NDArray[np.bool_]:
    """For each node. A chapter's heading often links to itself."""
    attributes = [item.attributes for item in candidates.items]
    places = {each.get(name) for each in attributes for name in ("id", "name")} - {""}
    is_link = [unquote(each["href"].partition("#")[2]) in places if "href" in each else False for each in attributes]
    return candidates.node_tree.sum_above(np.array(is_link)) > 0


def _opens_line(contents: Contents, texts: Indices) -> Floats:
    """For each node, 1 for a text that is in another block element than the text before it, or under its title."""
    candidates = contents.candidates
    is_block = ~contents.is_on_a_line
    blocks, edges = nearest_marked(candidates.node_tree.parents, is_block)[texts], candidates.node_edges[texts]
    opens = np.zeros(len(is_block))
    opens[texts] = np.diff(blocks, prepend=-1) != 0
    is_title = opens[texts[:-1]] > 0
    opens[texts[1:][is_title & (edges[1:, 1] >= edges[:-1, 3] - 2)]] = 1
    return opens


@lru_cache(maxsize=4096)
def _name(tag: str, classes: str) -> str:
    """With its first class. Later ones are often states or modifiers."""
    return " ".join([tag, *_DIGITS.sub("", classes[:LONGEST_NAME]).split()[:1]])


@lru_cache(maxsize=4096)
def _bits(name: str) -> int:
    return sum({1 << zlib.crc32(key.encode(errors="replace")) % _BITS for key in (name, name.partition(" ")[0])})
