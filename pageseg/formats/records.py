"""The neutral records that every data set reader gives and every writer takes."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pageseg import nesting
from pageseg.content import BlockContent, content_of, nodes_inside
from pageseg.display import markup
from pageseg.errors import InputError
from pageseg.formats.segmented_page import segmentations_html
from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.snapshot import Snapshot
from pageseg.translation import gettext as _

MANUAL, ALGORITHM, REFERENCE, BEST = KINDS = ("manual", "algorithm", "reference", "best")


@dataclass(frozen=True)
class Annotator:
    """What an annotation tool's export tells of who drew. Each form tells other things, and plain COCO nothing."""

    id: str = ""
    name: str = ""
    """The part of their mail address before the `@`."""
    annotation: str = ""
    """The id of this piece of their work."""


@dataclass(frozen=True)
class Picture:
    """How a page came by its id, in a file that knows only its picture."""

    document: str
    first_names: tuple[str, ...]
    """The ids that MoB 0.1.0 gave it."""


@dataclass(frozen=True)
class SegmentationRecord:
    kind: str
    name: str
    """The contributor, the algorithm, the reference, or the method of a best segmentation."""
    blocks: tuple[Block, ...]
    granularity: int = 0
    version: str = ""
    votes: tuple[tuple[int, int], ...] = ()
    """In a best segmentation, each block's geometric and semantic score."""
    score: float | None = None
    created: str = ""
    """In ISO 8601."""
    annotator: Annotator | None = field(default=None, compare=False, repr=False)
    """Only where the reader made `name` up, so that another form of the export may give another."""
    stated_parents: tuple[int | None, ...] = field(default=(), compare=False, repr=False)
    """The index of each block's parent, where its file named one. No writer uses them: the shapes decide."""
    assisted_by: tuple[str, ...] = ()
    """The segmenters from whose blocks its maker started, or any of the people behind it. Sorted."""

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            message = _('"kind" is "%(kind).40s". Give one of: %(choices)s.')
            raise InputError(message % {"kind": self.kind, "choices": ", ".join(KINDS)})

    def identity(self) -> dict[str, Any]:
        """What tells it from the page's other segmentations, and its mark, as exports write them."""
        names = {"kind": self.kind, "author": self.name, "version": self.version, "granularity": self.granularity}
        return {**names, **self.assistance()}

    def assistance(self) -> dict[str, list[str]]:
        """`assisted_by` for JSON. Work that was not assisted has no such key."""
        return {"assisted_by": list(self.assisted_by)} if self.assisted_by else {}


@dataclass(frozen=True)
class PageRecord:
    """One capture of a page, with its segmentations."""

    id: str
    """The page's name in its data set, which stands for it where it has no address."""
    snapshot: Snapshot
    segmentations: tuple[SegmentationRecord, ...] = ()
    category: str = ""
    capture: str = ""
    """Tells the versions of one page apart."""
    mhtml: bytes | None = field(default=None, repr=False)
    """An archive from which a browser can render the parts that the snapshot lacks."""
    edge_images: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    """A Webis folder's own `edges-fine` and `edges-coarse`, as PNG."""
    place: str = field(default="", compare=False)
    """The file and record that it was read from."""
    picture: Picture | None = field(default=None, compare=False, repr=False)
    nested_blocks: bool | None = None
    """Whether its segmentations are trees. With False, a block inside another only overlaps it.

    With None nobody has said, so an export names the parents that the shapes give, and claims no more.
    """
    split: str = ""
    """`train` or `test`, where that is decided."""

    def __repr__(self) -> str:
        work = markup.counted(len(self.segmentations), "segmentation")
        return f"<PageRecord {markup.shortened(self.id, 60)!r} with {work}>"

    def _repr_html_(self) -> str:
        return segmentations_html(self.snapshot, [(name, work.blocks) for name, work in named_work(self)])

    def description(self) -> dict[str, Any]:
        page = self.snapshot
        facts = {"id": self.id, "capture": self.capture, "url": page.url, "title": page.title}
        said = {"nested_blocks": True} if self.nested_blocks else {}
        split = {"split": self.split} if self.split else {}
        return {**facts, "category": self.category, "width": page.width, "height": page.height, **said, **split}

    def described_blocks(self, segmentation: SegmentationRecord) -> Iterator[DescribedBlock]:
        layout, blocks = self.snapshot.layout, segmentation.blocks
        parents = [] if self.nested_blocks is False else nesting.parents(blocks)
        if not self.nested_blocks and all(parent == nesting.TOP for parent in parents):
            parents = []
        levels = nesting.levels(parents)
        for index, nodes in enumerate(_held_nodes(layout, blocks, parents) if layout else [()] * len(blocks)):
            content = content_of(layout, nodes) if layout else None
            votes = segmentation.votes[index] if segmentation.votes else None
            parent, level = (parents[index], levels[index]) if parents else (None, 1)
            yield DescribedBlock(index, blocks[index], content, votes, nodes, parent, level)


def _held_nodes(layout: Layout, blocks: Sequence[Block], parents: list[int]) -> Iterator[list[int]]:
    """A child may stick out of its parent by a pixel, and the parent still holds all that the child does."""
    if not parents:
        return (nodes_inside(layout, block, blocks).tolist() for block in blocks)
    held = [nodes_inside(layout, block, blocks) for block in blocks]
    children: dict[int, list[NDArray[np.intp]]] = defaultdict(list)
    for index in reversed(nesting.from_the_top(parents)):
        if inner := children.pop(index, None):
            held[index] = np.unique(np.concatenate([held[index], *inner]))
        children[parents[index]].append(held[index])
    return (nodes.tolist() for nodes in held)


@dataclass(frozen=True, slots=True)
class DescribedBlock:
    index: int
    block: Block
    content: BlockContent | None
    votes: tuple[int, int] | None
    nodes: Sequence[int]
    """The indices of the layout's nodes that it holds."""
    parent: int | None
    """Its parent's index, or `nesting.TOP`. None where the segmentation is no tree."""
    level: int

    @property
    def id(self) -> str:
        return block_id(self.index)

    @property
    def parent_id(self) -> str | None:
        return None if self.parent is None or self.parent == nesting.TOP else block_id(self.parent)

    def parent_field(self, name_of: Callable[[int], Any] | None = None) -> dict[str, Any]:
        """`parent` for JSON, in a tree only: an index, or with `name_of` the format's own name for that index."""
        if self.parent is None:
            return {}
        if name_of is None:
            return {"parent": self.parent}
        return {"parent": None if self.parent == nesting.TOP else name_of(self.parent)}

    def details(self) -> dict[str, Any]:
        """The scores and the content, where there are any."""
        scores = {"geometric_score": self.votes[0], "semantic_score": self.votes[1]} if self.votes else {}
        return {**scores, **(self.content.to_json() if self.content else {})}


def block_id(index: int) -> str:
    return f"MobBlockId{index}"


def outer_first(items: Iterable[DescribedBlock]) -> list[DescribedBlock]:
    """The order in which to draw them. Flat blocks keep theirs."""
    return sorted(items, key=lambda item: item.level)


@dataclass(frozen=True)
class LabelRecord:
    name: str
    definition: Mapping[str, Any] = field(default_factory=dict)
    """Its colour, key, names and descriptions, which only MoB's own format carries."""
    number: int | None = None
    """Its id as a COCO category, which is the same in every export. Its YOLO class is one less."""


@dataclass(frozen=True)
class DataSet:
    name: str
    pages: Iterable[PageRecord]
    """A writer goes through them once, so a generator will do."""
    labels: Sequence[LabelRecord] = ()


@dataclass(frozen=True)
class Notice:
    """Something that a reader passed over. An error is a record that is lost until somebody corrects it."""

    place: str
    message: str
    is_error: bool = False

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


Item = PageRecord | LabelRecord | Notice


def attempt(place: str, read: Callable[..., Iterable[Item]], *arguments: Any) -> list[Item]:
    """The items of one record, or its error alone, so that a bad record costs only itself."""
    try:
        return list(read(*arguments))
    except InputError as error:
        return [Notice(place, str(error), is_error=True)]
    except OSError as error:
        return [unreadable(place, error)]


def unreadable(place: str, error: OSError) -> Notice:
    return Notice(place, _("%(cause)s. Check that it can be read.") % {"cause": error.strerror or error}, is_error=True)


class UniqueNames:
    """Hands out each name once, in any letter case, and numbers the repeats."""

    def __init__(self, repeat: str = "{name}-{number}") -> None:
        self._repeat = repeat
        self._uses: Counter[str] = Counter()

    def take(self, name: str) -> str:
        unique = name
        while self._uses[unique.casefold()]:
            self._uses[name.casefold()] += 1
            unique = self._repeat.format(name=name, number=self._uses[name.casefold()])
        self._uses[unique.casefold()] += 1
        return unique


def named_pages(pages: Iterable[PageRecord]) -> Iterator[tuple[str, PageRecord]]:
    """Each with a different name for its file or folder."""
    names = UniqueNames()
    return ((names.take(file_stem(page.id or page.snapshot.url)), page) for page in pages)


def named_work(page: PageRecord) -> Iterator[tuple[str, SegmentationRecord]]:
    """Each segmentation with a different name. Version and granularity are added only where names clash."""
    uses, names = Counter(item.name for item in page.segmentations), UniqueNames()
    for item in page.segmentations:
        in_full = ".".join(filter(None, (item.name, item.version, f"g{item.granularity}")))
        yield names.take(in_full if uses[item.name] > 1 else item.name), item


def file_stem(name: str) -> str:
    """A name that is safe as part of a file's name, on any system."""
    plain = re.sub(r"[^A-Za-z0-9_]+", "-", re.sub(r"^https?://", "", name))
    return plain[:80].strip("-") or "page"
