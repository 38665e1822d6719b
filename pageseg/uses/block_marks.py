"""Marks: blocks that somebody pointed at, kept in a form that finds them again.

A mark names elements and no rectangle, so it holds wherever the page shifts and however it is segmented.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from pageseg.content import nodes_inside, nodes_inside_each
from pageseg.default_labels import labels_named
from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.translation import gettext as _
from pageseg.uses.mark_trails import TOP, Step, Trail, Trails
from pageseg.uses.pieces import pieces_by_block

MOST_PARTS, MOST_STEPS, LONGEST_EXCERPT = 30, 200, 120


@dataclass(frozen=True, slots=True)
class Run:
    """Siblings with no element of their own around them, and their neighbours, if they had any."""

    first: Step
    last: Step
    before: Step | None = None
    after: Step | None = None


@dataclass(frozen=True, slots=True)
class Part:
    """An element, or a run of its children."""

    trail: Trail
    run: Run | None = None


@dataclass(frozen=True, slots=True)
class Mark:
    """With no parts, it stands for every block that has its label."""

    label: str | None = None
    text: str = ""
    """How the block began, for people."""
    parts: tuple[Part, ...] = ()


class MarkFinder:
    """Makes marks in one layout, and finds those of any."""

    def __init__(self, layout: Layout, blocks: Sequence[Block] = ()) -> None:
        self.layout, self.blocks = layout, blocks
        self._trails = Trails(layout)

    def mark(self, block: Block) -> Mark:
        nodes, inside = self.layout.nodes, nodes_inside(self.layout, block).tolist()
        held = set(inside)
        outermost = [index for index in inside if nodes[index].parent not in held]
        if not outermost:
            raise InputError(_("This block holds no element of the page. Choose a larger one."))
        by_parent = defaultdict(list)
        for index in self._gathered([*filter(self._has_content, outermost)]) or outermost[:1]:
            by_parent[nodes[index].parent].append(index)
        parts = [
            part
            for parent, members in by_parent.items()
            for part in self._parts(parent, members, [*filter(self._has_content, self._trails.children(parent))])
        ]
        if len(parts) > MOST_PARTS or any(len(part.trail) > MOST_STEPS for part in parts):
            raise InputError(_("This block is too scattered over the page to be found again. Choose another."))
        return Mark(block.label, self.excerpt(inside), tuple(parts))

    def excerpt(self, indices: Iterable[int]) -> str:
        text = " ".join(filter(None, (self.layout.nodes[index].text for index in sorted(indices))))
        return text if len(text) <= LONGEST_EXCERPT else text[: LONGEST_EXCERPT - 1] + "…"

    def nodes_of(self, mark: Mark) -> set[int]:
        """Empty where the page has no such block."""
        if not mark.parts:
            labels = labels_named(mark.label or "", {block.label for block in self.blocks if block.label})
            named = [block for block in self.blocks if block.label in labels]
            return {index for held in nodes_inside_each(self.layout, named, self.blocks) for index in held.tolist()}
        roots = (root for part in mark.parts for root in self._roots_of(part))
        return {index for root in roots for index in range(root, self._trails.ends[root])}

    def block_around(self, indices: Iterable[int], label: str | None) -> Block:
        edges = self.layout.edges[sorted(indices)]
        left, top = edges[:, :2].min(axis=0).clip(0).tolist()
        right, bottom = edges[:, 2:].max(axis=0).clip((left, top)).tolist()
        return Block.from_edges(left, top, right, bottom, label)

    def _gathered(self, roots: list[int]) -> list[int]:
        """Elements whose boxes do not hold their content, as with floats, stand for it where it is all there."""
        nodes, found = self.layout.nodes, set(roots)
        if len({nodes[index].parent for index in roots}) < 2:
            return roots
        top = roots[0]
        while top != TOP and self._trails.ends[top] <= roots[-1]:
            top = nodes[top].parent
        for index in reversed(range(top + 1, roots[-1])):
            children = [*filter(self._has_content, self._trails.children(index))]
            if children and found.issuperset(children):
                found.difference_update(children)
                found.add(index)
        return sorted(found)

    def _has_content(self, index: int) -> bool:
        return any(id(node) in self._content for node in self.layout.nodes[index : self._trails.ends[index]])

    @cached_property
    def _content(self) -> set[int]:
        return {id(piece.node) for piece in pieces_by_block(self.layout, [])[0]}

    def _parts(self, parent: int, members: list[int], siblings: list[int]) -> list[Part]:
        trails = self._trails
        if len(members) == 1 and not self.layout.nodes[members[0]].is_text:
            return [Part(trails.trail_to(members[0]))]
        if members == siblings and parent != TOP:
            return [Part(trails.trail_to(parent))]
        start = siblings.index(members[0]) if members[0] in siblings else 0
        end = start + len(members)
        if siblings[start:end] != members or parent == TOP:
            return [Part(trails.trail_to(member)) for member in members[: MOST_PARTS + 1]]
        before = trails.step_to(siblings[start - 1]) if start else None
        after = trails.step_to(siblings[end]) if siblings[end:] else None
        run = Run(trails.step_to(members[0]), trails.step_to(members[-1]), before, after)
        return [Part(trails.trail_to(parent), run)]

    def _roots_of(self, part: Part) -> list[int]:
        if (element := self._trails.follow(part.trail)) is None:
            return []
        if (run := part.run) is None:
            return [element]
        children = self._trails.children(element)

        def place(step: Step | None) -> int | None:
            found = self._trails.follow((step,), element) if step else None
            return None if found is None else children.index(found)

        first, last = place(run.first), place(run.last)
        before, after = place(run.before) if run.before else -1, place(run.after) if run.after else len(children)
        ends = [at for at in (first, last) if at is not None]
        # An end that has moved past a neighbour is taken alone, or the run would swallow all that lies on its way.
        if first is not None and last is not None:
            passed = [at for at in (before, after) if first > last or (at is not None and first < at < last)]
            first, last = None if before in passed else first, None if after in passed else last
        start, end = self._edge(children, run.first, first, before, -1), self._edge(children, run.last, last, after, 1)
        between = () if start is None or end is None else range(start, end + 1)
        return [children[at] for at in sorted({*ends, *between})]

    def _edge(self, children: list[int], step: Step, own: int | None, fence: int | None, outwards: int) -> int | None:
        """Where a run ends on one side. It takes in new siblings of its own kind, as a list does new items."""
        if fence is None:
            return own
        if own is None:
            return fence - outwards
        while (fence - own) * outwards > 1 and self._trails.looks_like(children[own + outwards], step):
            own += outwards
        return own
