"""Which of a page's chunks is its headline."""

import re
from collections.abc import Container
from functools import lru_cache

from pageseg.addresses import host_of
from pageseg.dom.elements import HEADINGS
from pageseg.mining.outline import Outline
from pageseg.mining.phrases import WORD, title_parts

_LONGEST = 300

_LEAST_SCORE = 0.45
_LOGO = re.compile(r"(?<![a-z])(?:logo|(?:site|menu|navbar)[-_]*(?:title|name|brand(?:ing)?))(?![a-z_-]*(?:page|post))")
_MOST_RIVALS = 12


def find_headline(outline: Outline, frequent: Container[int] = (), constant: Container[int] = ()) -> int | None:
    """The heading that is most like the page's title, else its first h1, but never the site's name.

    The site repeats the given chunks.
    """
    title, regions, host = outline.title[: 2 * _LONGEST], outline.regions, host_of(outline.url)
    parts = [part for part in title_parts(title) if part]
    subjects = [part for part in parts if not spells_host(part, host)] or parts
    words = set(WORD.findall(" ".join(subjects).lower()))
    scores: dict[int, float] = {}
    # Few chunks are headings or stand in the title. This one pass over all of them is most of the cost.
    candidates = [
        (index, chunk)
        for index, chunk in enumerate(outline.chunks)
        if regions[chunk.region].tag in HEADINGS or chunk.text in title
    ]
    for index, chunk in candidates:
        tag, text = regions[chunk.region].tag, chunk.text
        is_heading = tag in HEADINGS
        if (is_heading or len(text) > 15) and len(text) <= _LONGEST:
            own = set(WORD.findall(text.lower()))
            likeness = len(own & words) / (len(own | words) or 1)
            if is_heading and subjects and (text == subjects[0] or title.endswith(f": {text}")):
                likeness = max(likeness, 0.5)
            score = likeness + (0.5 if tag == "h1" else 0.1 if is_heading else -0.3 * (tag == "li"))
            score -= 0.1 * (chunk.linked > 0.7 * len(text)) + 0.3 * (index in frequent)
            if score > _LEAST_SCORE and own and index not in constant:
                scores[index] = score + 0.3 * (tag == "h1" and likeness > 0.15 and len(own) > 3)
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)[:_MOST_RIVALS]
    return next((index for index in ranked if not _is_logo(outline, index, ranked, parts, host)), None)


@lru_cache(maxsize=256)
def spells_host(name: str, host: str) -> bool:
    """As `The Daily Post` spells `news.dailypost.co.uk`."""
    letters = "".join(WORD.findall(name.lower())).removeprefix("www")
    labels = host.replace("-", "").split(".")
    spellings = {*labels[:-1], *("".join(labels[start:]) for start in range(min(len(labels) - 1, 3)))}
    return len(letters) > 1 and not spellings.isdisjoint((letters, letters.removeprefix("the"), f"the{letters}"))


def _is_logo(outline: Outline, index: int, rivals: list[int], parts: list[str], host: str) -> bool:
    chunk = outline.chunks[index]
    region, text = outline.regions[chunk.region], chunk.text
    if len(text) > 60:
        return False
    parent = outline.regions[max(region.parent, 0)]
    is_first_part = len(parts) > 1 and text == parts[0]
    names = f"{region.names} {parent.names if parent.end - parent.first < 4 else ''}".lower()
    if spells_host(text, host) or (_LOGO.search(names) and not is_first_part):
        return True
    # The title joins two headings. The site's stands above the story's, and is a link or ends the title.
    is_link = chunk.linked > 0.7 * len(text)
    is_last_part = len(parts) > 1 and text == parts[-1]
    if is_last_part and len(text) < len(parts[0]):
        others = (outline.chunks[rival] for rival in rivals)
        if is_link or any(each.text == parts[0] and outline.regions[each.region].tag == "h1" for each in others):
            return True
    if not (is_last_part or (is_link and outline.title.startswith(text))):
        return False
    below = [outline.chunks[rival] for rival in rivals if rival > index]
    if len(parts) > 2 and is_first_part:
        below = [each for each in below if each.text != parts[-1]]  # "Story - Section - Site"
    rest = outline.title.replace(text, "", 1)
    return any(outline.regions[each.region].tag in HEADINGS and each.text in rest for each in below)
