"""Generated segmentations that disagree the way people's do."""

import dataclasses
import random
from collections.abc import Iterator

from mob.demo.catalogue import CAPTURES, COARSE, DEMO_PAGES, FINE, DemoPage, Plan
from pageseg.formats import folder
from pageseg.formats.records import ALGORITHM, MANUAL, PageRecord, SegmentationRecord
from pageseg.geometry import Block, Rect, edges_of
from pageseg.layout import Layout
from pageseg.segmenters import algorithm_version, segment

ALGORITHMS = ("vips", "bom", "mob")
_CONTRIBUTORS = {FINE: 5, COARSE: 3}
# For each contributor: how often they stray from the plan, and how many pixels their hand is off.
_HABITS = ((0.05, 0), (0.1, 6), (0.15, 0), (0.25, 12), (0.35, 9))
_MISTAKEN_FOR = {
    "aside": "nav",
    "section": "article",
    "article": "section",
    "ad": "aside",
    "form": "aside",
    "media": "article",
    "comments": "section",
}


def demo_records() -> Iterator[PageRecord]:
    """The same on every call."""
    for page in DEMO_PAGES:
        snapshot = folder.read(CAPTURES / page.name)
        assert snapshot.layout is not None
        work = (*_generate(page, snapshot.layout), *_segment(snapshot.layout))
        edges = folder.read_edge_images(CAPTURES / page.name)
        yield PageRecord("", snapshot, work, page.category, edge_images=edges, place=page.name)


def _generate(page: DemoPage, layout: Layout) -> Iterator[SegmentationRecord]:
    for granularity, plan in ((FINE, page.fine), (COARSE, page.coarse)):
        planned = _planned_blocks(plan, layout)
        for number, (straying, unsteadiness) in enumerate(_HABITS[: _CONTRIBUTORS[granularity]], 1):
            chance = random.Random(f"{page.name} {granularity} {number}")
            blocks = _by_hand(_strayed(planned, straying, chance), unsteadiness, layout, chance)
            yield SegmentationRecord(MANUAL, f"generated-{number}", tuple(blocks), granularity)


def _segment(layout: Layout) -> Iterator[SegmentationRecord]:
    for name in ALGORITHMS:
        yield SegmentationRecord(ALGORITHM, name, segment(layout, name, FINE), FINE, algorithm_version(name))


def _planned_blocks(plan: Plan, layout: Layout) -> list[Block]:
    elements = {node.attributes.get("id"): node for node in layout.nodes}
    return [_around([elements[name] for name in ids.split()], label) for ids, label in plan.items()]


def _strayed(planned: list[Block], straying: float, chance: random.Random) -> list[Block]:
    """Some blocks are merged with the one before, some get another label, and some are forgotten."""
    blocks: list[Block] = []
    for index, block in enumerate(planned):
        slip = chance.choice(("merge", "merge", "label", "label", "forget")) if chance.random() < straying else None
        if slip == "merge" and blocks:
            merged = _around([blocks[-1], block], blocks[-1].label)
            if not any(_overlap(merged, other) for other in (*blocks[:-1], *planned[index + 1 :])):
                blocks[-1] = merged
                continue
        if slip == "label":
            block = dataclasses.replace(block, label=_MISTAKEN_FOR.get(block.label or "", block.label))
        if slip != "forget":
            blocks.append(block)
    return blocks


def _by_hand(blocks: list[Block], unsteadiness: int, layout: Layout, chance: random.Random) -> list[Block]:
    """Each block is drawn a little too large, where there is room for that."""
    drawn = list(blocks)
    for index, block in enumerate(blocks):
        left, top, right, bottom = (chance.randint(0, unsteadiness) for _ in range(4))
        loose = Block.from_edges(block.x - left, block.y - top, block.right + right, block.bottom + bottom, block.label)
        is_on_page = min(loose.x, loose.y, layout.width - loose.right, layout.height - loose.bottom) >= 0
        if is_on_page and not any(_overlap(loose, other) for other in (*drawn[:index], *drawn[index + 1 :])):
            drawn[index] = loose
    return drawn


def _around(rects: list[Rect], label: str | None) -> Block:
    edges = edges_of(rects)
    (left, top), (right, bottom) = edges[:, :2].min(axis=0), edges[:, 2:].max(axis=0)
    return Block.from_edges(left, top, right, bottom, label)


def _overlap(a: Block, b: Block) -> bool:
    return min(a.right, b.right) > max(a.x, b.x) and min(a.bottom, b.bottom) > max(a.y, b.y)
