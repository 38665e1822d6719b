"""Finding which part of the pattern each child of a page's node fills."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from pageseg.mining.wrappers.anchors import follow_labels
from pageseg.mining.wrappers.pattern import Kind, Part
from pageseg.mining.wrappers.repeats import shared_depth
from pageseg.mining.wrappers.similarity import Profile
from pageseg.mining.wrappers.texts import PLAIN, label_key, share_last_word
from pageseg.mining.wrappers.tree import Lead, PageNode, naming_marks, text_feature

_BEAM = 16
_LIKELY = 1.3
_ANCHORED = 2.0
"""What a matching label adds to a score. It outweighs every likeness of structure."""


class Place:
    """A part that stands for a node of the page, ready for matching."""

    def __init__(self, part: Part, sets: tuple[Part, ...] = (), share: float = 1.0) -> None:
        self.part = part
        self.sets = sets
        """The sets between the part and its parent element, outermost first."""
        self.share = share
        self.marks = frozenset(part.marks)
        self.names = naming_marks(self.marks)
        self.labels = frozenset(map(label_key, part.labels))
        self.after = frozenset(map(label_key, part.after))
        self.texts = frozenset(part.texts)
        self.content = part.name or self.texts
        self.children = list(_places(part.children, (), 1.0))
        self.paths = [child.sets for child in self.children]
        self.known_labels = frozenset().union(*(child.labels | child.after for child in self.children))
        self.by_label: defaultdict[str, list[int]] = defaultdict(list)
        self.by_tag: defaultdict[str, list[int]] = defaultdict(list)
        self.name_counts = Counter(name for child in self.children for name in child.names)
        self.by_name: defaultdict[str, list[int]] = defaultdict(list)
        for index, child in enumerate(self.children):
            for name in child.names:
                self.by_name[name].append(index)
            for label in child.labels:
                self.by_label[label].append(index)
            if not child.labels or child.may_be_reworded or any(self.name_counts[name] == 1 for name in child.names):
                self.by_tag[child.part.tag].append(index)
        self.is_fixed = all(child.share == 1 and not child.sets for child in self.children)

    @cached_property
    def in_order(self) -> dict[bool, list[Match | None]]:
        """The matches of children that fill each place in turn, by whether they lie under a reworded label."""
        return {flag: [Match(index, 1.0, flag) for index in range(len(self.children))] for flag in (False, True)}

    @cached_property
    def may_be_reworded(self) -> bool:
        """A price or date that no sample lacks is more likely worded anew (`Our price`) than missing."""
        fields = self.part.fields()
        return self.share >= 0.9 and len(fields) == 1 and fields[0].shape in ("price", "date")

    @cached_property
    def profile(self) -> Profile:
        shares = dict.fromkeys([*self.marks, *map(text_feature, self.part.texts + self.part.labels)], 1.0)
        if self.part.shape:
            shares[f"~{self.part.shape}"] = 1.0
        for child in self.children:
            for name, share in (*child.profile.shares.items(), (f"{self.part.tag}>{child.part.tag}", 1.0)):
                shares[name] = max(shares.get(name, 0.0), share * child.share)
        return Profile(shares)


def _places(parts: Sequence[Part], sets: tuple[Part, ...], share: float) -> Iterator[Place]:
    for part in parts:
        if part.tag:
            yield Place(part, sets, share)
        else:
            inside = (*sets, part) if part.kind is Kind.SET else sets
            yield from _places(part.children, inside, share * max(part.share, 0.01))


class Match(NamedTuple):
    number: int
    """Of the place among its siblings."""
    score: float
    reworded: bool = False
    """The node is known by its id or class, and its label is worded in a way that no sample had."""


class _Path(NamedTuple):
    total: float
    child: int
    match: Match | None
    before: _Path | None


def match_children(
    parent: Place, children: Sequence[PageNode], vocabulary: frozenset[str], reworded: bool
) -> list[Match | None]:
    """The best way through the pattern, in its order. A child that fits nowhere gets None."""
    if parent.is_fixed and len(children) == len(parent.children) and _are_as_always(parent, children, vocabulary):
        return parent.in_order[reworded]

    def label_of(child: PageNode, label_before: Lead | None) -> Lead | None:
        lead = child.lead()
        if lead is None or lead.key in parent.known_labels:
            return lead
        return lead if lead.announced and lead.alone and (label_before is None or lead.text.endswith(":")) else None

    anchors = follow_labels(children, label_of) if parent.known_labels else [(None, None)] * len(children)
    scorer = _Scorer(parent, vocabulary, reworded)
    options = [scorer.options(child, *anchor) for child, anchor in zip(children, anchors, strict=True)]
    matches = _best_path(parent, options)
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
                matches[number] = best = max(free, key=lambda match: match.score)
                used.update([] if parent.paths[best.number] else [best.number])
    return matches


def _are_as_always(parent: Place, children: Sequence[PageNode], vocabulary: frozenset[str]) -> bool:
    """The common case, which needs no search: the children that every sample had, with the same labels."""
    for place, child in zip(parent.children, children, strict=True):
        if place.part.tag != child.tag or place.marks != child.marks & vocabulary:
            return False
        if place.part.position not in (None, child.position):
            return False
        if place.labels:
            lead = child.lead()
            if lead is None or lead.key not in place.labels:
                return False
        elif place.texts and child.size == 1 and next(child.leaves()).text not in place.texts:
            return False
    return True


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
        indexes = {*parent.by_tag.get(node.tag, ()), *(parent.by_label.get(label.key, ()) if label else ())}
        marks = node.marks & self._vocabulary
        # Where some places have the node's very id, the others need no look.
        named = {index for name in marks if name[0] == "#" for index in parent.by_name.get(name, ())} & indexes
        matches = [self._match(index, node, marks, label, after) for index in sorted(named)]
        if not any(matches):
            matches = [self._match(index, node, marks, label, after) for index in sorted(indexes - named)]
        return [match for match in matches if match]

    def _match(
        self, index: int, node: PageNode, marks: frozenset[str], label: Lead | None, after: Lead | None
    ) -> Match | None:
        place = self._parent.children[index]
        part = place.part
        if part.tag != node.tag:
            return None
        if part.kind is Kind.TEMPLATE and node.size == 1 and next(node.leaves()).text in place.texts:
            return Match(index, _ANCHORED + 1 + len(marks & place.marks) / 10)
        if part.kind is Kind.TEMPLATE and not node.children and not place.labels:
            return None
        own_names = [name for name in place.names & marks if self._parent.name_counts[name] == 1]
        score = 0.0
        reworded = False
        for expected, found in ((place.labels, node.lead() if place.labels else None), (place.after, after)):
            if expected and found and found.key in expected:
                score += _ANCHORED
            elif expected and self._is_reworded(place, node, own_names, found, expected):
                reworded = True
            elif expected:
                return None
        if label and label.key in self._parent.by_label and not place.labels and not own_names:
            return None
        # An id or a label settles it, and saves reading all that lies inside.
        is_settled = score or any(name[0] == "#" for name in own_names)
        likeness = 1.0 if is_settled and node.size > 1 else place.profile.match(node.features() & self._vocabulary)
        names = naming_marks(marks)
        # A name that belongs elsewhere, or a missing one, is forgiven only where what lies inside agrees.
        is_misnamed = not (score or reworded) and (names or place.names) and names.isdisjoint(place.names)
        if is_misnamed and (likeness < 0.45 or (names and place.names and node.size < 3)):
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
        self, place: Place, node: PageNode, own_names: list[str], found: Lead | None, expected: frozenset[str]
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
