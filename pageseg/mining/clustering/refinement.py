"""Checking clusters against the whole of their pages, and not the essential paths alone."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from pageseg.mining.frequencies import Hashes

_SAMPLE = 100
_AMPLE_TEMPLATE = 20
_LEAST_TEMPLATE_SHARE = 0.07
# Paths times pages. Two small pages of any sites may share those of a header and a footer.
_LEAST_EVIDENCE = 16
_AMPLE_EVIDENCE = 50
_LEAST_HELD = 0.7
_LEAST_HELD_BACK = 0.3
_CLUSTERS_PER_PATH = 4


def refine(pages: Sequence[Hashes], groups: list[list[int]]) -> list[list[int]]:
    """Dissolves the groups that rest on a few commonplace paths, and joins to a cluster what holds its template."""
    templated = [(group, template) for group in groups if len(template := _template(pages, group))]
    templated.sort(key=lambda each: -len(each[0]))
    grouped = {index for group, _ in templated for index in group}
    lone = [([index], paths) for index, paths in enumerate(pages) if index not in grouped]
    clusters: list[list[int]] = []
    templates: list[Hashes] = []
    holders: dict[int, list[int]] = defaultdict(list)
    for group, template in templated + lone:
        paths = template.tolist()
        votes = Counter(cluster for path in paths if path in holders for cluster in holders[path])
        for cluster, _ in votes.most_common(3):
            shared = len(np.intersect1d(template, templates[cluster], assume_unique=True))
            # What one or two pages hold is mostly their content.
            held_back = (_LEAST_HELD_BACK if len(group) > 2 else _LEAST_TEMPLATE_SHARE) * len(template)
            if shared >= _LEAST_HELD * len(templates[cluster]) and shared >= min(held_back, _AMPLE_TEMPLATE):
                clusters[cluster] += group
                break
        else:
            if len(group) > 1:
                for path in paths:
                    if len(holders[path]) < _CLUSTERS_PER_PATH:
                        holders[path].append(len(clusters))
            clusters.append(group)
            templates.append(template)
    return clusters


def _template(pages: Sequence[Hashes], group: list[int]) -> Hashes:
    """The paths that most of the pages hold, or none if they are too few to be a template."""
    sample = [pages[index] for index in group[:: 1 + len(group) // _SAMPLE]]
    if len(sample) < 2:
        return sample[0][:0]
    paths, counts = np.unique(np.concatenate(sample), return_counts=True)
    template = paths[2 * counts > len(sample)]
    # Chance explains a few paths in common among a few pages, but not among many.
    size = min(map(len, sample))
    needed = min(
        _AMPLE_TEMPLATE, max(_LEAST_TEMPLATE_SHARE * size, min(_LEAST_EVIDENCE / len(sample), _LEAST_HELD_BACK * size))
    )
    return template if len(template) >= needed or len(template) * len(sample) >= _AMPLE_EVIDENCE else template[:0]
