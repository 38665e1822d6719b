"""The vote on one page, with what is known of its people."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from pageseg.consensus.overlap_trim import trim_overlaps
from pageseg.consensus.result import VotedBlock
from pageseg.consensus.tree_vote import Candidate, voted_tree
from pageseg.consensus.weighted.block_model import BlockModel
from pageseg.consensus.weighted.crowd import Crowd
from pageseg.consensus.weighted.evidence import Evidence
from pageseg.consensus.weighted.label_model import LabelModel, LabelOptions
from pageseg.consensus.weighted.poll import NO_LABEL, Poll, median_edges
from pageseg.geometry import Block

_DIGITS = 9


@dataclass(frozen=True, slots=True)
class Variant:
    """A block as one or more people drew it, with its likeliest label."""

    block: Block
    labels: dict[str, str | None]
    """The label that each of them gave it."""
    chance: float
    is_kept: bool
    is_spare: bool = False
    """It is at a level that most people left out there, so drawing it is no mistake."""

    @property
    def voted(self) -> VotedBlock:
        same_label = list(self.labels.values()).count(self.block.label) if self.block.label else 0
        return VotedBlock(self.block, len(self.labels), same_label)


@dataclass(frozen=True, slots=True)
class Result:
    variants: tuple[Variant, ...]
    """The likeliest first."""
    doubt: float
    """The wrong blocks, missing blocks and wrong labels to expect, for each true block."""
    tree: tuple[VotedBlock, ...] | None = None
    """The kept blocks, where somebody drew nested ones."""

    @property
    def best(self) -> tuple[VotedBlock, ...]:
        if self.tree is not None:
            return self.tree
        return trim_overlaps([variant.voted for variant in self.variants if variant.is_kept])

    def f1_of(self, name: str) -> float:
        """One person's block F1 against the kept blocks."""
        drawn = [each for each in self.variants if name in each.labels and (each.is_kept or not each.is_spare)]
        kept = sum(variant.is_kept for variant in self.variants)
        return 2 * sum(variant.is_kept for variant in drawn) / max(len(drawn) + kept, 1)


def vote(poll: Poll, crowd: Crowd) -> Result:
    """Keeps the blocks that are likelier true than false, and those whose people hold over half of the weight."""
    evidence = Evidence.of([poll], with_answers=False)
    if evidence is None or not len(poll.votes):
        return Result((), 1.0)
    model = BlockModel.of(crowd, evidence)
    chances = model.chances(evidence).round(_DIGITS)
    sizes = np.bincount(poll.votes[:, 0])
    weights = model.weights[evidence.vote_person]
    # Where people agree on little, no block is likely, and the shares still find what most of them drew.
    shares = evidence.by_candidate(evidence.vote_candidate, weights) / model.weights.sum()
    kept = (chances > 0.5) | (shares.round(_DIGITS) > 0.5)
    labels, label_chances = _likeliest_labels(evidence, crowd)
    medians = median_edges(poll.edges, poll.votes[:, 0], weights).tolist()
    givers = [
        (poll.people[who], None if label == NO_LABEL else poll.labels[label]) for _, who, label in poll.votes.tolist()
    ]
    spans = pairwise([0, *np.cumsum(sizes).tolist()])
    variants = [
        Variant(Block.from_edges(left, top, right, bottom, label), dict(givers[start:end]), chance, is_kept)
        for (left, top, right, bottom), label, (start, end), chance, is_kept in zip(
            medians, labels, spans, chances.tolist(), kept.tolist(), strict=True
        )
    ]
    unseen = model.unseen(evidence)[0]
    errors = np.where(kept, 1 - chances * label_chances, chances).sum()
    doubt = errors / max(chances.sum(), 1) * (1 - unseen) + unseen
    if poll.depth > 1:
        return _tree_result(poll, variants, min(float(doubt), 1.0))
    return Result(tuple(sorted(variants, key=_by_support)), min(float(doubt), 1.0))


def _tree_result(poll: Poll, variants: list[Variant], doubt: float) -> Result:
    """From the variants in the order of the poll. Kept are those that the tree has."""
    drawn: list[dict[int, Block]] = [{} for _ in variants]
    for (candidate, person, _), edges in zip(poll.votes.tolist(), poll.edges.tolist(), strict=True):
        drawn[candidate][person] = Block.from_edges(*edges)
    order, spare = sorted(range(len(variants)), key=lambda each: _by_support(variants[each])), set(poll.spare)
    candidates = [Candidate(variants[each].block, drawn[each], variants[each].is_kept) for each in order]
    tree = voted_tree(candidates, poll.granularity, poll.depth)
    ranked = tuple(
        replace(
            variants[each], block=tree.get(rank, variants[each].block), is_kept=rank in tree, is_spare=each in spare
        )
        for rank, each in enumerate(order)
    )
    return Result(ranked, doubt, tuple(ranked[rank].voted for rank in tree))


def _likeliest_labels(evidence: Evidence, crowd: Crowd) -> tuple[list[str | None], list[float]]:
    """For each candidate, with its chance. Ties go alphabetically, and a block with no label has none to be wrong."""
    options = LabelOptions(evidence)
    chances = LabelModel.of(crowd, options).chances(options).round(_DIGITS)
    labels: list[str | None] = [None] * len(evidence.candidate_page)
    label_chances = [1.0] * len(labels)
    for option in np.lexsort((-options.label, chances)).tolist():
        labels[options.candidate[option]] = evidence.labels[options.label[option]]
        label_chances[options.candidate[option]] = chances[option]
    return labels, label_chances


def _by_support(variant: Variant) -> tuple[float | str, ...]:
    block = variant.block
    return -variant.chance, -len(variant.labels), -block.area, block.y, block.x, block.width, block.label or ""
