"""What a site answers with, as plain records."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

from pageseg.geometry import Block

Record = TypeVar("Record")
Json = Mapping[str, Any]


@dataclass(frozen=True)
class Collection:
    slug: str
    name: str
    public: bool
    nested_blocks: bool
    labels: tuple[str, ...]
    page_count: int
    may_add: bool
    may_segment: bool


@dataclass(frozen=True)
class Page:
    id: str
    url: str
    title: str
    collection: str
    category: str | None
    captures: tuple[str, ...]
    """The ids of its versions in the main view, newest first, and then those of its other views."""


@dataclass(frozen=True)
class Capture:
    """One version of a page. Blocks are drawn on it."""

    id: str
    url: str
    title: str
    width: int
    height: int
    page: str = field(repr=False)
    collection: str = field(repr=False)
    status: str = field(repr=False)
    reason: str = field(repr=False)
    """Why it failed."""
    parts: tuple[str, ...] = field(repr=False)
    notes: tuple[str, ...] = field(repr=False)


@dataclass(frozen=True)
class Upload:
    """A stored segmentation."""

    id: str
    capture: str
    granularity: int
    revision: int
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class GroundTruth:
    capture: Capture
    blocks: tuple[Block, ...]
    source_name: str
    """A consensus method, or a reference's name."""
    granularity: int | None = None
    """None in a release."""
    split: str = ""
    """In a release, `train` or `test`."""
    assisted_by: tuple[str, ...] = ()


@dataclass(frozen=True)
class Release:
    collection: str
    name: str
    edition: int
    splits: Mapping[str, Any]
    checksum: str
    created_at: str
    description: str
    granularity: int | None
    test_percent: int
    split_by: str = "site"


@dataclass(frozen=True)
class Run:
    """An algorithm's scores, from 0 to 1. `Client.table` has them all."""

    id: str
    collection: str
    algorithm: str
    version: str
    release: str | None
    split: str
    f1: float | None
    map: float | None = None
    """The mean over the labels of their average precision."""
    average_precision: Mapping[str, float] | None = field(default=None, repr=False)
    trained_on: int = field(default=0, repr=False)
    assisted_on: int = field(default=0, repr=False)
    """It has no rank if it was trained on some of the pages, or their ground truth began from its blocks."""
    notices: tuple[str, ...] = ()
    """What was passed over."""


@dataclass(frozen=True)
class Job:
    id: str
    kind: str
    state: str
    """`queued`, `running`, `done` or `failed`."""
    done: int
    total: int
    error: str
    result: Json


def read(kind: type[Record], answer: Json, **own: Any) -> Record:
    """Fields that a later MoB adds to its answers are passed over."""
    names = [each.name for each in fields(kind)]  # type: ignore[arg-type]
    given = {name: answer[name] for name in names if name in answer}
    return kind(**{name: tuple(value) if isinstance(value, list) else value for name, value in given.items()} | own)


def read_page(answer: Json) -> Page:
    return read(Page, answer, captures=tuple(capture for view in answer["views"] for capture in view["captures"]))


def read_truth(answer: Json, capture: Capture) -> GroundTruth:
    return read(GroundTruth, answer, capture=capture, blocks=tuple(map(Block.from_json, answer["blocks"])))
