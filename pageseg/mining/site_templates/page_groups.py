"""Sorting a mix of pages into duplicates and clusters."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pageseg.mining.clustering import PagePaths, cluster_pages
from pageseg.mining.duplicates import find_duplicates
from pageseg.mining.frequencies import Hashes
from pageseg.mining.main_text.template import Template
from pageseg.mining.site_templates.template_file import TemplateIndex
from pageseg.spool import Lookup


@dataclass(frozen=True)
class Grouping:
    originals: Sequence[int]
    """For each page, the first page that it duplicates, or itself."""
    clusters: Sequence[int]
    """For each page. The known templates have the first numbers."""

    @cached_property
    def members(self) -> dict[int, list[int]]:
        """The pages of each cluster, less the duplicates."""
        members: dict[int, list[int]] = {}
        for index, original in enumerate(self.originals):
            if index == original:
                members.setdefault(self.clusters[index], []).append(index)
        return members


def group_pages(
    paths: Sequence[PagePaths], terms: Sequence[Hashes], method: str = "lsh", known: Sequence[Template] = ()
) -> Grouping:
    originals = array("i", find_duplicates(terms))
    clusters, unknown = array("i", [0]) * len(originals), array("i")
    templates = TemplateIndex(known)
    for index in (index for index, original in enumerate(originals) if index == original):
        if known and (match := templates.match(paths[index].paths)) is not None:
            clusters[index] = match
        else:
            unknown.append(index)
    for index, number in zip(unknown, cluster_pages(Lookup(paths.__getitem__, unknown), method), strict=True):
        clusters[index] = len(known) + number
    return Grouping(originals, array("i", (clusters[original] for original in originals)))
