"""Choosing the chunks of a page that are its content."""

from dataclasses import dataclass

from pageseg.errors import InputError
from pageseg.mining.main_text.evidence import Evidence
from pageseg.mining.main_text.first_guess import all_but_furniture, evidence_of, first_guess
from pageseg.mining.main_text.learned.model import TextModel
from pageseg.mining.main_text.learned.model_file import shipped_model
from pageseg.mining.main_text.learned.verdict import choose
from pageseg.mining.main_text.template import NO_TEMPLATE, Template
from pageseg.mining.outline import Outline, fingerprint

METHODS = ("regions", "chunks")


@dataclass(frozen=True, slots=True)
class Verdict:
    kept: list[int]
    """The indices of the chunks that are the page's content: its headline, then the others in order."""
    page_type: str | None


def judge(
    outline: Outline, template: Template = NO_TEMPLATE, method: str = "regions", model: TextModel | None = None
) -> Verdict:
    """With the shipped model, unless another is given."""
    if method not in METHODS:
        raise InputError(f"There is no removal method {method!r}. Choose from {', '.join(METHODS)}.")
    if not outline.chunks:
        return Verdict([], None)
    page = evidence_of(outline, template)
    kept, page_type = choose(page, first_guess(page), model or shipped_model())
    if method == "chunks" and template.pages > 1:
        kept = [n for n, chunk in enumerate(outline.chunks) if fingerprint(chunk.text) not in template.frequent]
    return Verdict(kept, page_type)


def main_content(outline: Outline, template: Template = NO_TEMPLATE, method: str = "regions") -> list[int]:
    """The indices of the chunks that are not template."""
    return judge(outline, template, method).kept


def own_text(outline: Outline, template: Template = NO_TEMPLATE) -> list[int]:
    """What a search should find: in doubt more than `main_content`, but no links to other pages beside a story."""
    if not outline.chunks:
        return []
    page = evidence_of(outline, template)
    guess = first_guess(page)
    content, _ = choose(page, guess, shipped_model())
    if template.pages > 1:
        if content:
            # The model may take a short story with a list of links for a listing. Those are other pages' words.
            return sorted({*guess, *(n for n in content if not page.is_link[n])})
        page = Evidence(outline, template)
    wider = sorted({*content, *all_but_furniture(page)})
    return content if sum(page.lengths[n] for n in content) > 0.7 * sum(page.lengths[n] for n in wider) else wider
