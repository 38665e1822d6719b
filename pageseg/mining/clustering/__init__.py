"""Clustering pages by their template, from DOM paths (Kim and Shim's TEXT), with no number of clusters given."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from pageseg.errors import InputError
from pageseg.mining.clustering import lsh, mdl, minhash
from pageseg.mining.clustering.paths import PagePaths, essential_paths, paths_of
from pageseg.mining.clustering.refinement import refine
from pageseg.mining.clustering.sites import split_by_site
from pageseg.mining.frequencies import Hashes

__all__ = ["METHODS", "PagePaths", "cluster_pages", "paths_of"]

# Each takes distinct sets of essential paths and how many pages have each, and gives groups of their indices.
METHODS: dict[str, Callable[[Sequence[Hashes], Sequence[int]], list[list[int]]]] = {
    "lsh": lsh.cluster,
    "minhash": minhash.cluster,
    "mdl": mdl.cluster,
}


def cluster_pages(pages: Sequence[PagePaths], method: str = "lsh") -> list[int]:
    """Each page's cluster, numbered from 0 in order of appearance."""
    if method not in METHODS:
        raise InputError(f"There is no clustering method {method!r}. Choose from {', '.join(METHODS)}.")
    alike: dict[bytes, list[int]] = defaultdict(list)
    for index, paths in enumerate(essential_paths([page.paths for page in pages])):
        if len(paths):
            alike[paths.tobytes()].append(index)
    keys = sorted(alike, key=lambda key: (-len(alike[key]), len(key), key))
    sets = [np.frombuffer(key, dtype=np.uint32) for key in keys]
    found = METHODS[method](sets, [len(alike[key]) for key in keys]) if keys else []
    groups = [[index for member in group for index in alike[keys[member]]] for group in found]
    leaders = list(range(len(pages)))
    for group in refine([page.paths for page in pages], groups):
        for site in split_by_site(pages, group):
            for index in site:
                leaders[index] = site[0]
    numbers: dict[int, int] = {}
    return [numbers.setdefault(leader, len(numbers)) for leader in leaders]
