"""Which of a page's chunks is its headline."""

from collections.abc import Container

from pageseg.dom.elements import HEADINGS
from pageseg.mining.outline import Outline
from pageseg.mining.phrases import WORD

_LONGEST = 300


def find_headline(outline: Outline, frequent: Container[int] = (), constant: Container[int] = ()) -> int | None:
    """The heading that is most like the page's title, else its first h1. The site repeats the given chunks."""
    title = set(WORD.findall(outline.title.lower()))
    best, best_score = None, 0.45
    for index, chunk in enumerate(outline.chunks):
        tag, text = outline.regions[chunk.region].tag, chunk.text
        if (tag in HEADINGS or (len(text) > 15 and text in outline.title)) and len(text) <= _LONGEST:
            words = set(WORD.findall(text.lower()))
            score = len(words & title) / (len(words | title) or 1) + (0.5 if tag == "h1" else 0.1 * (tag in HEADINGS))
            score -= 0.1 * (chunk.linked > 0.7 * len(text)) + 0.3 * (index in frequent)
            if score > best_score and index not in constant:
                best, best_score = index, score
    return best
