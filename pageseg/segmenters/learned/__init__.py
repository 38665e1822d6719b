"""MoB's own segmenter: learners judge each element, and the best cuts of the page's parts make a labelled tree."""

import json
from functools import cache
from importlib.resources import files

from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.segmenters.learned import model_file
from pageseg.segmenters.learned.model import Model

__all__ = ["Model", "model_file", "segment", "shipped_fingerprints", "shipped_model", "shipped_version"]

_SHIPPED = files(__name__) / "model.npz"


@cache
def shipped_model() -> Model:
    return model_file.read(_SHIPPED.read_bytes())


@cache
def shipped_version() -> str:
    return model_file.version(_SHIPPED.read_bytes())


def shipped_fingerprints(version: str) -> frozenset[str] | None:
    """Of the pages that the model of this or an earlier release learned from. Stored blocks name such models."""
    if version == shipped_version():
        return shipped_model().fingerprints
    earlier = json.loads((files(__name__) / "earlier_models.json").read_bytes())
    return frozenset(earlier[version]) if version in earlier else None


def segment(layout: Layout, granularity: int) -> list[Block]:
    return shipped_model()(layout, granularity)
