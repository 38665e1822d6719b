"""MoB's own segmenter: trees and a network judge each element, and the best expected F1 picks the blocks."""

from functools import cache
from importlib.resources import files

from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.segmenters.learned import model_file
from pageseg.segmenters.learned.model import Model

__all__ = ["Model", "model_file", "segment", "shipped_model", "shipped_version"]

_SHIPPED = files(__name__) / "model.npz"


@cache
def shipped_model() -> Model:
    return model_file.read(_SHIPPED.read_bytes())


@cache
def shipped_version() -> str:
    return model_file.version(_SHIPPED.read_bytes())


def segment(layout: Layout, granularity: int) -> list[Block]:
    return shipped_model()(layout, granularity)
