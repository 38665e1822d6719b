"""Sorting a mix of pages into duplicates and clusters."""

from collections.abc import Sequence
from dataclasses import dataclass

from pageseg.mining.clustering import PagePaths, cluster_pages
from pageseg.mining.duplicates import find_duplicates
from pageseg.mining.frequencies import Hashes
from pageseg.mining.main_text.template import Template
from pageseg.mining.site_templates.template_file import match_template


@dataclass(frozen=True, slots=True)
class Grouping:
    originals: list[int]
    """For each page, the first page that it duplicates, or itself."""
    clusters: list[int]
    """For each page. The known templates have the first numbers."""
    members: dict[int, list[int]]
    """The pages of each new cluster, less the duplicates."""


def group_pages(
    paths: Sequence[PagePaths], terms: Sequence[Hashes], method: str = "lsh", known: Sequence[Template] = ()
) -> Grouping:
    originals = find_duplicates(terms)
    clusters = {
        index: match_template(paths[index].paths, known) if known else None
        for index, original in enumerate(originals)
        if index == original
    }
    unknown = [index for index, cluster in clusters.items() if cluster is None]
    members: dict[int, list[int]] = {}
    for index, number in zip(unknown, cluster_pages([paths[index] for index in unknown], method), strict=True):
        clusters[index] = len(known) + number
        members.setdefault(len(known) + number, []).append(index)
    return Grouping(originals, [clusters[original] or 0 for original in originals], members)
