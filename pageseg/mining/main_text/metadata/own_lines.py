"""The lines in which a page may name its own author and date, and not those of a comment or another story."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from pageseg.dom.elements import HEADINGS
from pageseg.mining.outline import Cue, Outline

_ABOVE, _BELOW = 4, 16
_LONGEST_LINE = 220
_MOST_FAR_LINES = 600
_MOST_LEVELS = 40
_LARGEST_TEASER = 12
_FOREIGN_TAGS = frozenset({"nav", "dialog", "figcaption", "blockquote", "pre"})
_FOREIGN_NAMES = re.compile(
    r"related|recommend|popular|trending|recent|latest|testimonial|reviews|(?<![a-z])(?:prev|next|credits?)(?![a-z])"
    r"|ticker|top-?bar|contentinfo|site-?footer|caption",
    re.IGNORECASE,
)


class Line(NamedTuple):
    chunk: int
    text: str
    names: str
    """The classes and ids of its element, and of the small ones around that, in lower case."""


class OwnLines:
    def __init__(self, outline: Outline, headline: int | None) -> None:
        self._outline, self._headline = outline, headline
        self._is_foreign: dict[int, bool] = {}

    @cached_property
    def near(self) -> list[Line]:
        """The short lines around the headline, the nearest first. They end where the story has got under way."""
        if (headline := self._headline) is None:
            return []
        chunks, below, paragraphs = self._outline.chunks, [], 0
        for index in range(headline + 1, min(headline + 1 + _BELOW, len(chunks))):
            paragraphs += len(chunks[index].text) > _LONGEST_LINE
            if paragraphs > 2:
                break
            below.append(index)
        indices = [*below, *range(max(headline - _ABOVE, 0), headline)]
        indices.sort(key=lambda index: index - headline if index > headline else 3 * (headline - index) + 0.5)
        return [line for index in indices if (line := self.line(index))]

    def far(self, pattern: re.Pattern[str]) -> Iterator[Line]:
        """The short lines anywhere below the headline that begin as the pattern does."""
        if self._headline is not None:
            start, begins = self._headline + 1, pattern.match
            for index, chunk in enumerate(self._outline.chunks[start : start + _MOST_FAR_LINES], start):
                if begins(chunk.text) and (line := self.line(index)):
                    yield line

    def named(self, word: str) -> Iterator[Line]:
        """The short lines below the headline that open an element with this word in its names."""
        if self._headline is not None:
            start = self._headline + 1
            for region in self._outline.regions:
                if word in region.names and start <= region.first < start + _MOST_FAR_LINES:
                    yield from filter(None, [self.line(region.first)])

    def line(self, index: int) -> Line | None:
        """None for a paragraph, and for what belongs to something else."""
        chunks, regions = self._outline.chunks, self._outline.regions
        if not 0 <= index < len(chunks) or len(chunks[index].text) > _LONGEST_LINE:
            return None
        if self._lies_apart(chunks[index].region, _MOST_LEVELS):
            return None
        region, names = regions[chunks[index].region], []
        while region.end - region.first <= 4 and len(names) < 4 and region.parent >= 0:
            names.append(region.names[:200])
            region = regions[region.parent]
        return Line(index, " ".join(chunks[index].text.split()), " ".join(names).lower())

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
                or bool(_FOREIGN_NAMES.search(region.names, 0, 200))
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
