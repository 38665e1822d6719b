"""What looks only at nearby blocks gives the same as comparing everything with everything."""

import random
from dataclasses import replace

import numpy as np
import pytest
import shapely

from pageseg import box_pairs
from pageseg.consensus import linkage, overlap_trim
from pageseg.consensus.fitting import fit_to_dom
from pageseg.consensus.fusion import fusion
from pageseg.consensus.result import VotedBlock
from pageseg.consensus.weighted.poll import median_edges
from pageseg.content import holders, nodes_inside
from pageseg.geometry import Block, coverage, edges_of
from pageseg.layout import TEXT, Layout, Node
from pageseg.metrics import extended_bcubed, grid_regions
from pageseg.metrics.regions import regions_of
from pageseg.metrics.segments import holding_points, segments_of
from pageseg.rules import Rules, check
from tests.support.shapes import layout_of, union

SIDE = 100


@pytest.fixture(params=range(8))
def chance(request, monkeypatch):
    """Small batches let a small page take the paths of a large one."""
    monkeypatch.setattr(box_pairs, "_FEW_PAIRS", 0)
    monkeypatch.setattr(box_pairs, "_PAIRS_AT_ONCE", 500)
    monkeypatch.setattr(grid_regions, "_CELLS_AT_ONCE", 300)
    monkeypatch.setattr(extended_bcubed, "_ROWS_AT_ONCE", 7)
    monkeypatch.setattr(linkage, "_ROWS_AT_ONCE", 7)
    monkeypatch.setattr(linkage, "_GROUPS_OF_A_WIDE_ROW", 3)
    return random.Random(request.param)


def scattered(chance, count=60):
    """Squarish, wide and tall blocks, which overlap and leave the page."""
    unit = chance.choice([1, 0.25])
    sizes = (chance.choice([(15, 15), (15, 15), (80, 3), (3, 80)]) for _ in range(count))
    return [
        Block(*(chance.randint(int(low / unit), int(high / unit)) * unit for low, high in limits), "nav")
        for limits in (((-5, SIDE), (-5, SIDE), (1, width), (1, height)) for width, height in sizes)
    ]


def held_by(blocks, points):
    return np.array([shapely.contains_xy(block.to_shape(), *points.T) for block in blocks], dtype=float).T


def cut_by(*people):
    return regions_of(segments_of(block for blocks in people for block in blocks))


def test_each_overlap_names_the_first_block_that_it_hits(chance):
    blocks, expected = scattered(chance), []
    for index, a in enumerate(blocks):
        depths = [min(min(a.right, b.right) - max(a.x, b.x), min(a.bottom, b.bottom) - max(a.y, b.y)) for b in blocks]
        hit = [other for other in range(index) if depths[other] > 1]
        expected += [f"Block {index + 1} overlaps block {other + 1}" for other in hit[:1]]
    errors = check(blocks, Rules(SIDE, SIDE, 0, allow_off_page=True)).errors
    assert [error.message.split(".")[0] for error in errors] == expected


def test_coverage_is_the_area_of_the_union(chance):
    blocks = scattered(chance)
    expected = union(blocks).intersection(shapely.box(0, 0, SIDE, 90)).area / (SIDE * 90)
    assert coverage(blocks, SIDE, 90) == pytest.approx(expected, abs=1e-12)


def test_trimming_cuts_each_block_by_every_earlier_one(chance):
    blocks, kept = scattered(chance), []
    for block in blocks:
        for earlier in kept:
            block = overlap_trim._largest_part_outside(block, earlier)
        kept += [block] if block.area else []
    trimmed = overlap_trim.trim_overlaps([VotedBlock(block, 1, 1) for block in blocks])
    assert [voted.block for voted in trimmed] == sorted(kept, key=lambda block: (block.y, block.x))


def test_regions_are_the_cells_that_lie_in_the_same_blocks(chance):
    blocks = scattered(chance, 25)
    xs, ys = (np.unique(edges_of(blocks)[:, axis::2]) for axis in (0, 1))
    centres = np.stack(np.meshgrid((xs[1:] + xs[:-1]) / 2, (ys[1:] + ys[:-1]) / 2), axis=-1).reshape(-1, 2)
    expected = {}
    for held, area in zip(held_by(blocks, centres), np.outer(np.diff(ys), np.diff(xs)).ravel(), strict=True):
        if held.any():
            expected[held.tobytes()] = expected.get(held.tobytes(), 0) + area
    regions = cut_by(blocks)
    found = zip((held.tobytes() for held in held_by(blocks, regions.points)), regions.areas, strict=True)
    assert list(found) == list(expected.items())


def test_bcubed_equals_its_definition_over_all_pairs_of_regions(chance):
    people = [scattered(chance, 25) for _ in range(2)]
    regions = cut_by(*people)
    ours, theirs = (held @ held.T for held in (held_by(blocks, regions.points) for blocks in people))

    def precision(own, other):
        covered = own.any(axis=1)
        right = (np.minimum(own, other) / np.maximum(own, 1))[covered] @ regions.areas
        return np.average(right / ((own[covered] > 0) @ regions.areas), weights=regions.areas[covered])

    score = extended_bcubed.bcubed(*people)["pixels"]
    assert (score.precision, score.recall) == pytest.approx((precision(ours, theirs), precision(theirs, ours)))


def test_fusion_measures_distances_as_a_full_table_does(chance):
    people = [scattered(chance, 15) for _ in range(3)]
    regions = cut_by(*people)
    memberships = [holding_points(segments_of(blocks), regions.points) for blocks in people]
    expected = 1 - np.mean([held @ held.T > 0 for held in (held_by(each, regions.points) for each in people)], axis=0)
    everything = np.arange(len(regions.areas))
    assert linkage._distances(everything, memberships) == pytest.approx(expected)

    groups = np.where(everything % 3 == 0, everything // 3 % 10, -1)
    loose = everything[groups < 0]
    shares = (groups[:, None] == np.arange(10)) * regions.areas[:, None]
    to_groups = (expected[loose] @ shares / shares.sum(axis=0)).round(9)
    closest, distance = linkage.closest_groups(loose, groups, regions.areas, memberships)
    assert distance == pytest.approx(to_groups.min(axis=1))
    assert closest.tolist() == to_groups.argmin(axis=1).tolist()


def test_blocks_that_nobody_joins_stay_apart_however_many(monkeypatch):
    monkeypatch.setattr(linkage, "EXACT_REGIONS", 2)
    rows = [Block(0, 10 * row, 50, 8) for row in range(31)]
    assert [voted.block for voted in fusion([rows, rows])] == rows


def test_fitting_finds_every_node_that_is_mostly_inside(chance):
    blocks, nodes = scattered(chance, 30), scattered(chance, 300)
    expected = []
    for shape in (block.to_shape() for block in blocks):
        fitted = union(node for node in nodes if node.to_shape().intersection(shape).area >= 0.75 * node.area)
        expected += [fitted] if fitted.area and not any(map(fitted.equals, expected)) else []
    found = fit_to_dom(blocks, layout_of(*((node.x, node.y, node.width, node.height, 1) for node in nodes)))
    assert len(found) == len(expected) > 0
    assert all(block.to_shape().equals(shape) for block, shape in zip(found, expected, strict=True))


def test_the_holders_of_all_nodes_are_those_that_each_block_alone_gives(chance):
    nodes = []
    for number, box in enumerate(scattered(chance, 80)):
        element = Node(box.x, box.y, box.width, box.height, chance.choice(["P", "A"]), f"/P[{number}]", -1)
        text = replace(element, tag=TEXT, xpath=f"{element.xpath}/text()[1]", parent=len(nodes))
        nodes += [element, replace(text, y=text.y + chance.choice([0, 2, 20]))]
    layout, blocks = Layout(SIDE, SIDE, tuple(nodes)), scattered(chance)
    expected = np.full(len(nodes), -1)
    for number, block in enumerate(blocks):
        expected[nodes_inside(layout, block, blocks)] = number
    assert holders(layout, blocks, range(len(blocks))).tolist() == expected.tolist()


def test_a_weighted_median_is_the_median_of_repeated_values(chance):
    candidates = np.repeat(np.arange(30), [chance.randint(1, 6) for _ in range(30)])
    edges, weights = edges_of(scattered(chance, len(candidates))), np.array([chance.randint(1, 3) for _ in candidates])
    repeated = (edges[candidates == each].repeat(weights[candidates == each], axis=0) for each in range(30))
    expected = [np.quantile(rows, 0.5, axis=0, method="lower").tolist() for rows in repeated]
    assert median_edges(edges, candidates, weights.astype(float)).tolist() == expected
