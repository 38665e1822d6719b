"""Describing an element so that it is found again without its layout: in a later version, or on a like page.

A trail has a step for each element from the body down. Names count most, since places shift and words change. Among
look-alikes, such as the cards of a list, only the words tell which is which. `matching/structure.py` needs both
layouts, and pairs look-alikes by their places.
"""

import bisect
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from pageseg.dom.elements import is_ordinal
from pageseg.layout import Layout, Node
from pageseg.uses.pieces import words_of

MOST_WORDS, LONGEST_NAME = 8, 100
TOP = -1

_DIGITS = re.compile(r"\d+")
_MOST_OF_THE_WORDS = 0.6
# Fewer may be anywhere on a page by chance.
_WORDS_THAT_NAME = 3


@dataclass(frozen=True, slots=True)
class Step:
    tag: str
    id: str = ""
    classes: tuple[str, ...] = ()
    is_unique: bool = False
    """No other element of the page had its tag and names."""
    place: int = 0
    among: int = 1
    """How many siblings looked like it, itself included, and had the rest of the trail in them."""
    words: tuple[str, ...] = ()
    """Some that those lacked."""
    heading: str = ""
    """Its first text, such as "Price:", if none of those had it too. A bare text has the text before it."""
    rivals: tuple[str, ...] = ()
    """A word of each of the nearest of those, which the others lacked, or else an empty one."""
    size: int = 0
    """In characters."""


Trail = tuple[Step, ...]
_Name = tuple[str, str, tuple[str, ...]]


class Trails:
    """Writes and follows trails in one layout. Nodes are its indices."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.ends: list[int] = layout.anchors.ends.tolist()
        self._names = [_name_of(node) for node in layout.nodes]
        self._characters = [0, *layout.characters.cumsum().tolist()]

    def trail_to(self, index: int) -> Trail:
        steps: list[Step] = []
        while index != TOP:
            steps.insert(0, self.step_to(index, steps))
            index = self.layout.nodes[index].parent
        return tuple(steps)

    def step_to(self, index: int, rest: Sequence[Step] = ()) -> Step:
        tag, own_id, classes = name = self._names[index]
        siblings = self.children(self.layout.nodes[index].parent)
        alike = [each for each in siblings if each == index or self._leads_on(each, Step(*name), rest)]
        words = {each: dict.fromkeys(self._words_in(each)) for each in alike}
        holders = Counter(word for own in words.values() for word in own)

        def telling(each: int) -> list[str]:
            # Figures are what changes, so they serve only where nothing else does.
            own = [word for word in words[each] if holders[word] == 1]
            return [word for word in own if not word.isdigit()] or own

        place, heading = alike.index(index), self._heading(index)
        return Step(
            *name,
            is_unique=bool(own_id or classes) and sum(self._names[each] == name for each in self._by_tag[tag]) == 1,
            place=place,
            among=len(alike),
            words=tuple(telling(index)[:MOST_WORDS]),
            heading=heading if alike[1:] and self._headed(alike, heading) == [index] else "",
            rivals=tuple(max(telling(alike[at]), key=len, default="") for at in _around(place, len(alike))),
            size=self._size(index),
        )

    def follow(self, trail: Trail, start: int = TOP) -> int | None:
        """None where the element is gone. From a `start`, only what lies below it by exactly these steps is found."""
        reached = {start: 0.0}
        is_in_a_list = False
        for depth, step in enumerate(trail):
            rest = trail[depth + 1 :]
            found = {
                child: score + fit
                for parent, score in reached.items()
                for child, fit in self._fitting_children(parent, step, rest).items()
            }
            # Wrappers come and go. But what is in one card of a list must not be sought in the other cards.
            if not found and start == TOP and not is_in_a_list:
                found = self._anywhere(step)
            is_in_a_list = is_in_a_list or (step.among > 1 and not any(later.is_unique for later in rest))
            reached = found
        return max(reached, key=reached.__getitem__, default=None)

    def children(self, parent: int) -> list[int]:
        return self._roots if parent == TOP else self.layout.children[parent]

    def looks_like(self, index: int, step: Step) -> bool:
        """A class for a state may come or go, and a number in a name may be the page's own."""
        tag, own_id, classes = self._names[index]
        if tag != step.tag:
            return False
        if own_id and step.id:
            return _DIGITS.sub("", own_id) == _DIGITS.sub("", step.id)
        if classes and step.classes:
            return 2 * len(set(classes) & set(step.classes)) > min(len(classes), len(step.classes))
        return (own_id, classes) == (step.id, step.classes) or tag == "BODY"

    def _fitting_children(self, parent: int, step: Step, rest: Sequence[Step]) -> dict[int, float]:
        children = [each for each in self.children(parent) if self._names[each][0] == step.tag]
        if step.tag == "BODY":
            return dict.fromkeys(children, 0.0)
        alike = [each for each in children if self._leads_on(each, step, rest)]
        if step.among > 1:
            fits = self._among_look_alikes(alike, step)
        else:
            named = alike or [each for each in children if self.looks_like(each, step)]
            fits = {each: self._fit(each, step) for each in named}
        # Some sites make up new class names with each release.
        return fits or {each: 0.0 for each in children if each not in alike and self._reads_like(each, step)}

    def _among_look_alikes(self, alike: Sequence[int], step: Step) -> dict[int, float]:
        if step.is_unique and (named := [each for each in alike if self._names[each] == _name_in(step)]):
            return {each: self._fit(each, step) for each in named}
        worded = [each for each in alike if self._share(each, step.words) >= _MOST_OF_THE_WORDS]
        if known := self._headed(alike, step.heading) or worded:
            return {each: self._fit(each, step) + (each in alike[step.place : step.place + 1]) / 10 for each in known}
        # All of its words are new. It is the one in its place, unless the others have moved.
        if len(alike) != step.among:
            return {}
        for was_at, word in zip(_around(step.place, step.among), step.rivals, strict=False):
            holders = [at for at, each in enumerate(alike) if self._share(each, [word])]
            if len(holders) == 1 and holders != [was_at]:
                return {}
        return {alike[step.place]: 0.0}

    def _anywhere(self, step: Step) -> dict[int, float]:
        same_tag = self._by_tag.get(step.tag, [])
        named = [each for each in same_tag if self._names[each] == _name_in(step)]
        if step.is_unique and len(named) == 1:
            return {named[0]: 0.0}
        return {each: self._fit(each, step) for each in same_tag if self._reads_like(each, step)}

    def _leads_on(self, index: int, step: Step, rest: Sequence[Step]) -> bool:
        reached = [index] if self.looks_like(index, step) else []
        for later in rest:
            reached = [child for each in reached for child in self.children(each) if self.looks_like(child, later)]
        return bool(reached)

    def _reads_like(self, index: int, step: Step) -> bool:
        return (
            len(step.words) >= _WORDS_THAT_NAME
            and self._size_likeness(index, step) > 1 / 2
            and self._share(index, step.words) >= _MOST_OF_THE_WORDS
        )

    def _headed(self, indices: Sequence[int], heading: str) -> list[int]:
        return [each for each in indices if self._heading(each) == heading] if heading else []

    def _heading(self, index: int) -> str:
        """A figure is a value, and names nothing."""
        is_bare = self.layout.nodes[index].is_text
        places = range(index - 1, self.layout.nodes[index].parent, -1) if is_bare else range(index, self.ends[index])
        words = next(filter(None, (self._words[at] for at in places)), [])
        return "" if all(map(str.isdigit, words)) else " ".join(words)[:LONGEST_NAME]

    def _fit(self, index: int, step: Step) -> float:
        is_named_so = self._names[index] == _name_in(step)
        return is_named_so + 2 * self._share(index, step.words) + self._size_likeness(index, step) / 2

    def _size_likeness(self, index: int, step: Step) -> float:
        smaller, larger = sorted((self._size(index) + 1, step.size + 1))
        return smaller / larger

    def _size(self, index: int) -> int:
        return int(self._characters[self.ends[index]] - self._characters[index])

    def _share(self, index: int, words: Sequence[str]) -> float:
        places = (self._by_word.get(word, []) for word in words)
        held = sum(bisect.bisect_left(each, index) < bisect.bisect_left(each, self.ends[index]) for each in places)
        return held / len(words) if words else 0.0

    def _words_in(self, index: int) -> Iterable[str]:
        return (word for words in self._words[index : self.ends[index]] for word in words)

    @cached_property
    def _words(self) -> list[list[str]]:
        return [[word[:LONGEST_NAME] for word in words_of(node.text)] for node in self.layout.nodes]

    @cached_property
    def _by_word(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for index, words in enumerate(self._words):
            for word in words:
                places[word].append(index)
        return places

    @cached_property
    def _by_tag(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for index, (tag, _id, _classes) in enumerate(self._names):
            places[tag].append(index)
        return places

    @cached_property
    def _roots(self) -> list[int]:
        return [index for index, node in enumerate(self.layout.nodes) if node.parent == TOP]


def _around(place: int, among: int) -> list[int]:
    """The nearest other places."""
    others = (at for at in range(max(0, place - MOST_WORDS), min(among, place + MOST_WORDS + 1)) if at != place)
    return sorted(others, key=lambda at: abs(at - place))[:MOST_WORDS]


def _name_of(node: Node) -> _Name:
    given = node.attributes.get("class", "").split()
    classes = {_DIGITS.sub("0", name)[:LONGEST_NAME] for name in given if not is_ordinal(name)}
    return node.tag[:LONGEST_NAME], node.attributes.get("id", "")[:LONGEST_NAME], tuple(sorted(classes)[:MOST_WORDS])


def _name_in(step: Step) -> _Name:
    return step.tag, step.id, step.classes
