"""A page's main text in pieces of a bounded length that follow its headings and blocks, for retrieval."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from pageseg.geometry import Rect
from pageseg.mining.main_text.chunk_cuts import cut_row, cut_text, names_fit, shortened
from pageseg.mining.main_text.chunk_passages import Draft, Passage, passages_of
from pageseg.mining.main_text.chunk_places import Places
from pageseg.mining.outline import Outline

SMALLEST_MAXIMUM = 50


@dataclass(frozen=True, slots=True)
class TextChunk:
    headings: tuple[str, ...]
    """Those that it stands under, the outermost first, as plain text."""
    markdown: str
    xpaths: tuple[str, ...]
    """Of the elements and text nodes that hold its text, in order."""
    box: Rect | None = None
    """Around its text on a capture's screenshot."""

    def as_row(self) -> dict[str, Any]:
        """The fields that are known, as JSON has them."""
        row = {"headings": list(self.headings), "markdown": self.markdown, "xpaths": list(self.xpaths)}
        return row if self.box is None else row | {"box": asdict(self.box)}


def split_into_chunks(outline: Outline, kept: Sequence[int], places: Places, maximum: int) -> tuple[TextChunk, ...]:
    """`outline` was read with formatting, and `places` are those of its nodes."""
    packer = _Packer(maximum, places.texts)
    for block in _with_tables_whole(passages_of(outline, kept)):
        # Markers and indents may not crowd out the text.
        first, *rows = (passage.unnested() if passage.indent > maximum // 3 else passage for passage in block)
        if first.kind == "table_header":
            packer.add_table(first, rows)
        else:
            packer.add_text(first)
    drafts = packer.finish()
    return tuple(_chunk(draft, path, places) for draft, path in zip(drafts, _heading_paths(drafts), strict=True))


class _Packer:
    def __init__(self, maximum: int, node_texts: Sequence[str]) -> None:
        self._maximum, self._node_texts = maximum, node_texts
        self._drafts: list[Draft] = []
        self._draft = Draft()

    def add_text(self, passage: Passage) -> None:
        if passage.level and not self._awaits_text:
            self._close()
        if self._add([passage]):
            return
        if not self._awaits_text:
            self._close()
        is_kept_whole = passage.level or passage.kind in ("listing", "picture")
        whole = [form for form in (passage, passage.unnested()) if self._fits_alone([form])]
        if whole and (is_kept_whole or (not self._draft.passages and whole[0] is passage)):
            self._add_whole(whole[:1])
            return
        # A paragraph is cut rather than parted from its heading.
        pieces = cut_text(passage, self._maximum, self._room_for(passage), self._node_texts)
        if not self._fits(pieces[:1]) and len(self._draft.passages) > 1 and not passage.level:
            self._part_last_heading()
            self.add_text(passage)
            return
        if not self._fits(pieces[:1]) and whole[:1] == [passage]:
            pieces = [passage]
        for place, piece in enumerate(pieces):
            if place:
                self._close()
            self._add_whole([piece])

    def add_table(self, header: Passage, rows: list[Passage]) -> None:
        if self._add([header, *rows]):
            return
        if not self._awaits_text:
            self._close()
        if not rows:
            self._add_header(header)
        is_open = False
        for row in rows:
            if not (is_open and self._add([row if self._draft.passages[-1].around else row.unnested()])):
                if is_open:
                    self._close()
                is_open = self._begin_table(header, row)
            header = header._replace(is_repeat=True, continued=len(header.around), gap="\n\n")

    def finish(self) -> list[Draft]:
        # Headings that nothing follows say too little by themselves.
        if self._awaits_text and self._drafts and self._drafts[-1].length_with(self._draft.passages) <= self._maximum:
            self._drafts[-1].add(self._draft.passages)
        else:
            self._close()
        return self._drafts

    def _begin_table(self, header: Passage, row: Passage) -> bool:
        """Whether more rows may follow this one in its chunk."""
        bare = [header.unnested(), row.unnested()]
        forms = [[header, row], bare, [shortened(bare[0], with_names=True), bare[1]]]
        if fitting := next(filter(self._fits, forms), None) or next(filter(self._fits_alone, forms), None):
            self._add_whole(fitting)
            return True
        is_cut = not self._fits_alone([bare[1]])
        room = self._room_for(bare[0]) if self._awaits_text else self._maximum
        room = room if 2 * room > self._maximum and room >= SMALLEST_MAXIMUM else self._maximum
        if not header.is_repeat and not (is_cut and names_fit(header, room)):
            self._add_header(header)
        if is_cut:
            for table in cut_row(header, row, room):
                self._add_whole(table)
        else:
            # A row that fits is never cut, even if it must go without its names.
            unnamed = [shortened(bare[0], with_names=False), bare[1]]
            self._add_whole(unnamed if self._fits_alone(unnamed) else [bare[1]._replace(gap="\n\n")])
        return False

    def _add_header(self, header: Passage) -> None:
        """With no row under it."""
        if not header.text.strip("| -\n") and not header.nodes:
            return
        forms = [[header], [shortened(header.unnested(), with_names=True)]]
        fitting = next(filter(self._fits_alone, forms), None)
        for table in [fitting] if fitting else cut_row(header, None, self._maximum):
            self._add_whole(table)

    @property
    def _awaits_text(self) -> bool:
        """Whether the chunk in hand is headings alone."""
        return bool(self._draft.passages and self._draft.passages[-1].level)

    def _room_for(self, passage: Passage) -> int:
        """In the chunk in hand, for its text and its indent."""
        return self._maximum - self._draft.length_with([passage._replace(text="")]) + passage.indent

    def _add_whole(self, passages: list[Passage]) -> None:
        """They fit a chunk of their own, and take along the heading before them if that fits there too."""
        if self._add(passages):
            return
        if self._awaits_text and self._fits_alone([self._draft.passages[-1], *passages]) and not passages[0].level:
            self._part_last_heading()
        else:
            self._close()
        self._draft.add(passages)

    def _part_last_heading(self) -> None:
        """From the headings before it, which have filled its chunk."""
        *others, last = self._draft.passages
        self._draft = Draft()
        self._draft.add(others)
        self._close()
        self._draft.add([last])

    def _add(self, passages: list[Passage]) -> bool:
        """If they fit."""
        if fits := self._fits(passages):
            self._draft.add(passages)
        return fits

    def _fits(self, passages: list[Passage]) -> bool:
        return self._draft.length_with(passages) <= self._maximum

    def _fits_alone(self, passages: list[Passage]) -> bool:
        return Draft().length_with(passages) <= self._maximum

    def _close(self) -> None:
        if self._draft.passages:
            self._drafts.append(self._draft)
            self._draft = Draft()


def _with_tables_whole(passages: Iterator[Passage]) -> list[list[Passage]]:
    blocks: list[list[Passage]] = []
    for passage in passages:
        if passage.kind == "table_row":
            blocks[-1].append(passage)
        else:
            blocks.append([passage])
    return blocks


def _heading_paths(drafts: list[Draft]) -> Iterator[tuple[str, ...]]:
    """For each, the headings over its first text."""
    titles: dict[int, str] = {}
    for draft in drafts:
        path = None
        for passage in draft.passages:
            if passage.level:
                titles = {level: title for level, title in titles.items() if level < passage.level}
                titles[passage.level] = passage.title
            elif path is None:
                path = tuple(filter(None, titles.values()))
        yield tuple(filter(None, titles.values())) if path is None else path


def _chunk(draft: Draft, headings: tuple[str, ...], places: Places) -> TextChunk:
    xpaths = dict.fromkeys(xpath for passage in draft.passages for xpath in places.xpaths(passage.nodes))
    # A repeated header would stretch the box over the rows of other chunks.
    box = places.box(node for passage in draft.passages if not passage.is_repeat for node in passage.nodes)
    return TextChunk(headings, "".join(draft.parts), tuple(xpaths), box)
