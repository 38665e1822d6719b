"""Blocks over their page, for a notebook."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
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
_MOST_PICTURES = 3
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
        return markup.whole(self.snapshot.heading_html(), self.blocks_html())

    def blocks_html(self) -> str:
        name = f"<b>{markup.text(self.name, 150)}</b>" if self.name else ""
        counts = Counter(block.label for block in self.blocks).most_common(_MOST_LABELS)
        key = markup.paragraph(name, *(f"{self._label(label)}&nbsp;×&nbsp;{count:,}" for label, count in counts))
        summary = f"<summary>{markup.counted(len(self.blocks), 'block')}</summary>"
        listed = f"<details>{summary}{self._table()}</details>" if self.blocks else markup.paragraph("No blocks.")
        return key + self._picture() + listed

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
            "Text": [
                markup.text(block_content(layout, block, self.blocks).text, 120) if layout else "" for block in shown
            ],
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


def segmentations_html(snapshot: Snapshot, named: Sequence[tuple[str, tuple[Block, ...]]]) -> str:
    """A page with its first few segmentations, and the names of the others."""
    if not named:
        return snapshot._repr_html_()
    shown = (SegmentedPage(snapshot, blocks, name).blocks_html() for name, blocks in named[:_MOST_PICTURES])
    others = markup.text(", ".join(name for name, _blocks in named[_MOST_PICTURES:]))
    return markup.whole(snapshot.heading_html(), *shown, markup.paragraph(others and f"Not shown: {others}"))


def _confidence(block: Block) -> str:
    return "" if block.confidence is None else f"{block.confidence:.2f}"
