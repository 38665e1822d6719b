"""Readers' comments, known by their form where the markup does not name them."""

import re
from collections import defaultdict
from itertools import takewhile

from pageseg.dom.cues import Cue
from pageseg.dom.elements import HEADINGS
from pageseg.mining.outline.model import Outline

_LONGEST_LINE = 80
_LEAST_STORY = 240
_CHUNKS_TO_TITLE = 6
_MOMENT = re.compile(r"\d(?::\d\d\b|\s\w+\sago\b|[-/.]\d\d?[-/.]\d\d|\w{0,2},?\s(?:\w+\s)?(?:19|20)\d\d\b)")
_SIGNATURE = re.compile(r"\b(?:wrote|writes|says|said|dijo|dice|dit|schrieb)\s?:|^(?:reply|responder|répondre)\b", re.I)
_NAME_AND_AGE = re.compile(r"(\S+(?: \S+){0,2}?)\W+\d+ \w+ ago\b")
_TITLE = re.compile(
    r"\b(?:comments|responses|replies|readers say|your say|comentarios|commentaires|kommentare)\b", re.IGNORECASE
)


def mark_threads(outline: Outline) -> None:
    """Gives the cue of comments to dated entries of one kind that follow a story, if they are signed or so titled."""
    dated: defaultdict[int, list[int]] = defaultdict(list)
    for index, chunk in enumerate(outline.chunks):
        if len(chunk.text) < _LONGEST_LINE and _MOMENT.search(chunk.text):
            dated[outline.regions[chunk.region].slot].append(index)
    for moments in dated.values():
        if len(moments) > 1 and _is_thread(outline, entries := _entries(outline, moments)):
            for entry in entries:
                outline.regions[entry] = outline.regions[entry]._replace(cue=Cue.COMMENTS)


def _entries(outline: Outline, moments: list[int]) -> list[int]:
    """The largest region around each of these chunks that holds none of the others."""
    regions, entries = outline.regions, []
    for before, moment, after in zip([-1, *moments], moments, [*moments[1:], len(outline.chunks)], strict=False):
        entry = outline.chunks[moment].region
        while entry and before < (parent := regions[regions[entry].parent]).first and parent.end <= after:
            entry = regions[entry].parent
        entries.append(entry)
    return entries


def _is_thread(outline: Outline, entries: list[int]) -> bool:
    """The entries of a live report are dated too, and those of a forum have no story above them."""
    regions, chunks = [outline.regions[entry] for entry in entries], outline.chunks
    if len({region.parent for region in regions}) > 1 or any(region.end - region.first < 2 for region in regions):
        return False

    def has_line(pattern: re.Pattern[str], start: int, end: int) -> bool:
        return any(len(chunk.text) < _LONGEST_LINE and pattern.search(chunk.text) for chunk in chunks[start:end])

    first = regions[0].first
    prose = (chunk for chunk in chunks[:first] if len(chunk.text) >= _LONGEST_LINE)
    if sum(len(chunk.text) - chunk.linked for chunk in prose) < _LEAST_STORY:
        return False
    if all(has_line(_SIGNATURE, region.first, region.end) for region in regions):
        return True
    # A live report's entries have an age too, but not each another author.
    names = {
        found[1] for region in regions if (found := _NAME_AND_AGE.match(chunks[region.first].text[:_LONGEST_LINE]))
    }
    if len(names) > max(2, 0.7 * len(regions)):
        return True
    lead_in = range(first - 1, max(-1, first - 1 - _CHUNKS_TO_TITLE), -1)
    for index in takewhile(lambda index: len(chunks[index].text) < _LONGEST_LINE, lead_in):
        if outline.regions[chunks[index].region].tag in HEADINGS:
            return has_line(_TITLE, index, index + 1)
    return False
