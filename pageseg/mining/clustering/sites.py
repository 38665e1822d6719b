"""Two sites can wear one theme. Their addresses or titles then tell them apart."""

import sys
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from pageseg.addresses import site_of
from pageseg.mining.clustering.paths import PagePaths
from pageseg.mining.frequencies import Hashes, with_frequencies
from pageseg.mining.outline import fingerprint
from pageseg.spool import Lookup

_FEWEST_NAMED = 3
_LEAST_NAMED_SHARE = 0.9


def split_by_site(pages: Sequence[PagePaths], members: Sequence[int]) -> Iterator[Sequence[int]]:
    for group in _split(members, _sites([sys.intern(pages[index].domain) for index in members])):
        names = list(_site_names(Lookup(lambda index: pages[index].title_ends, group)))
        if sum(map(bool, names)) >= _LEAST_NAMED_SHARE * len(group):
            yield from _split(group, names)
        else:
            yield group


def _site_names(titles: Sequence[tuple[str, ...]]) -> Iterator[str]:
    """The end of each title that most of the others have too, if enough of them do."""

    def hashes_of(place: int) -> Hashes:
        return np.array(sorted(set(map(fingerprint, titles[place]))), dtype=np.uint32)

    for ends, (hashes, counts) in zip(titles, with_frequencies(Lookup(hashes_of, range(len(titles)))), strict=True):
        holders = dict(zip(hashes.tolist(), counts.tolist(), strict=True))
        most = max([_FEWEST_NAMED, *holders.values()])
        yield sys.intern(next((end for end in ends if holders[fingerprint(end)] == most), ""))


def _sites(domains: list[str]) -> list[str]:
    """Subdomains are one site, unless they are let to different owners, as on a blog host."""
    if len(set(domains) - {""}) < 2:
        return domains
    sites = {domain: site_of(f"//{domain}") for domain in set(domains)}
    return [sites[domain] for domain in domains]


def _split(members: Sequence[int], names: list[str]) -> list[Sequence[int]]:
    """Groups by name. The nameless join the largest group."""
    counts = Counter(filter(None, names))
    usual = max(sorted(counts), key=counts.__getitem__, default="")
    groups: dict[str, array[int]] = defaultdict(lambda: array("i"))
    for index, name in zip(members, names, strict=True):
        groups[name or usual].append(index)
    return list(groups.values())
