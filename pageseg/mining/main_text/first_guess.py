"""What rules of thumb take for a page's content. The model has their guess among its features."""

from dataclasses import replace

from pageseg.dom.elements import HEADINGS
from pageseg.mining.main_text.evidence import PARAGRAPH, Evidence
from pageseg.mining.main_text.story import story_in
from pageseg.mining.main_text.template import NO_TEMPLATE, Template
from pageseg.mining.outline import Cue, Outline

_FEW_PAGES = 4


def evidence_of(outline: Outline, template: Template) -> Evidence:
    page = Evidence(outline, template)
    if template.pages > 1 and _is_near_copy(page):
        is_sure = template.pages > _FEW_PAGES
        return Evidence(outline, replace(template, frequent=template.constant) if is_sure else NO_TEMPLATE)
    return page


def first_guess(page: Evidence) -> list[int]:
    if (body := _site_body(page)) is not None:
        return story_in(page, body) or all_but_furniture(page)
    best = page.best_region
    story = story_in(page, best) if page.scores[best] > 0 else []
    return story if story and not _is_front_page(page, story) else all_but_furniture(page)


def _is_near_copy(page: Evidence) -> bool:
    """Whether the page's own story was taken for template, because a few other pages carry it too."""
    own = min(page.prose(0), max(page.scores))
    if own > 3 * PARAGRAPH:
        return False
    alone = Evidence(page.outline, NO_TEMPLATE)
    repeated = [n for n in story_in(alone, alone.best_region) if page.is_frequent[n]]
    if page.template.pages > _FEW_PAGES:
        repeated = [n for n in repeated if not page.is_constant[n]]
    elif alone.headline is None or not page.is_frequent[alone.headline]:
        return False
    return sum(page.lengths[n] for n in repeated) > max(PARAGRAPH, 4 * own)


def _site_body(page: Evidence) -> int | None:
    """The innermost of the regions where this site keeps its main text, if the page has one."""
    regions = page.outline.regions
    found = [index for index, region in enumerate(regions) if region.slot in page.template.bodies]
    if not found:
        return None
    innermost = min(reversed(found), key=lambda index: (page.scores[index] <= 0, page.length(index)))
    found = [index for index in found if regions[index].slot == regions[innermost].slot]
    body, best = max(found, key=page.scores.__getitem__), page.best_region
    return best if len(found) > 1 and page.holds(best, body) else body


def _is_front_page(page: Evidence, story: list[int]) -> bool:
    """A front page has no one story: its text is spread over many small boxes."""
    prose = [n for n in story if page.lengths[n] >= PARAGRAPH]
    length = sum(page.lengths[n] for n in prose)
    is_under_headline = False
    if prose and page.headline is not None:
        # A short headline may be the site's name, and counts only if the prose follows at once.
        is_under_headline = 0 <= prose[0] - page.headline <= (25 if page.lengths[page.headline] > 30 else 3)
    if length >= (2 if is_under_headline else 12) * PARAGRAPH:
        return False
    return length < max(sum(page.length(index) for index in page.teasers), 0.4 * page.prose(0))


def all_but_furniture(page: Evidence) -> list[int]:
    """Or failing that, all that the site does not repeat."""
    regions, chunks = page.outline.regions, page.outline.chunks
    is_cut = [False] * len(regions)
    for index in range(1, len(regions)):
        is_most = page.length(index) > 0.5 * page.length(0)
        is_cut[index] = is_cut[regions[index].parent] or (page.cues[index] >= Cue.FURNITURE and not is_most)
    varying = [n for n in range(len(chunks)) if not page.is_constant[n]]
    clear = [n for n in varying if not is_cut[chunks[n].region]]
    telling = [n for n in clear if not page.is_link[n] or page.lengths[n] > 20 or page.tags[n] in HEADINGS]
    return telling or clear or varying
