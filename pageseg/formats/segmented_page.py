"""Blocks over their page, for a notebook."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from pageseg import nesting
from pageseg.content import block_content
from pageseg.display import markup
from pageseg.display.page_picture import PagePicture
from pageseg.errors import InputError
from pageseg.formats.block_picture import draw_blocks
from pageseg.formats.palette import Colours, colour_of
from pageseg.geometry import Block
from pageseg.snapshot import Snapshot

_MOST_LABELS = 30
# A picture that is shrunk further has room only for the blocks' numbers.
_MOST_SHRINK_WITH_LABELS = 3


@dataclass(frozen=True)
class SegmentedPage:
    """As a cell's last value, it shows the numbered blocks over the page, and a table of them."""

    snapshot: Snapshot
    blocks: tuple[Block, ...]
    name: str = ""
    colours: Colours | None = field(default=None, compare=False)

    def __repr__(self) -> str:
        return f"<{markup.counted(len(self.blocks), 'block')} over {self.snapshot!r}>"

    def _repr_html_(self) -> str:
        name = f"<b>{markup.text(self.name, 150)}</b>" if self.name else ""
        counts = Counter(block.label for block in self.blocks).most_common(_MOST_LABELS)
        key = markup.paragraph(name, *(f"{self._label(label)}&nbsp;×&nbsp;{count:,}" for label, count in counts))
        summary = f"<summary>{markup.counted(len(self.blocks), 'block')}</summary>"
        listed = f"<details>{summary}{self._table()}</details>" if self.blocks else markup.paragraph("No blocks.")
        return markup.whole(self.snapshot.heading_html(), key, self._picture(), listed)

    def _picture(self) -> str:
        page = self.snapshot
        picture = PagePicture.of(page.width, page.height, page.screenshot, page.layout)
        captions = [str(number) for number in range(1, len(self.blocks) + 1)]
        if picture.shrink <= _MOST_SHRINK_WITH_LABELS:
            captions = [
                f"{number} {markup.shortened(block.label or '', 24)} {_confidence(block)}"
                for number, block in zip(captions, self.blocks, strict=True)
            ]
        holders = set(nesting.parents(self.blocks)) - {nesting.TOP}
        draw_blocks(picture.image, picture.shrink, self.blocks, holders, self.colours, captions=captions)
        return picture.html()

    def _table(self) -> str:
        shown, layout = self.blocks[: markup.MOST_ROWS], self.snapshot.layout
        columns = {
            "#": [str(number) for number in range(1, len(shown) + 1)],
            "Label": [self._label(block.label) for block in shown],
            "Confidence": [_confidence(block) for block in shown],
            **{side: [f"{getattr(block, side):.0f}" for block in shown] for side in ("x", "y", "width", "height")},
            "Text": [markup.text(block_content(layout, block).text, 120) if layout else "" for block in shown],
        }
        filled = {title: cells for title, cells in columns.items() if any(cells)}
        numbers = [column for column, title in enumerate(filled) if title not in ("Label", "Text")]
        return markup.table(list(filled), list(zip(*filled.values(), strict=True)), numbers, len(self.blocks))

    def _label(self, label: str | None) -> str:
        return markup.swatch(colour_of(label, self.colours)) + markup.text(label or "no label", 40)


def show(
    snapshot: Snapshot, blocks: Iterable[Block] = (), *, name: str = "", colours: Colours | None = None
) -> SegmentedPage:
    """`name` says whose blocks they are. `colours` gives labels other colours than MoB's, as #rrggbb."""
    if not isinstance(snapshot, Snapshot):
        raise InputError(f"show() was given {snapshot!r:.80}. Give it a Snapshot, and then the blocks.")
    listed = tuple(blocks) if isinstance(blocks, Iterable) else (blocks,)
    for block in listed:
        if not isinstance(block, Block):
            raise InputError(f"show() was given {block!r:.80} as a block. Give it a list of Block objects.")
        if not all(map(math.isfinite, (block.right, block.bottom))) or min(block.width, block.height) < 0:
            raise InputError(f"{block!r:.120} cannot be drawn. Give finite numbers, and no negative width or height.")
    return SegmentedPage(snapshot, listed, name, colours)


def _confidence(block: Block) -> str:
    return "" if block.confidence is None else f"{block.confidence:.2f}"
