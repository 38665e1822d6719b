"""Train and test splits by site, so that no algorithm is tested on a template that it has learnt."""

import hashlib
from collections.abc import Mapping

from pageseg.addresses import site_of

TRAIN, TEST = "train", "test"
DEFAULT_TEST_PERCENT = 30


def site_name(url: str, page_id: str) -> str:
    """A page with no address is a site of its own."""
    return site_of(url) or page_id or url


def split_sites(
    pages: Mapping[str, int], test_share: float, earlier: Mapping[str, str] | None = None
) -> dict[str, str]:
    """Each site's split, from its number of pages. Sites keep their `earlier` split.

    The others go to `test`, in an order that their names fix, while that brings it closer to its share. A lone
    site is for training, unless everything is held out.
    """
    splits = {site: split for site, split in (earlier or {}).items() if site in pages}
    lacking = test_share * sum(pages.values()) - sum(pages[site] for site, split in splits.items() if split == TEST)
    new = sorted(pages.keys() - splits.keys(), key=lambda site: hashlib.sha256(site.encode()).digest())
    if len(pages) == 1 and test_share < 1:
        lacking = 0
    for site in new:
        splits[site] = TEST if pages[site] < 2 * lacking else TRAIN
        lacking -= pages[site] * (splits[site] == TEST)
    if new and len(pages) > 1 and 0 < test_share < 1:
        for empty in {TRAIN, TEST} - set(splits.values()):
            splits[min(new, key=pages.__getitem__)] = empty
    return splits
