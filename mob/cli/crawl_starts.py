"""The arguments of `mob crawl`: addresses, and files that list them."""

import os
import re
import sys
from collections.abc import Sequence
from dataclasses import replace

from mob.cli.page_batch import tell
from pageseg.crawler.listings import LARGEST_LISTING, Listing, read_listing
from pageseg.crawler.plan import Plan
from pageseg.errors import InputError
from pageseg.files.compression import joined, pieces_of
from pageseg.files.page_read import is_address, path_of

_HOST_FIRST = re.compile(r"(localhost|\[.*\]|[^./\\]+(\.[^./\\]+)+\.?|[\w-]+(?=:\d))(:\d+)?([/?#]|$)")
_NAME_OF_A_LIST = re.compile(r"[^/]*\.(txt|li?st|[ct]sv|xlsx?|xml|rss|atom|json|gz|html?)", re.IGNORECASE)


def names_a_file(source: str) -> bool:
    """Also one that is missing, so that a mistyped `urls.txt` is not looked up as a host."""
    if is_address(source):
        return False
    is_file = os.path.isfile(source)  # noqa: PTH113 (Path raises on an address that is too long for a name.)
    return is_file or not _HOST_FIRST.match(source.strip()) or bool(_NAME_OF_A_LIST.fullmatch(source))


def plan_from(sources: Sequence[str], **limits: object) -> Plan:
    """`limits` are the other fields of a `Plan`. What a file lists must match its patterns, as links must."""
    listings = {source: _listing_in(source) for source in dict.fromkeys(sources) if names_a_file(source)}
    starts = [source for source in sources if source not in listings]
    listed = [address for listing in listings.values() for address in (*listing.pages, *listing.sitemaps)]
    plan = Plan((*starts, *listed), **limits)  # type: ignore[arg-type]
    for source, listing in listings.items():
        wanted = list(filter(plan.wants, listing.pages))
        if left_out := len(listing.pages) - len(wanted):
            tell(source, [f"The patterns leave out {left_out:,} of its {len(listing.pages):,} addresses."])
        starts += (*wanted, *listing.sitemaps)
    return replace(plan, starts=tuple(starts))


def _listing_in(source: str) -> Listing:
    try:
        listing = read_listing(_content_of(source))
        if not listing.pages and not listing.sitemaps:
            raise InputError(listing.problem or "It lists no address. Give a file that does.")
    except InputError as error:
        raise InputError(f"{source}: {error}") from error
    tell(source, filter(None, [listing.problem]))
    return listing


def _content_of(source: str) -> bytes:
    if source == "-":
        return joined(pieces_of(sys.stdin.buffer), LARGEST_LISTING)
    if not (path := path_of(source)).exists():
        raise InputError("There is no such file. Check the path, or start an address with https://.")
    with path.open("rb") as file:
        return joined(pieces_of(file), LARGEST_LISTING)
