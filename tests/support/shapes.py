"""Random blocks and layouts on a small page, and the golden cases of the metrics."""

import json

import shapely
from hypothesis import strategies as st

from pageseg.geometry import Block
from pageseg.layout import TEXT, Layout, Node
from pageseg.metrics.page_files import read_page_files

SIDE = 10


def rectangles(unit=1):
    """They may reach beyond the page."""
    start, size = st.integers(-1, round(SIDE / unit) - 1), st.integers(1, round(7 / unit))
    labels = st.sampled_from([None, "nav", "ad"])
    return st.builds(lambda *box, label: Block(*(n * unit for n in box), label), start, start, size, size, label=labels)


def multipolygons(unit=1):
    def cut(first, second):
        shape = first.to_shape().symmetric_difference(second.to_shape())
        return Block.from_shape(shape, first.label)

    return st.builds(cut, rectangles(unit), rectangles(unit))


def triangles():
    point = st.tuples(st.integers(0, SIDE), st.integers(0, SIDE))
    return st.lists(point, min_size=3, max_size=3).map(lambda ring: Block.from_polygons([[ring]]))


def segmentations(unit=1):
    return st.lists(rectangles(unit) | multipolygons(unit), max_size=4)


@st.composite
def trees(draw, side=200):
    """Nested blocks in any order, each paired with its parent or None. They share edges with their parents."""
    pairs, waiting = [], [(Block(0, 0, side, side), None, 0)]
    while waiting:
        room, parent, level = waiting.pop()
        count = draw(st.integers(2 if parent is None else 0, 3)) if level < 3 else 0
        for place in range(count):
            share = max(count, 2)
            if level % 2:
                box = room.x + place * room.width / share, room.y, room.width / share, room.height
            else:
                box = room.x, room.y + place * room.height / share, room.width, room.height / share
            block = Block(*(round(number * 4) / 4 for number in box), draw(st.sampled_from(["nav", "item"])))
            pairs.append((block, parent))
            waiting.append((block, block, level + 1))
    return draw(st.permutations(pairs))


def layout_of(*boxes, width=SIDE, height=SIDE):
    """Text nodes from x, y, width, height and a number of characters."""
    nodes = (Node(*box[:4], TEXT, f"/text()[{n}]", -1, characters=box[4]) for n, box in enumerate(boxes, 1))
    return Layout(width, height, tuple(nodes))


def layouts():
    place, size = st.integers(0, SIDE - 1), st.integers(0, 3)
    return st.lists(st.tuples(place, place, size, size, st.integers(0, 9)), max_size=12).map(lambda b: layout_of(*b))


def union(blocks):
    return shapely.union_all([block.to_shape() for block in blocks])


def golden_cases(shared_data, part):
    """The files of each case that has this part in its expected.json, and that part."""
    cases = []
    for path in sorted(shared_data.glob("metrics/*/expected.json")):
        if expected := json.loads(path.read_text()).get(part):
            cases.append((read_page_files(path.with_name("segmentations.json")), expected))
    assert cases
    return cases
