"""A page as a set of paths, and which of them are essential."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from pageseg.addresses import host_of
from pageseg.mining.frequencies import Hashes, with_frequencies
from pageseg.mining.outline import Outline
from pageseg.mining.phrases import title_parts

# A template opens and closes a page. Leaving out the middle of a long one bounds both noise and memory.
_PATHS_AT_EACH_END = 150
_FEWEST_ESSENTIAL = 2
_LEAST_SHARED = 0.04
_LONGEST_HOST = 253


@dataclass(frozen=True, slots=True)
class PagePaths:
    paths: Hashes
    domain: str = ""
    title_ends: tuple[str, ...] = ()
    """The last and first parts of a title such as "Story - Site": one of them may be the site's name."""


def paths_of(outline: Outline) -> PagePaths:
    paths = list(dict.fromkeys(outline.paths))
    ends = {*paths[:_PATHS_AT_EACH_END], *paths[-_PATHS_AT_EACH_END:]}
    parts = title_parts(outline.title[:500])
    return PagePaths(
        np.array(sorted(ends), dtype=np.uint32),
        host_of(outline.url)[-_LONGEST_HOST:],
        (parts[-1].strip(), parts[0].strip()) if len(parts) > 1 else (),
    )


def essential_paths(pages: Sequence[Hashes]) -> Iterator[Hashes]:
    """Each page's paths whose support reaches its threshold. A page that shares next to nothing has none.

    The threshold is the mode of the supports, over the paths that some other page holds too. Supports within a
    factor of two count as one value, since a real template's paths are each missing from a few pages.
    """
    for paths, supports in with_frequencies(pages):
        shared = np.sort(supports[supports > 1])
        if len(shared) < max(_FEWEST_ESSENTIAL, _LEAST_SHARED * len(paths)):
            yield paths[:0]
            continue
        near = np.searchsorted(shared, 2 * shared, side="left") - np.searchsorted(shared, shared, side="left")
        # Weighted by support, so that the text shared by a few near copies does not outvote their site's template.
        threshold = shared[np.argmax(near * np.log(shared))]
        yield paths[supports >= threshold]
