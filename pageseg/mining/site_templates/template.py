"""What is known of a site's template."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Template:
    """The default is the template of a page that is alone: nothing is known."""

    pages: int = 1
    """How many pages it was learned from."""
    paths: frozenset[int] = frozenset()
    """The paths that most of its pages hold. They recognise a new page."""
    frequent: frozenset[int] = frozenset()
    """The fingerprints of the chunks that are on over a fifth of the pages."""
    constant: frozenset[int] = frozenset()
    """Those that are on at least half."""
    furniture: frozenset[int] = frozenset()
    """The slots of the regions that are mostly repeated text or links, wherever they occur."""
    body: int | None = None
    """The slot of the region that holds the main text."""


NO_TEMPLATE = Template()
