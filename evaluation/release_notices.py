"""What whoever uses a release must know of its splits and of its assisted work."""

from collections.abc import Iterable, Iterator, Mapping

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from evaluation.models import Release, ReleasePage, Split
from evaluation.targets import released_pages
from segmentations.exchange.split_history import crossings
from segmentations.exchange.split_notices import SplitPage, split_notices
from segmentations.exchange.split_rule import Place, SplitRule


def rule_of(release: Release) -> SplitRule:
    return SplitRule(release.split_by, release.test_percent)


def split_pages(pages: QuerySet[ReleasePage]) -> list[SplitPage]:
    """In order of id."""
    rows = pages.order_by("pk").values_list("site", "capture__page__key", "split", "capture__page__url")
    return [SplitPage(Place(site, key), split, bool(url)) for site, key, split, url in rows]


def notices_of(release: Release) -> list[str]:
    """They are worked out when asked for, since a later export or release may cross its splits."""
    if not release.checksum:
        return []
    pages = split_pages(released_pages(release, ""))
    return [*notices_of_splits(release, pages), *notices_of_assistance(release.assisted_by)]


def notices_of_splits(release: Release, pages: list[SplitPage]) -> Iterable[str]:
    return split_notices(release.collection, rule_of(release), pages, is_release=True)


def notices_of_test_pages(release: Release) -> Iterable[str]:
    """For scores on them: whether another export or release offers some for training."""
    pages = [(page.place, page.split) for page in split_pages(released_pages(release, Split.TEST))]
    return crossings(release.collection, rule_of(release), pages)


def notices_of_assistance(pages: Mapping[str, int]) -> Iterator[str]:
    message = _("Pages whose ground truth began from the blocks of “%(name)s”, which gets no rank on them: %(count)s.")
    return (message % {"name": name, "count": count} for name, count in sorted(pages.items()))
