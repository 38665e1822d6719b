"""The consensus methods that a site offers. An upper app may add one to METHODS."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from uuid import UUID

from django.utils.translation import gettext_lazy as _

from pageseg.consensus.fusion import fusion
from pageseg.consensus.majority import Votes, tally
from pageseg.consensus.result import VotedBlock
from pageseg.geometry import Block
from pageseg.nesting import top_level
from repository.captures import load_layout
from repository.models import Capture, Collection
from segmentations.models import Best

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MAJORITY = "majority"


@dataclass(frozen=True)
class Ballot:
    segmentation_id: UUID
    author_id: int
    blocks: tuple[Block, ...]
    granularity: int = 0
    """The same for all ballots of a count."""


@dataclass(frozen=True)
class Outcome:
    blocks: Sequence[VotedBlock]
    votes: dict[UUID, Sequence[Votes]] = field(default_factory=dict)


@dataclass(frozen=True)
class Method:
    title: StrOrPromise
    compute: Callable[[Capture, Sequence[Ballot]], Outcome]
    awaits_more: Callable[[Best], bool] = lambda best: False
    """True while the method waits for something beyond the capture's own uploads."""
    catch_up: Callable[[Collection], None] = lambda collection: None
    """Does that work here and now."""


def _majority(capture: Capture, ballots: Sequence[Ballot]) -> Outcome:
    collection, drawn = capture.page.collection, [ballot.blocks for ballot in ballots]
    counted = tally(drawn, collection.tolerance, nested=collection.nested_blocks, granularity=ballots[0].granularity)
    ids = [ballot.segmentation_id for ballot in ballots]
    return Outcome(counted.best, dict(zip(ids, counted.votes, strict=True)))


def _fusion(capture: Capture, ballots: Sequence[Ballot]) -> Outcome:
    nested = capture.page.collection.nested_blocks
    drawn = [top_level(ballot.blocks) if nested else ballot.blocks for ballot in ballots]
    return Outcome(fusion(drawn, load_layout(capture)))


METHODS: dict[str, Method] = {MAJORITY: Method(_("Majority"), _majority), "fusion": Method(_("Fusion"), _fusion)}
