"""The rules for a segmentation. The editor's copy is tested against the same file of cases."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pageseg.box_pairs import near_pairs
from pageseg.errors import InputError
from pageseg.geometry import Block, coverage, edges_of
from pageseg.granularity import greatest_blocks, is_too_large, is_too_small, own_granularity
from pageseg.limits import DEFAULT_LIMITS
from pageseg.translation import gettext as _
from pageseg.translation import grouped

OVERLAP_TOLERANCE = 1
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


def check(blocks: Sequence[Block], rules: Rules) -> Verdict:
    """Errors refuse a segmentation. Warnings are stored with it."""
    errors = list(_count_errors(len(blocks), rules))
    if not blocks or len(blocks) > rules.most_blocks:
        return Verdict(tuple(errors), ())
    warnings: list[Problem] = []
    for index, block in enumerate(blocks):
        errors.extend(_block_errors(index, block, rules))
        warnings.extend(_block_warnings(index, block, rules))
    overlaps = list(_overlaps(blocks)) if not rules.allow_overlap else []
    errors.extend(overlaps)
    covered = _covered_share([block for block in blocks if _has_area(block)], rules, bool(overlaps))
    if covered < LEAST_COVERAGE:
        message = _("The blocks cover %(percent)s%% of the page. Add blocks to cover at least half.") % {
            "percent": int(covered * 100)
        }
        warnings.append(Problem("low_coverage", message))
    return Verdict(tuple(errors), tuple(warnings))


def _count_errors(count: int, rules: Rules) -> Iterator[Problem]:
    greatest = greatest_blocks(rules.granularity)
    if count == 0:
        yield Problem("no_blocks", _("There are no blocks. Add at least one."), field="blocks")
    elif count > rules.most_blocks:
        message = _("There are %(count)s blocks and the limit is %(limit)s. Merge or remove some.") % {
            "count": grouped(count),
            "limit": grouped(rules.most_blocks),
        }
        yield Problem("too_many_blocks", message, field="blocks")
    elif greatest is not None and count > greatest:
        message = _(
            "There are %(count)s blocks and granularity %(granularity)s allows %(limit)s. "
            "Merge some, or choose a lower granularity."
        ) % {"count": count, "granularity": rules.granularity, "limit": greatest}
        yield Problem("too_many_blocks", message, field="blocks")


def block_name(index: int) -> str:
    return _("Block %(number)s") % {"number": index + 1}


def _block_errors(index: int, block: Block, rules: Rules) -> Iterator[Problem]:
    def problem(code: str, message: str, **values: object) -> Problem:
        return Problem(code, message % {"name": block_name(index), **values}, index)

    if not _has_area(block):
        yield problem("zero_area", _("%(name)s has no area. Give it a positive width and height."))
    elif not rules.allow_off_page and not _is_on_page(block, rules):
        message = _("%(name)s is off the page. Keep it within %(width)g × %(height)g px.")
        yield problem("off_page", message, width=rules.width, height=rules.height)
    elif rules.strict_granularity and own_granularity(block.area, rules.width * rules.height) < rules.granularity - 1:
        message = _("%(name)s is too small for granularity %(granularity)s. Merge it, or choose a lower one.")
        yield problem("too_small", message, granularity=rules.granularity)
    if block.label is not None and rules.labels is not None and block.label not in rules.labels:
        message = _('%(name)s has the label "%(label)s", which is not on offer. Choose one of: %(choices)s.')
        yield problem("unknown_label", message, label=block.label, choices=", ".join(sorted(rules.labels)))


def _block_warnings(index: int, block: Block, rules: Rules) -> Iterator[Problem]:
    if block.label is None:
        yield Problem("no_label", _("Block %(number)s has no label.") % {"number": index + 1}, index)
    if not _has_area(block):
        return
    page_area, values = rules.width * rules.height, {"number": index + 1, "granularity": rules.granularity}
    if is_too_large(block.area, page_area, rules.granularity):
        message = _(
            "Block %(number)s is most of the page, too much for granularity %(granularity)s. Divide it into its parts."
        )
        yield Problem("granularity_mismatch", message % values, index)
    elif is_too_small(block.area, page_area, rules.granularity):
        message = _(
            "Block %(number)s is tiny for granularity %(granularity)s. Widen it, merge it with another, or delete it."
        )
        yield Problem("granularity_mismatch", message % values, index)
    elif min(block.width, block.height) < LEAST_SIDE:
        yield Problem("sliver", _("Block %(number)s is only a sliver. Resize it, or delete it.") % values, index)


def _overlaps(blocks: Sequence[Block]) -> Iterator[Problem]:
    """One error for each block that overlaps an earlier one, which keeps the list no longer than the blocks."""
    edges = edges_of(blocks)
    for own, other in near_pairs(edges, edges):
        later, earlier = own[other < own], other[other < own]
        depth = np.minimum(edges[later, 2:], edges[earlier, 2:]) - np.maximum(edges[later, :2], edges[earlier, :2])
        deep = np.flatnonzero(np.minimum(depth[:, 0], depth[:, 1]) > OVERLAP_TOLERANCE + _NOISE)
        firsts = deep[np.diff(later[deep], prepend=-1) != 0]
        for index, overlapped in zip(later[firsts].tolist(), earlier[firsts].tolist(), strict=True):
            message = _("Block %(number)s overlaps block %(other)s. Cut, merge or resize one of them.") % {
                "number": index + 1,
                "other": overlapped + 1,
            }
            yield Problem("overlap", message, index)


def _covered_share(blocks: Sequence[Block], rules: Rules, overlapping: bool) -> float:
    share = sum(block.area for block in blocks) / (rules.width * rules.height)
    is_plain = not (overlapping or rules.allow_overlap) and all(_is_on_page(block, rules) for block in blocks)
    # The union is slow, and cannot change the verdict on disjoint blocks that are well clear of the threshold.
    shared_borders = sum(block.width + block.height for block in blocks) * 2 * OVERLAP_TOLERANCE
    if is_plain and share - shared_borders / (rules.width * rules.height) >= LEAST_COVERAGE:
        return share
    return coverage(blocks, rules.width, rules.height)


def _has_area(block: Block) -> bool:
    return block.width > 0 and block.height > 0


def _is_on_page(block: Block, rules: Rules) -> bool:
    return min(block.x, block.y, rules.width - block.right, rules.height - block.bottom) >= -_NOISE
