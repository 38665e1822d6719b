"""Automatic segmentation of a stored layout.

A segmenter is a function `(layout, granularity) -> blocks`. Other packages add theirs to the entry-point group
`pageseg.segmenters`.
"""

from collections.abc import Callable, Iterable
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.granularity import GRANULARITIES
from pageseg.layout import Layout
from pageseg.segmenters.conformance import conform
from pageseg.segmenters.labelled_tree import LabelledTree
from pageseg.segmenters.learned import Model, shipped_model, shipped_version
from pageseg.translation import gettext as _

ENTRY_POINT_GROUP = "pageseg.segmenters"
DEFAULT_GRANULARITY = 5
OWN = "mob"
Segmenter = Callable[[Layout, int], Iterable[Block]]

_BUILT_IN = {
    "vips": "pageseg.segmenters.vips:segment",
    "bom": "pageseg.segmenters.block_o_matic:segment",
    OWN: "pageseg.segmenters.learned:segment",
}


def algorithms() -> tuple[str, ...]:
    """The names of the built-in segmenters, then of the installed ones."""
    return tuple(_entry_points())


def algorithm_version(algorithm: str) -> str:
    """That of a plugged-in segmenter's package, or of the shipped model. The classics have version 1."""
    if algorithm == OWN:
        return shipped_version()
    package = _entry_point(algorithm).dist
    return package.version if package else "1"


def load_segmenter(algorithm: str) -> Segmenter:
    entry_point = _entry_point(algorithm)
    try:
        return entry_point.load()
    except (ImportError, AttributeError) as error:
        raise InputError(
            _('The segmenter "%(algorithm)s" cannot be loaded (%(error)s). Reinstall its package.')
            % {"algorithm": algorithm, "error": error}
        ) from error


def segment(
    layout: Layout, algorithm: str | Segmenter = OWN, granularity: int = DEFAULT_GRANULARITY
) -> tuple[Block, ...]:
    """At least one block and no more than the granularity allows, all on the page, from top to bottom."""
    _check_layout(layout)
    if granularity not in GRANULARITIES:
        raise InputError(
            _("There is no granularity %(granularity)s. Choose a whole number from 0 to 10.")
            % {"granularity": granularity}
        )
    segmenter = load_segmenter(algorithm) if isinstance(algorithm, str) else algorithm
    return conform(segmenter(layout, granularity), layout, granularity)


def segment_tree(layout: Layout, model: Model | None = None) -> LabelledTree:
    """By MoB's own segmenter, or by a model that `train` made."""
    _check_layout(layout)
    return (model or shipped_model()).tree(layout)


def _check_layout(layout: object) -> None:
    if not isinstance(layout, Layout):
        raise InputError(f"A segmenter takes a Layout, not {type(layout).__name__}. Give it load_source(PAGE).layout.")


def _entry_point(algorithm: str) -> EntryPoint:
    if algorithm not in _entry_points():
        raise InputError(
            _('There is no segmenter "%(algorithm)s". Choose one of: %(choices)s.')
            % {"algorithm": algorithm, "choices": ", ".join(algorithms())}
        )
    return _entry_points()[algorithm]


@cache
def _entry_points() -> dict[str, EntryPoint]:
    found = {name: EntryPoint(name, target, ENTRY_POINT_GROUP) for name, target in _BUILT_IN.items()}
    for entry_point in entry_points(group=ENTRY_POINT_GROUP):
        found.setdefault(entry_point.name, entry_point)
    return found
