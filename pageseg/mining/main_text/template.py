"""What is known of a site's template."""

from dataclasses import dataclass

from pageseg.mining.outline import Outline, fingerprint


@dataclass(frozen=True, slots=True)
class Template:
    """The default is the template of a page that is alone: nothing is known."""

    pages: int = 1
    """How many pages it was learned from."""
    paths: frozenset[int] = frozenset()
    """The paths that most of its pages hold. They recognise a new page."""
    frequent: frozenset[int] = frozenset()
    """The fingerprints of the chunks and titles that are on over a fifth of the pages."""
    constant: frozenset[int] = frozenset()
    """Those that are on at least half."""
    recurring: frozenset[int] = frozenset()
    """Those of the sentences that close two or more pages' stories, such as a note on the author."""
    furniture: frozenset[int] = frozenset()
    """The slots of the regions that are mostly repeated text or links, wherever they occur."""
    bodies: frozenset[int] = frozenset()
    """The slots of the regions that hold the main text, one for each of the site's layouts."""


NO_TEMPLATE = Template()


def title_print(outline: Outline) -> int:
    """The title's fingerprint, which differs from that of a chunk with the same words."""
    return fingerprint(outline.title, 1)
