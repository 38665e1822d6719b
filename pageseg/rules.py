"""The rules for a segmentation. The editor's copy is tested against the same file of cases."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pageseg.box_pairs import near_pairs
from pageseg.errors import InputError
from pageseg.geometry import Block, coverage, edges_of
from pageseg.granularity import greatest_blocks, is_too_large, is_too_small, own_granularity
from pageseg.limits import DEFAULT_LIMITS
from pageseg.nesting import TOLERANCE, are_held, levels, lies_in, parents
from pageseg.translation import gettext as _
from pageseg.translation import grouped

MOST_LEVELS = 12
LEAST_COVERAGE = 0.5
LEAST_SIDE = 8
# Fractional coordinates add up with rounding noise, which must not put a block off the page.
_NOISE = 1e-6


@dataclass(frozen=True, slots=True)
class Problem:
    code: str
    message: str
    block: int | None = None
    """The block's index, from 0. Messages count from 1."""
    field: str | None = None

    def to_json(self) -> dict[str, Any]:
        data = {"code": self.code, "message": self.message, "field": self.field, "block": self.block}
        return {key: value for key, value in data.items() if value is not None}


class Refusal(InputError):
    """Input refused for reasons that each name their field or block."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(" ".join(problem.message for problem in problems[:5]))
        self.problems = problems


@dataclass(frozen=True, slots=True)
class Verdict:
    errors: tuple[Problem, ...]
    warnings: tuple[Problem, ...]


@dataclass(frozen=True, slots=True)
class Rules:
    width: float
    height: float
    granularity: int
    labels: Collection[str] | None = None
    """The labels on offer, or None for any."""
    allow_overlap: bool = False
    allow_off_page: bool = False
    strict_granularity: bool = False
    most_blocks: int = DEFAULT_LIMITS.blocks
    nested: bool = False
    """Blocks may lie inside one another, and the granularity is that of the top-level ones."""


def check(blocks: Sequence[Block], rules: Rules) -> Verdict:
    """Errors refuse a segmentation. Warnings are stored with it."""
    if not blocks or len(blocks) > rules.most_blocks:
        return Verdict((_count_error(len(blocks), rules),), ())
    level_of = levels(parents(blocks)) if rules.nested else [1] * len(blocks)
    top = [block for block, level in zip(blocks, level_of, strict=True) if level == 1]
    errors = list(_granularity_errors(len(top), rules))
    warnings: list[Problem] = []
    for index, (block, level) in enumerate(zip(blocks, level_of, strict=True)):
        errors.extend(_block_errors(index, block, level, rules))
        warnings.extend(_block_warnings(index, block, level, rules))
    overlaps = list(_overlaps(blocks, rules)) if not rules.allow_overlap else []
    errors.extend(overlaps)
    covered = _covered_share([block for block in top if _has_area(block)], rules, bool(overlaps))
    if covered < LEAST_COVERAGE:
        message = _("The blocks cover %(percent)s%% of the page. Add blocks to cover at least half.") % {
            "percent": int(covered * 100)
        }
        warnings.append(Problem("low_coverage", message))
    return Verdict(tuple(errors), tuple(warnings))


def _count_error(count: int, rules: Rules) -> Problem:
    if count == 0:
        return Problem("no_blocks", _("There are no blocks. Add at least one."), field="blocks")
    message = _("There are %(count)s blocks and the limit is %(limit)s. Merge or remove some.") % {
        "count": grouped(count),
        "limit": grouped(rules.most_blocks),
    }
    return Problem("too_many_blocks", message, field="blocks")


def _granularity_errors(count: int, rules: Rules) -> Iterator[Problem]:
    greatest = greatest_blocks(rules.granularity)
    if greatest is None or count <= greatest:
        return
    if rules.nested:
        message = _(
            "There are %(count)s top-level blocks and granularity %(granularity)s allows %(limit)s. "
            "Merge some, put them inside another block, or choose a lower granularity."
        )
    else:
        message = _(
            "There are %(count)s blocks and granularity %(granularity)s allows %(limit)s. "
            "Merge some, or choose a lower granularity."
        )
    values = {"count": count, "granularity": rules.granularity, "limit": greatest}
    yield Problem("too_many_blocks", message % values, field="blocks")


def block_name(index: int) -> str:
    return _("Block %(number)s") % {"number": index + 1}


def _block_errors(index: int, block: Block, level: int, rules: Rules) -> Iterator[Problem]:
    def problem(code: str, message: str, **values: object) -> Problem:
        return Problem(code, message % {"name": block_name(index), **values}, index)

    is_strict = rules.strict_granularity and level == 1
    if not _has_area(block):
        yield problem("zero_area", _("%(name)s has no area. Give it a positive width and height."))
    elif not rules.allow_off_page and not _is_on_page(block, rules):
        message = _("%(name)s is off the page. Keep it within %(width)g × %(height)g px.")
        yield problem("off_page", message, width=rules.width, height=rules.height)
    elif is_strict and own_granularity(block.area, rules.width * rules.height) < rules.granularity - 1:
        message = _("%(name)s is too small for granularity %(granularity)s. Merge it, or choose a lower one.")
        yield problem("too_small", message, granularity=rules.granularity)
    elif level == MOST_LEVELS + 1:
        message = _("%(name)s is nested deeper than the limit of %(limit)s levels. Delete it, or a block around it.")
        yield problem("too_deep", message, limit=MOST_LEVELS)
    if block.label is not None and rules.labels is not None and block.label not in rules.labels:
        message = _('%(name)s has the label "%(label)s", which is not on offer. Choose one of: %(choices)s.')
        yield problem("unknown_label", message, label=block.label, choices=", ".join(sorted(rules.labels)))


def _block_warnings(index: int, block: Block, level: int, rules: Rules) -> Iterator[Problem]:
    if block.label is None:
        yield Problem("no_label", _("Block %(number)s has no label.") % {"number": index + 1}, index)
    if not _has_area(block):
        return
    page_area, values = rules.width * rules.height, {"number": index + 1, "granularity": rules.granularity}
    if level == 1 and is_too_large(block.area, page_area, rules.granularity):
        message = _(
            "Block %(number)s is most of the page, too much for granularity %(granularity)s. Divide it into its parts."
        )
        yield Problem("granularity_mismatch", message % values, index)
    elif level == 1 and is_too_small(block.area, page_area, rules.granularity):
        message = _(
            "Block %(number)s is tiny for granularity %(granularity)s. Widen it, merge it with another, or delete it."
        )
        yield Problem("granularity_mismatch", message % values, index)
    elif min(block.width, block.height) < LEAST_SIDE:
        yield Problem("sliver", _("Block %(number)s is only a sliver. Resize it, or delete it.") % values, index)


def _overlaps(blocks: Sequence[Block], rules: Rules) -> Iterator[Problem]:
    """One error for each block that overlaps an earlier one, which keeps the list no longer than the blocks."""
    edges = edges_of(blocks)
    for own, other in near_pairs(edges, edges):
        later, earlier = own[other < own], other[other < own]
        depth = np.minimum(edges[later, 2:], edges[earlier, 2:]) - np.maximum(edges[later, :2], edges[earlier, :2])
        deep = np.flatnonzero(np.minimum(depth[:, 0], depth[:, 1]) > TOLERANCE + _NOISE)
        if rules.nested:
            ones, others = later[deep], earlier[deep]
            deep = deep[~(are_held(blocks, edges, ones, others) | are_held(blocks, edges, others, ones))]
        firsts = deep[np.diff(later[deep], prepend=-1) != 0]
        for index, overlapped in zip(later[firsts].tolist(), earlier[firsts].tolist(), strict=True):
            message = _overlap_message(edges[index], edges[overlapped], rules)
            yield Problem("overlap", message % {"number": index + 1, "other": overlapped + 1}, index)


def _overlap_message(edges: NDArray[np.float64], other: NDArray[np.float64], rules: Rules) -> str:
    if not rules.nested:
        if lies_in(edges, other) or lies_in(other, edges):
            return _(
                "Block %(number)s overlaps block %(other)s. One lies inside the other: cut, merge or delete one of "
                'them, or ask an admin to turn on "nested blocks" for the collection.'
            )
        return _("Block %(number)s overlaps block %(other)s. Cut, merge or resize one of them.")
    if np.abs(edges - other).max() <= TOLERANCE + _NOISE:
        return _("Block %(number)s is the same box as block %(other)s. Delete or resize one of them.")
    return _("Block %(number)s crosses block %(other)s. Resize one, so that it lies inside the other or apart from it.")


def _covered_share(blocks: Sequence[Block], rules: Rules, overlapping: bool) -> float:
    share = sum(block.area for block in blocks) / (rules.width * rules.height)
    is_plain = not (overlapping or rules.allow_overlap) and all(_is_on_page(block, rules) for block in blocks)
    # The union is slow, and cannot change the verdict on disjoint blocks that are well clear of the threshold.
    shared_borders = sum(block.width + block.height for block in blocks) * 2 * TOLERANCE
    if is_plain and share - shared_borders / (rules.width * rules.height) >= LEAST_COVERAGE:
        return share
    return coverage(blocks, rules.width, rules.height)


def _has_area(block: Block) -> bool:
    return block.width > 0 and block.height > 0


def _is_on_page(block: Block, rules: Rules) -> bool:
    return min(block.x, block.y, rules.width - block.right, rules.height - block.bottom) >= -_NOISE
