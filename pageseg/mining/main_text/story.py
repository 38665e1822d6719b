"""Cutting a story out of the region that holds it."""

import re

from pageseg.dom.elements import HEADINGS
from pageseg.mining.main_text.evidence import PARAGRAPH, Evidence
from pageseg.mining.outline import Cue

_DATA = frozenset({"th", "td", "dt", "dd", "pre", "caption"})
_TEXT = HEADINGS | _DATA | {"p", "li", "blockquote", "summary"}
_SENTENCE_END = re.compile(r"[.!?…。！？][\"'”’»)]*$")
_BYLINE = re.compile(r"(?:[Bb]y|Por|Par|Von|Posted(?: by| on| at| in)?|(?:Last u|U)pdated|Published):? [A-ZÀ-Ý\d]")
_TIME_STAMP = re.compile(r"\b(?:19|20)\d\d\b.{0,20}\b\d\d?[:h]\d\d|\b\d\d?:\d\d\b.{0,30}\b(?:19|20)\d\d\b")
_NOTICE = re.compile(r"\W*(?:©|Copyright (?:©|\(c\)|\d{4}))|.*\bAll rights reserved", re.IGNORECASE)
_APPEAL = re.compile(
    r"\b(?:follow|like|find|join)\b.{0,60}\b(?:on (?:Twitter|Facebook|Instagram)|@\w)"
    r"|^\W*(?:subscribe|sign up|click here)\b",
    re.IGNORECASE,
)
_LONGEST_SIGN_OFF = 250
_MOST_CHUNKS_TO_BODY = 24
_LINKS_ARE_CONTENT = 0.4
_LONGEST_LIST_OF_RELATED = 15


def story_in(page: Evidence, body: int) -> list[int]:
    """The story's chunks, with its headline and standfirst even where they lie above the region."""
    parts = _parts(page, body)
    kept = [n for part in parts for n in _outside_furniture(page, part)]
    for step in (_without_stock_phrases, _without_links, _without_loose_ends, _without_bare_labels):
        kept = step(page, kept)
    headline, first = page.headline, page.outline.regions[parts[0]].first
    if headline is not None and headline not in kept and (not kept or headline < kept[-1]):
        kept.append(headline)
    if headline is not None and 0 < first - headline <= _MOST_CHUNKS_TO_BODY:
        kept += [n for n in range(headline + 1, first) if _is_standfirst(page, n, parts[0])]
    return sorted(kept)


def _parts(page: Evidence, body: int) -> list[int]:
    """A story may be cut into several containers of one kind. Another headline begins another story."""
    regions, chunks, headline = page.outline.regions, page.outline.chunks, page.headline
    if headline is None or headline >= regions[body].first or page.cues[body] is not Cue.MAIN:
        return [body]
    slot = regions[chunks[headline].region].slot
    end = next((each.first for each in regions if each.slot == slot and each.first > headline), len(chunks))
    parts = [
        index
        for index, region in enumerate(regions)
        if region.slot == regions[body].slot and headline < region.first < end and page.scores[index] > 0
    ]
    return parts if body in parts else [body]


def _outside_furniture(page: Evidence, body: int) -> list[int]:
    regions, chunks = page.outline.regions, page.outline.chunks
    span = range(regions[body].first, regions[body].end)
    with_paragraphs = {regions[chunks[n].region].parent for n in span if page.values[n] >= PARAGRAPH}
    is_cut = {body: False}
    for index in range(body + 1, len(regions)):
        parent, cue = regions[index].parent, page.cues[index]
        if parent not in is_cut:
            break
        if is_cut[parent] or cue is Cue.COMMENTS or cue < Cue.ASIDE:
            is_cut[index] = is_cut[parent] or cue is Cue.COMMENTS
            continue
        prose = page.prose(index)
        is_box = cue is Cue.ASIDE and parent in with_paragraphs and prose > max(3 * PARAGRAPH, 0.6 * page.length(index))
        is_cut[index] = not is_box and prose <= 0.6 * page.prose(body)
    return [n for n in span if not is_cut[chunks[n].region]]


def _without_stock_phrases(page: Evidence, kept: list[int]) -> list[int]:
    """Drops what the site repeats, but for headings and a table's labels, and what a gallery repeats."""
    result, seen = [], set()
    for n in kept:
        text, tag = page.outline.chunks[n].text, page.tags[n]
        if page.is_constant[n]:
            if (tag in _DATA or tag in HEADINGS) and page.lengths[n] < PARAGRAPH / 2:
                result.append(n)
        elif tag in _TEXT or text not in seen:
            result.append(n)
        seen.add(text)
    return result


def _without_links(page: Evidence, kept: list[int]) -> list[int]:
    """Drops links and teasers, unless the page is a table of contents."""
    links = {n for n in kept if page.is_link[n] and page.tags[n] not in _DATA and not _is_sentence(page, n)}
    links |= page.in_teasers
    rest = [n for n in kept if n not in links]
    length, rest_length = (sum(page.lengths[n] for n in each) for each in (kept, rest))
    if length - rest_length <= _LINKS_ARE_CONTENT * length:
        return rest
    # What changes from page to page and stands beside the page's own text is a list of related pages.
    has_text = any(page.tags[n] not in HEADINGS and page.values[n] > 0 for n in rest)
    return rest if has_text and len(kept) - len(rest) <= _LONGEST_LIST_OF_RELATED else kept


def _is_sentence(page: Evidence, index: int) -> bool:
    """A sentence with a link in it, as against a link whose text is a sentence."""
    chunk = page.outline.chunks[index]
    return chunk.linked < len(chunk.text) and page.tags[index] != "li" and bool(_SENTENCE_END.search(chunk.text[-6:]))


def _without_loose_ends(page: Evidence, kept: list[int]) -> list[int]:
    """Drops the dates, bylines and sign-offs before and after a text that is mostly prose."""
    prose = [n for n in kept if page.lengths[n] >= PARAGRAPH and not page.is_link[n] and not page.is_frequent[n]]
    if sum(page.lengths[n] for n in prose) <= 0.7 * sum(page.lengths[n] for n in kept):
        return kept
    while len(prose) > 1 and _is_about_the_story(page, prose[0]):
        del prose[0]
    while len(prose) > 1 and _is_about_the_story(page, prose[-1]):
        del prose[-1]
    start = page.headline if page.headline is not None and page.headline <= prose[0] else 0

    def belongs(n: int) -> bool:
        text = page.outline.chunks[n].text
        if n < start or _is_about_the_story(page, n) or (page.is_frequent[n] and page.tags[n] in ("p", "div")):
            return False
        return page.tags[n] in _TEXT or page.is_link[n] or bool(_SENTENCE_END.search(text[-6:]))

    return [n for n in kept if prose[0] <= n <= prose[-1] or n == page.headline or belongs(n)]


def _is_about_the_story(page: Evidence, index: int) -> bool:
    """A byline, a time stamp, a legal notice, an appeal to the reader, or what closes other stories too."""
    chunk = page.outline.chunks[index]
    if page.tags[index] in _DATA:
        return False
    if page.is_recurring[index]:
        return True
    if page.lengths[index] > _LONGEST_SIGN_OFF:
        return False
    if _NOTICE.match(chunk.text) or (chunk.linked and _APPEAL.search(chunk.text)):
        return True
    if page.lengths[index] >= PARAGRAPH and _SENTENCE_END.search(chunk.text[-6:]):
        return False
    return bool(_BYLINE.match(chunk.text) or _TIME_STAMP.search(chunk.text))


def _without_bare_labels(page: Evidence, kept: list[int]) -> list[int]:
    """Drops the headings and labels of what was dropped."""
    regions = page.outline.regions
    result: list[int] = []
    for n in reversed(kept):
        chunk = page.outline.chunks[n]
        is_label = page.is_constant[n] or (page.lengths[n] < PARAGRAPH / 2 and chunk.text.endswith(":"))
        if n == page.headline or (result and result[-1] == n + 1) or not (is_label or page.tags[n] in HEADINGS):
            result.append(n)
        elif result and not is_label:
            section = regions[chunk.region]
            while section.end - section.first == 1 and section.parent >= 0:
                section = regions[section.parent]
            if result[-1] < section.end:
                result.append(n)
    return result[::-1]


def _is_standfirst(page: Evidence, index: int, body: int) -> bool:
    """Prose between the headline and the body."""
    if page.values[index] < PARAGRAPH / 2:
        return False
    region = page.outline.chunks[index].region
    while not page.holds(region, body):
        if page.cues[region] >= Cue.CAPTION or region in page.teasers:
            return False
        region = page.outline.regions[region].parent
    return True
