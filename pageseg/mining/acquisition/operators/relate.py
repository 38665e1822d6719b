"""Check operators for two pieces: visual relations, and linguistic ones.

A visual relation reads the boxes of the layout where the document has one. Otherwise it reads the flow of the markup:
a line, or the cells of one table row, stand side by side, and what comes later stands below.
"""

import math
from collections.abc import Callable

from pageseg.geometry import Rect
from pageseg.mining.acquisition import language
from pageseg.mining.acquisition.context import Context
from pageseg.mining.acquisition.operators import operator
from pageseg.mining.acquisition.own_things import ALIKE
from pageseg.mining.acquisition.text import Fragment
from pageseg.mining.acquisition.values import words_of

_FAR = 200
"""Lines apart, at which nearness ends."""
_SLACK = 2


def _boxes(first: Fragment, second: Fragment, context: Context) -> tuple[Rect, Rect] | None:
    """None also for two parts of one text node, which share its box."""
    one, other = context.document.box(first), context.document.box(second)
    return (one, other) if one and other and one != other else None


@operator("relate", visual=True)
def same_line(fragment: Fragment, other: Fragment, context: Context) -> bool:
    if boxes := _boxes(fragment, other, context):
        shared = min(box.bottom for box in boxes) - max(box.y for box in boxes)
        return shared >= min(box.height for box in boxes) / 2
    cell, other_cell = (part.element.cell if part.element else None for part in (fragment, other))
    if cell and other_cell and cell is not other_cell and cell.parent is other_cell.parent:
        return fragment.line.number - cell.first_line == other.line.number - other_cell.first_line
    return fragment.line is other.line


@operator("relate", visual=True)
def right_of(fragment: Fragment, other: Fragment, context: Context) -> bool:
    if not same_line(fragment, other, context):
        return False
    if boxes := _boxes(fragment, other, context):
        return boxes[0].x >= boxes[1].right - _SLACK
    return (fragment.line.number, fragment.start) >= (other.line.number, other.end)


@operator("relate", visual=True)
def below(fragment: Fragment, other: Fragment, context: Context) -> bool:
    if boxes := _boxes(fragment, other, context):
        return boxes[0].y >= boxes[1].bottom - _SLACK
    return fragment.line.number > other.line.number >= 0 and not same_line(fragment, other, context)


@operator("relate", visual=True)
def same_block(fragment: Fragment, other: Fragment, context: Context) -> bool:
    """Both lie in one block of the page's segmentation. With no layout, within ten lines."""
    if _boxes(fragment, other, context):
        return bool(context.document.blocks_holding(fragment) & context.document.blocks_holding(other))
    return bool(fragment.runs and other.runs) and abs(fragment.line.number - other.line.number) <= 10


def _placed(fragment: Fragment, context: Context) -> Fragment:
    """A name that only the metadata gives in full stands where the headline does."""
    if fragment.runs or not context.headline or context.document.metadata.subject.likeness(fragment.text) < ALIKE:
        return fragment
    return context.headline.fragment()


@operator("relate")
def near(fragment: Fragment, other: Fragment, context: Context) -> float:
    """From 1 on the same line down to 0. Text before the other counts as three times as far."""
    other = _placed(other, context)
    if not fragment.runs or not other.runs:
        return 0.0
    distance = fragment.line.number - other.line.number
    return max(0.0, 1 - math.log1p(max(distance, -3 * distance)) / math.log1p(_FAR))


@operator("relate")
def in_box_with(fragment: Fragment, other: Fragment, context: Context) -> float:
    """By the smallest element that holds both: from 1 for one line down to 0 for the whole page."""
    other = _placed(other, context)
    box = fragment.element if other.runs else None
    while box and not box.first_line <= other.line.number < box.end_line:
        box = box.parent
    return max(0.0, 1 - math.log(box.line_count) / math.log(len(context.lines) + 1)) if box else 0.0


@operator("relate")
def part_of(fragment: Fragment, other: Fragment, context: Context) -> bool:
    """It lies within the other, as a currency's sign does in a price. The other is chosen first, by itself."""
    return fragment.overlaps(other)


def _share_unit(fragment: Fragment, other: Fragment, units: Callable[[Fragment], list[Fragment]]) -> bool:
    if fragment.line is not other.line:
        return False
    return any(unit.overlaps(fragment) and unit.overlaps(other) for unit in units(fragment.line.fragment()))


@operator("relate")
def same_sentence(fragment: Fragment, other: Fragment, context: Context) -> bool:
    return _share_unit(fragment, other, language.sentences)


@operator("relate")
def same_phrase(fragment: Fragment, other: Fragment, context: Context) -> bool:
    return _share_unit(fragment, other, language.phrases)


@operator("relate")
def named_in(fragment: Fragment, other: Fragment, context: Context) -> bool:
    """Its first word opens a word of the other, as a maker's name does in a product's. The two may overlap."""
    words = words_of(fragment.text)
    return bool(words) and len(words[0]) > 1 and any(word.startswith(words[0]) for word in words_of(other.text))
