"""How pages are split into training and test pages, and what a split keeps together."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from pageseg.errors import InputError
from pageseg.splits import DEFAULT_TEST_PERCENT

SITE, PAGE = "site", "page"
SPLIT_CHOICES = [(SITE, gettext_lazy("By site")), (PAGE, gettext_lazy("By page"))]


class Place(NamedTuple):
    """A capture's site and page."""

    site: str
    page: str


Sides = Mapping[Place, str]
"""The split of each place, under the name that `SplitRule.mark` gives it."""

Counts = Mapping[str, Mapping[str, int]]
"""`pages` and `sites` by split."""


@dataclass(frozen=True, order=True)
class SplitRule:
    split_by: str = SITE
    test_percent: int = DEFAULT_TEST_PERCENT

    def __post_init__(self) -> None:
        if self.split_by not in (SITE, PAGE) or not 0 <= self.test_percent <= 100:
            raise InputError(_("Split by “site” or by “page”, with 0 to 100 percent of test pages."))

    def __str__(self) -> str:
        by_site, by_page = _("by site with %(percent)s%% for tests"), _("by page with %(percent)s%% for tests")
        return (by_site if self.split_by == SITE else by_page) % {"percent": self.test_percent}

    def unit(self, place: Place) -> str:
        """What stays on one side."""
        return place.site if self.split_by == SITE else place.page

    def mark(self, place: Place) -> Place:
        """Its unit, as hashes, which may be kept when the page is erased."""
        return Place(_hashed(place.site), _hashed(place.page) if self.split_by == PAGE else "")


def _hashed(name: str) -> str:
    return hashlib.sha256(name.encode()).hexdigest()[:32]
