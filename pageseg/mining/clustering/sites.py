"""Two sites can wear one theme. Their addresses or titles then tell them apart."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from pageseg.metrics.splits import site_of
from pageseg.mining.clustering.paths import PagePaths

_FEWEST_NAMED = 3
_LEAST_NAMED_SHARE = 0.9


def split_by_site(pages: Sequence[PagePaths], members: list[int]) -> Iterator[list[int]]:
    for group in _split(members, _sites([pages[index].domain for index in members])):
        counts = Counter(end for index in group for end in set(pages[index].title_ends))
        names = [max(pages[index].title_ends, key=counts.__getitem__, default="") for index in group]
        names = [name if counts[name] >= _FEWEST_NAMED else "" for name in names]
        if sum(map(bool, names)) >= _LEAST_NAMED_SHARE * len(group):
            yield from _split(group, names)
        else:
            yield group


def _sites(domains: list[str]) -> list[str]:
    """Subdomains are one site, unless they are let to different owners, as on a blog host."""
    if len(set(domains) - {""}) < 2:
        return domains
    sites = {domain: site_of(f"//{domain}") for domain in set(domains)}
    return [sites[domain] for domain in domains]


def _split(members: list[int], names: list[str]) -> list[list[int]]:
    """Groups by name. The nameless join the largest group."""
    counts = Counter(filter(None, names))
    usual = max(sorted(counts), key=counts.__getitem__, default="")
    groups = defaultdict(list)
    for index, name in zip(members, names, strict=True):
        groups[name or usual].append(index)
    return list(groups.values())
