"""Clustering pages by their template, from DOM paths (Kim and Shim's TEXT), with no number of clusters given."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain

import numpy as np

from pageseg.database import Database
from pageseg.errors import InputError
from pageseg.mining.clustering import lsh, mdl, minhash
from pageseg.mining.clustering.paths import PagePaths, essential_paths, paths_of
from pageseg.mining.clustering.refinement import Members, refine
from pageseg.mining.clustering.sites import split_by_site
from pageseg.mining.frequencies import Hashes
from pageseg.spool import Lookup, Spool

__all__ = ["METHODS", "PagePaths", "cluster_pages", "paths_of"]

# Each takes distinct sets of essential paths and how many pages have each, and gives groups of their indices.
METHODS: dict[str, Callable[[Sequence[Hashes], Sequence[int]], Iterable[Sequence[int]]]] = {
    "lsh": lsh.cluster,
    "minhash": minhash.cluster,
    "mdl": mdl.cluster,
}


def cluster_pages(pages: Sequence[PagePaths], method: str = "lsh") -> list[int]:
    """Each page's cluster, numbered from 0 in order of appearance. `pages` may lie on disk: few are held at once."""
    if method not in METHODS:
        raise InputError(f"There is no clustering method {method!r}. Choose from {', '.join(METHODS)}.")
    paths: Lookup[Hashes] = Lookup(lambda index: pages[index].paths, range(len(pages)))
    leaders = array("i", range(len(pages)))
    for group in refine(paths, _group_by_essential_paths(paths, method)):
        for site in split_by_site(pages, group):
            for index in site:
                leaders[index] = site[0]
    numbers, count = array("i", [-1]) * len(pages), 0
    for leader in leaders:
        if numbers[leader] < 0:
            numbers[leader], count = count, count + 1
    return [numbers[leader] for leader in leaders]


def _group_by_essential_paths(pages: Sequence[Hashes], method: str) -> Iterator[Members]:
    with closing(Database()) as alike:
        alike.execute("CREATE TABLE pages (page INTEGER PRIMARY KEY, paths)")
        for index, paths in enumerate(essential_paths(pages)):
            if len(paths):
                alike.execute("INSERT INTO pages VALUES (?, ?)", (index, paths.tobytes()))
        sets: Spool[Hashes] = Spool()
        weights, starts, holders = array("i"), array("i"), array("i")
        for key, indices in alike.execute(
            "SELECT paths, group_concat(page) FROM pages GROUP BY paths ORDER BY count(*) DESC, length(paths), paths"
        ):
            sets.append(np.frombuffer(key, dtype=np.uint32))
            starts.append(len(holders))
            holders.extend(np.sort(np.fromstring(indices, dtype=np.int32, sep=",")).data)
            weights.append(len(holders) - starts[-1])
    starts.append(len(holders))
    for group in METHODS[method](sets, weights) if sets else ():
        yield array("i", chain.from_iterable(holders[starts[member] : starts[member + 1]] for member in group))
