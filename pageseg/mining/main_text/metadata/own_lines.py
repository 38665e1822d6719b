"""The lines in which a page may name its own author and date, and not those of a comment or another story."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from pageseg.dom.elements import HEADINGS
from pageseg.mining.main_text.metadata.statements import clean
from pageseg.mining.outline import Cue, Outline

_ABOVE, _BELOW = 4, 16
_LONGEST_LINE = 220
_LONGEST_FAR_LINE = 100
_MOST_FAR_LINES = 600
_MOST_VALUES = 40
_MOST_LEVELS = 40
_LARGEST_TEASER = 12
_FOREIGN_TAGS = frozenset({"nav", "dialog", "figcaption", "blockquote", "pre"})
_FOREIGN_NAMES = re.compile(
    r"related|recommend|popular|trending|recent|latest|testimonial|reviews|(?<![a-z])(?:prev|next|credits?)(?![a-z])"
    r"|ticker|top-?bar|contentinfo|site-?footer|caption|answer|(?<![a-z])reply(?![a-z])"
)


class Line(NamedTuple):
    chunk: int
    text: str
    names: str
    """The classes and ids of its element, and of the small ones around that, in lower case."""


@lru_cache(maxsize=4096)
def _is_foreign_name(names: str) -> bool:
    return bool(_FOREIGN_NAMES.search(names.lower()))


def only(values: Iterable[str | None]) -> str | None:
    """Far from the headline, several different names or days are those of replies or of other stories."""
    different = set(filter(None, islice(values, _MOST_VALUES)))
    return different.pop() if len(different) == 1 else None


class OwnLines:
    def __init__(self, outline: Outline, headline: int | None) -> None:
        self._outline, self._headline = outline, headline
        self._is_foreign: dict[int, bool] = {}
        self._lines: dict[int, Line | None] = {}

    @cached_property
    def _start(self) -> int:
        """Where the box around the headline begins. Above it lies the masthead, which may show today's date."""
        regions, headline = self._outline.regions, self._headline or 0
        region = regions[self._outline.chunks[headline].region]
        start = headline
        while region.parent >= 0 and start > headline - _ABOVE:
            region = regions[region.parent]
            is_story = region.cue is Cue.MAIN and region.first < headline
            if not is_story and region.first <= 1 and region.end > headline + _ABOVE:
                break
            start = region.first
            if is_story or region.tag == "main":
                break
        return start

    @cached_property
    def _end(self) -> int:
        """Where the first reply begins, if it repeats the headline."""
        start, chunks = self._headline or 0, self._outline.chunks
        end = min(start + _MOST_FAR_LINES, len(chunks))
        texts = [chunk.text for chunk in chunks[start:end]]
        replies = [reply for sign in ("Re", "RE", "AW") if (reply := f"{sign}: {texts[0]}") in texts]
        if not replies:
            return end
        regions = self._outline.regions
        post = regions[chunks[start + texts.index(replies[0])].region]
        while post.parent >= 0 and regions[post.parent].first > start:
            post = regions[post.parent]
        return max(post.first, start + 1)

    @cached_property
    def has_story(self) -> bool:
        """Whether paragraphs follow the headline. On a list, what stands far from it is about the items."""
        below = [] if self._headline is None else self._outline.chunks[self._headline : self._end]
        return any(islice((True for chunk in below if len(chunk.text) > _LONGEST_LINE), 1, 2))

    @cached_property
    def near(self) -> list[Line]:
        return self.within(_BELOW)

    def within(self, reach: int) -> list[Line]:
        """The short lines around the headline, the nearest first. They end where the story has got under way."""
        if (headline := self._headline) is None:
            return []
        chunks, indices, paragraphs = self._outline.chunks, [], 0
        for step in range(1, reach + 1):
            if headline + step < self._end and paragraphs <= 2:
                paragraphs += len(chunks[headline + step].text) > _LONGEST_LINE
                indices.append(headline + step)
            if step % 3 == 0 and step <= 3 * _ABOVE and headline - step // 3 >= self._start:
                indices.append(headline - step // 3)
        return [line for index in indices if (line := self.line(index))]

    def far(self, pattern: re.Pattern[str]) -> Iterator[Line]:
        """The short lines anywhere below the headline that begin as the pattern does."""
        if self._headline is not None and self.has_story:
            start, begins = self._headline + 1, pattern.match
            for index, chunk in enumerate(self._outline.chunks[start : self._end], start):
                if len(chunk.text) <= _LONGEST_FAR_LINE and begins(chunk.text) and (line := self.line(index)):
                    yield line

    def named(self, word: str) -> Iterator[Line]:
        """The short lines below the headline that open an element with this word in its names."""
        if self._headline is not None and self.has_story:
            start = self._headline + 1
            for region in self._outline.regions:
                if word in region.names and start <= region.first < self._end:
                    yield from filter(None, [self.line(region.first)])

    def line(self, index: int) -> Line | None:
        """None for a paragraph, and for what belongs to something else."""
        if index not in self._lines:
            self._lines[index] = self._read(index)
        return self._lines[index]

    def _read(self, index: int) -> Line | None:
        chunks, regions = self._outline.chunks, self._outline.regions
        if not 0 <= index < len(chunks) or len(chunks[index].text) > _LONGEST_LINE:
            return None
        if self._lies_apart(chunks[index].region, _MOST_LEVELS):
            return None
        region = regions[chunks[index].region]
        names: list[str] = []
        while region.end - region.first <= 4 and len(names) < 4 and region.parent >= 0:
            names.append(region.names[:200])
            region = regions[region.parent]
        return Line(index, clean(chunks[index].text), " ".join(names).lower())

    def _lies_apart(self, index: int, levels: int) -> bool:
        if index not in self._is_foreign:
            region = self._outline.regions[index]
            if region.parent < 0 or region.first <= (self._headline or 0) < region.end:
                return False
            self._is_foreign[index] = (
                not levels
                or region.cue is Cue.COMMENTS
                or region.tag in _FOREIGN_TAGS
                or self._lies_apart(region.parent, levels - 1)
                or _is_foreign_name(region.names[:200])
                or self._is_teaser(region.first, region.end)
            )
        return self._is_foreign[index]

    def _is_teaser(self, first: int, end: int) -> bool:
        """A small box with a link that reads like another headline."""
        regions = self._outline.regions
        return end - first <= _LARGEST_TEASER and any(
            chunk.linked > 24
            and chunk.linked > 0.9 * len(chunk.text)
            and (regions[chunk.region].tag in HEADINGS or "title" in regions[chunk.region].names)
            for chunk in self._outline.chunks[first:end]
        )
