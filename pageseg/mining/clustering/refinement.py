"""Checking clusters against the whole of their pages, and not the essential paths alone."""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from typing import TypeAlias

import numpy as np

from pageseg.database import Database
from pageseg.mining.frequencies import Hashes
from pageseg.spool import Spool

_SAMPLE = 100
_AMPLE_TEMPLATE = 20
_LEAST_TEMPLATE_SHARE = 0.07
# Paths times pages. Two small pages of any sites may share those of a header and a footer.
_LEAST_EVIDENCE = 16
_AMPLE_EVIDENCE = 50
_LEAST_HELD = 0.7
_LEAST_HELD_BACK = 0.3
_CLUSTERS_PER_PATH = 4
_HOLDERS = "SELECT path, cluster FROM holders WHERE path IN (SELECT value FROM json_each(?)) ORDER BY path, cluster"

Members: TypeAlias = "array[int]"
"""The indices of a group's pages, at four bytes each."""


def refine(pages: Sequence[Hashes], groups: Iterable[Members]) -> list[Members]:
    """Dissolves the groups that rest on a few commonplace paths, and joins to a cluster what holds its template.

    A page that stays alone is in none of the clusters.
    """
    clusters: list[Members] = []
    templates: Spool[Hashes] = Spool()
    with closing(Database()) as holders:
        holders.execute("CREATE TABLE holders (path, cluster, PRIMARY KEY (path, cluster)) WITHOUT ROWID")
        for group, template in _largest_first(pages, groups):
            rows = holders.execute(_HOLDERS, (str(template.tolist()),)).fetchall()
            for cluster, _ in Counter(cluster for _, cluster in rows).most_common(3):
                theirs = templates[cluster]
                shared = len(np.intersect1d(template, theirs, assume_unique=True))
                # What one or two pages hold is mostly their content.
                held_back = (_LEAST_HELD_BACK if len(group) > 2 else _LEAST_TEMPLATE_SHARE) * len(template)
                if shared >= _LEAST_HELD * len(theirs) and shared >= min(held_back, _AMPLE_TEMPLATE):
                    clusters[cluster] += group
                    break
            else:
                if len(group) > 1:
                    counts = Counter(path for path, _ in rows)
                    free = [path for path in template.tolist() if counts[path] < _CLUSTERS_PER_PATH]
                    holders.execute("INSERT INTO holders SELECT value, ? FROM json_each(?)", (len(clusters), str(free)))
                    clusters.append(group)
                    templates.append(template)
    return clusters


def _largest_first(pages: Sequence[Hashes], groups: Iterable[Members]) -> Iterator[tuple[Members, Hashes]]:
    """The groups that have a template, and then each of the other pages with its paths."""
    templated: Spool[tuple[Members, Hashes]] = Spool()
    sizes, is_grouped = array("i"), np.zeros(len(pages), dtype=bool)
    for group in groups:
        if len(group) > 1 and len(template := _template(pages, group)):
            templated.append((group, template))
            sizes.append(len(group))
            is_grouped[group] = True
    yield from (templated[place] for place in np.argsort(-np.array(sizes), kind="stable"))
    yield from ((array("i", [index]), pages[index]) for index in np.flatnonzero(~is_grouped).data)


def _template(pages: Sequence[Hashes], group: Members) -> Hashes:
    """The paths that most of the pages hold, or none if they are too few to be a template."""
    sample = [pages[index] for index in group[:: 1 + len(group) // _SAMPLE]]
    paths, counts = np.unique(np.concatenate(sample), return_counts=True)
    template = paths[2 * counts > len(sample)]
    # Chance explains a few paths in common among a few pages, but not among many.
    size = min(map(len, sample))
    needed = min(
        _AMPLE_TEMPLATE, max(_LEAST_TEMPLATE_SHARE * size, min(_LEAST_EVIDENCE / len(sample), _LEAST_HELD_BACK * size))
    )
    return template if len(template) >= needed or len(template) * len(sample) >= _AMPLE_EVIDENCE else template[:0]
