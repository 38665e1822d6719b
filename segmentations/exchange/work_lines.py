"""A capture's work as an import sees it: for each maker and granularity, a line of revisions."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self
from uuid import UUID

from accounts.models import DELETED_ACCOUNTS
from pageseg.formats.annotators import annotator_named
from pageseg.formats.records import Annotator
from pageseg.geometry import Block
from repository.models import Capture
from segmentations.exchange.models import ImportedSegmentation
from segmentations.exchange.records import maker_name
from segmentations.models import Kind


class Maker(NamedTuple):
    kind: str
    name: str
    version: str
    granularity: int


class Content(NamedTuple):
    """Hashes of some blocks, in any order, that hold within one process."""

    exact: int
    boxes: int
    """Of the labels and bounding boxes, which is all that Label Studio's COCO keeps of a turned rectangle."""

    @classmethod
    def of(cls, blocks: Sequence[Block]) -> Self:
        exact = sorted(json.dumps(block.to_json()) for block in blocks)
        boxes = sorted((block.x, block.y, block.width, block.height, block.label or "") for block in blocks)
        return cls(hash(tuple(exact)), hash(tuple(boxes)))


@dataclass(frozen=True, slots=True)
class Revision:
    id: UUID
    content: Content
    is_set_aside: bool = False
    is_from_site: bool = False
    assisted_by: tuple[str, ...] = ()


@dataclass(eq=False, slots=True)
class Line:
    maker: Maker
    author_id: int | None = None
    """Of a person's work."""
    is_of_account: bool = False
    has_lost_name: bool = False
    revisions: list[Revision] = field(default_factory=list)
    current: Revision | None = None
    annotators: set[Annotator] = field(default_factory=set)
    """What the files that held this work have told of its maker."""

    @property
    def is_nameless(self) -> bool:
        return annotator_named(self.maker.name) == Annotator()

    def holding(self, content: Content, *, exactly: bool = True) -> Revision | None:
        """The current revision, where that is one of several."""
        for each in filter(None, (self.current, *reversed(self.revisions))):
            if each.content == content or (not exactly and each.content.boxes == content.boxes):
                return each
        return None


def stored_lines(capture: Capture, *, with_annotators: bool) -> list[Line]:
    lines: dict[tuple[Maker, int | None], Line] = {}
    homes: dict[UUID, Line] = {}
    for each in capture.segmentations.select_related("author").defer("warnings").order_by("pk"):
        is_manual, data_set = each.kind == Kind.MANUAL, each.author.data_set if each.author else None
        is_from_site = data_set in ("", DELETED_ACCOUNTS)
        maker = Maker(each.kind, maker_name(each), each.version, each.granularity)
        author_id = each.author_id if is_manual else None
        first = Line(maker, author_id, is_manual and is_from_site, is_manual and data_set == DELETED_ACCOUNTS)
        line = homes[each.pk] = lines.setdefault((maker, author_id), first)
        content = Content.of(each.as_blocks())
        line.revisions.append(Revision(each.pk, content, each.is_set_aside, is_from_site, tuple(each.assisted_by)))
        if each.is_current:
            line.current = line.revisions[-1]
    if with_annotators and homes:
        marks = ImportedSegmentation.objects.filter(segmentation__capture=capture, annotator__isnull=False)
        for pk, told in marks.values_list("segmentation", "annotator"):
            homes[pk].annotators.add(Annotator(**(told or {})))
    return list(lines.values())
