"""What whoever gets a split must know of it. Exports and releases say the same."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from pageseg.splits import TEST, TRAIN
from repository.models import Collection
from segmentations.exchange.split_history import crossings
from segmentations.exchange.split_rule import PAGE, SITE, Counts, Place, SplitRule


class SplitPage(NamedTuple):
    place: Place
    split: str
    has_address: bool


def counts_of(pages: Sequence[SplitPage]) -> Counts:
    sites = {split: [page.place.site for page in pages if page.split == split] for split in (TRAIN, TEST)}
    return {split: {"pages": len(own), "sites": len(set(own))} for split, own in sites.items()}


def needs_split_by_page(rule: SplitRule, counts: Counts) -> bool:
    """Whether it was to have both sides, and its sites have left one empty."""
    sizes = [side["pages"] for side in counts.values()]
    return rule.split_by == SITE and 0 < rule.test_percent < 100 and 0 in sizes and sum(sizes) > 1


def split_notices(
    collection: Collection, rule: SplitRule, pages: Sequence[SplitPage], *, is_release: bool
) -> Iterator[str]:
    if not pages:
        return
    counts = counts_of(pages)
    if not (counts[TRAIN]["pages"] and counts[TEST]["pages"]):
        remedy = _remedy(is_release) if needs_split_by_page(rule, counts) else ""
        yield " ".join(filter(None, (_empty_side(rule, counts), remedy)))
    elif rule.split_by == PAGE:
        yield _(
            "It is split by page, so test pages may share their templates with training pages. "
            "Scores on them are higher than on an unseen site."
        )
    elif nameless := sum(not page.has_address for page in pages):
        yield _(
            "Pages with no address, each of which counts as a site of its own: %(count)s. "
            "If some are of one site, test pages may share their templates with training pages."
        ) % {"count": nameless}
    yield from crossings(collection, rule, [(page.place, page.split) for page in pages])


def _empty_side(rule: SplitRule, counts: Counts) -> str:
    if not counts[TRAIN]["pages"]:
        return _("It has no training pages.")
    if rule.split_by == SITE and rule.test_percent and counts[TRAIN]["sites"] == 1:
        return _("It has no test pages, because all its pages are of one site.")
    return _("It has no test pages.")


def _remedy(is_release: bool) -> str:
    if is_release:
        return _("To get some, make a new release that is split by page (--split-by page, or split_by in the API).")
    return _("To get some, export again and split by page (--split-by page, or split_by in the API).")
