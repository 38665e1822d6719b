"""Finding which part of the pattern each child of a page's node fills."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from pageseg.mining.wrappers.anchors import follow_labels
from pageseg.mining.wrappers.places import Place
from pageseg.mining.wrappers.repeats import shared_depth
from pageseg.mining.wrappers.texts import PLAIN, share_last_word
from pageseg.mining.wrappers.tree import Lead, PageNode, naming_marks

_BEAM = 16
_LIKELY = 1.3
_ANCHORED = 2.0
"""What a matching label adds to a score. It outweighs every likeness of structure."""


class Match(NamedTuple):
    number: int
    """Of the place among its siblings."""
    score: float
    reworded: bool = False
    """The node is known by its id or class, and its label is worded in a way that no sample had."""


_score = attrgetter("score")


class _Path(NamedTuple):
    total: float
    child: int
    match: Match | None
    before: _Path | None


def match_children(
    parent: Place, children: Sequence[PageNode], vocabulary: frozenset[str], reworded: bool
) -> list[Match | None]:
    """The best way through the pattern, in its order. A child that fits nowhere gets None."""

    def label_of(child: PageNode, label_before: Lead | None) -> Lead | None:
        lead = child.lead()
        if lead is None or lead.key in parent.known_labels:
            return lead
        return lead if lead.announced and lead.alone and (label_before is None or lead.text.endswith(":")) else None

    anchors = follow_labels(children, label_of) if parent.known_labels else [(None, None)] * len(children)
    scorer = _Scorer(parent, vocabulary, reworded)
    options = [scorer.options(child, *anchor) for child, anchor in zip(children, anchors, strict=True)]
    matches = _first_choices(parent, options) or _best_path(parent, options)
    if None not in matches:
        return matches
    # A label identifies a row wherever it stands, and a set may go on after such rows.
    used = {match.number for match in matches if match and not parent.paths[match.number]}
    for number, choices in enumerate(options):
        if matches[number] is None:
            free = [
                match
                for match in choices
                if match.number not in used and match.score >= (_LIKELY if parent.paths[match.number] else _ANCHORED)
            ]
            if free:
                matches[number] = best = max(free, key=_score)
                used.update([] if parent.paths[best.number] else [best.number])
    return matches


def are_as_always(parent: Place, children: Sequence[PageNode], vocabulary: frozenset[str]) -> bool:
    """The common case, which needs no search: the children that every sample had, with the same labels."""
    if not parent.is_fixed or len(children) != len(parent.children):
        return False
    for place, child in zip(parent.children, children, strict=True):
        if place.tag != child.tag or (place.marks != child.marks and place.marks != child.marks & vocabulary):
            return False
        if place.part.position not in (None, child.position):
            return False
        if place.labels:
            lead = child.lead()
            if lead is None or lead.key not in place.labels:
                return False
        elif place.texts and child.size == 1 and child.first_leaf().text not in place.texts:
            return False
    return True


def _first_choices(parent: Place, options: list[list[Match]]) -> list[Match | None] | None:
    """Each child's best place, where these come in the pattern's order. No path is better."""
    firsts = [max(choices, key=_score) if choices else None for choices in options]
    numbers = [match.number for match in firsts if match]
    paths = parent.paths
    in_order = all(last < number or shared_depth(paths[number], paths[last]) for last, number in pairwise(numbers))
    return firsts if in_order and all(match.score > 0 for match in firsts if match) else None


def _best_path(parent: Place, options: list[list[Match]]) -> list[Match | None]:
    """Viterbi's algorithm. A state is the last place filled, and only a set may be entered again."""
    paths = {-1: _Path(0.0, -1, None, None)}
    for number, choices in enumerate(options):
        steps = []
        for match in choices:
            sets = parent.paths[match.number]
            best = None
            for last, path in paths.items():
                if (best is None or path.total > best.total) and (
                    last < match.number or (sets and shared_depth(sets, parent.paths[last]))
                ):
                    best = path
            if best is not None:
                steps.append((match.number, _Path(best.total + match.score, number, match, best)))
        for index, step in steps:
            if index not in paths or step.total > paths[index].total + 1e-9:
                paths[index] = step
        if len(paths) > 2 * _BEAM:
            paths = dict(sorted(paths.items(), key=lambda item: -item[1].total)[:_BEAM])
    matches: list[Match | None] = [None] * len(options)
    end = max(paths.items(), key=lambda item: (round(item[1].total, 6), -item[0]))[1]
    while end.before is not None:
        matches[end.child] = end.match
        end = end.before
    return matches


class _Scorer:
    def __init__(self, parent: Place, vocabulary: frozenset[str], reworded: bool) -> None:
        self._parent = parent
        self._vocabulary = vocabulary
        self._reworded = reworded

    def options(self, node: PageNode, label: Lead | None, after: Lead | None) -> list[Match]:
        parent = self._parent
        indexes: Sequence[int] = parent.by_tag.get(node.tag, ())
        if label and label.key in parent.by_label:
            indexes = sorted({*indexes, *parent.by_label[label.key]})
        marks = node.marks & self._vocabulary
        # Where some places have the node's very id, the others need no look.
        if len(indexes) > 1 and not marks.isdisjoint(parent.by_id):
            named = sorted({index for name in marks for index in parent.by_id.get(name, ()) if index in indexes})
            if matches := [match for index in named if (match := self._match(index, node, marks, label, after))]:
                return matches
        if len(indexes) == 1 and parent.is_plain_list and not label and parent.children[0].marks == marks:
            # An item with the marks of the list's items. What lies inside need not be read.
            return [Match(indexes[0], _LIKELY, self._reworded)]
        return [match for index in indexes if (match := self._match(index, node, marks, label, after))]

    def _match(
        self, index: int, node: PageNode, marks: frozenset[str], label: Lead | None, after: Lead | None
    ) -> Match | None:
        place = self._parent.children[index]
        part = place.part
        if place.tag != node.tag:
            return None
        if place.is_template:
            if node.size == 1 and node.first_leaf().text in place.texts:
                return Match(index, _ANCHORED + 1 + len(marks & place.marks) / 10)
            if not node.children and not place.labels:
                return None
        own_names = place.own_names & marks
        score = 0.0
        reworded = False
        for expected, is_own in place.anchors:
            found = node.lead() if is_own else after
            if found and found.key in expected:
                score += _ANCHORED
            elif self._is_reworded(place, node, own_names, found, expected):
                reworded = True
            else:
                return None
        if label and label.key in self._parent.by_label and not place.labels and not own_names:
            return None
        # An id or a label settles it, and saves reading all that lies inside.
        is_settled = score or not own_names.isdisjoint(self._parent.by_id)
        names = naming_marks(marks)
        # A name that belongs elsewhere, or a missing one, is forgiven only where what lies inside agrees.
        is_misnamed = not (score or reworded) and (names or place.names) and names.isdisjoint(place.names)
        if is_misnamed and names and place.names and node.size < 3:
            return None
        likeness = 1.0 if is_settled and node.size > 1 else place.profile.match(node.features() & self._vocabulary)
        if is_misnamed and likeness < 0.45:
            return None
        if part.position is not None and part.tag in ("td", "th") and part.position != node.position:
            score -= 0.6
        score += 0.1 + likeness + 0.2 * place.share + 0.3 * (part.position == node.position) + 0.8 * bool(own_names)
        if marks or place.marks:
            score += 0.5 * len(marks & place.marks) / len(marks | place.marks)
        else:
            score += 0.2 if node.marks else 0.5  # A class that no sample had says little for a place with none.
        return Match(index, score, reworded or self._reworded)

    def _is_reworded(
        self, place: Place, node: PageNode, own_names: frozenset[str], found: Lead | None, expected: frozenset[str]
    ) -> bool:
        """Whether the node fills the place although its label is not one of those seen there."""
        if any(name[0] in "#@" or node.size > 4 or found is None for name in own_names):
            return True
        if place.part.loose and found is None:
            has_shape = any(field.shape != PLAIN for field in place.part.fields())
            return node.size > 2 or has_shape or bool(place.marks and place.marks <= node.marks)
        if found is None or found.key in self._parent.known_labels:
            return False
        if node.size > 3 and sum(name[0] == "=" and name in place.profile.shares for name in node.features()) > 1:
            return True  # The labels inside it are the same.
        if not any(share_last_word(found.key, key) for key in expected):
            return False
        return bool(own_names) or self._reworded or (place.may_be_reworded and node.size <= 2)
