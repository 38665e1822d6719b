"""What blocks hold on a stored capture."""

from typing import Any

from pageseg.content import block_content
from pageseg.geometry import Block
from repository.captures import load_layout
from repository.models import Capture
from repository.page_work import PageWork


def contents_of(capture: Capture, blocks: list[Block], only: int | None = None) -> list[dict[str, Any]]:
    """Of each block, or of the one at that place. Empty where there is no layout."""
    return _contents.answer(("layout",), capture, blocks=[block.to_json() for block in blocks], only=only)


@PageWork
def _contents(capture: Capture, blocks: list[dict[str, Any]], only: int | None) -> list[dict[str, Any]]:
    layout, shapes = load_layout(capture), [Block.from_json(block) for block in blocks]
    asked = shapes if only is None else [shapes[only]]
    return [block_content(layout, shape, shapes).to_json() for shape in asked] if layout else []
