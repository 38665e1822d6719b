from collections import Counter, defaultdict

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.metrics import bcubed, grid_regions
from tests.support.shapes import SIDE, golden_cases, layout_of, layouts, segmentations, triangles

EDGES = np.random.RandomState(1).rand(SIDE, SIDE) < 0.4


def naive_precision(atoms):
    """The definition, over (candidate's segments, truth's segments) → weight."""
    total = weight = 0
    for (ours, theirs), own in atoms.items():
        if ours and own:
            partners = [(len(ours & c), len(theirs & t), w) for (c, t), w in atoms.items() if ours & c]
            total += own * sum(w * min(c, t) / c for c, t, w in partners) / sum(w for _, _, w in partners)
            weight += own
    return total / weight if weight else 0


def naive_atoms(candidate, truth, layout):
    shapes = [[block.to_shape() for block in blocks if block.to_shape().area] for blocks in (candidate, truth)]

    def signature(geometry):
        return tuple(frozenset(n for n, shape in enumerate(side) if shape.covers(geometry)) for side in shapes)

    faces = defaultdict(list)
    borders = shapely.union_all([shape.boundary for side in shapes for shape in side])
    for face in shapely.get_parts(shapely.polygonize(shapely.get_parts(borders))):
        if face.area > 1e-9:
            faces[signature(face.point_on_surface())].append(face)
    regions = {key: shapely.union_all(parts) for key, parts in faces.items()}
    centres = shapely.points(np.argwhere(EDGES)[:, ::-1] + 0.5)
    nodes, chars = Counter(), Counter()
    for node in layout.nodes:
        if node.area:
            key = signature(shapely.box(node.x, node.y, node.right, node.bottom))
            nodes[key] += 1
            chars[key] += node.characters
    return {
        "pixels": {key: region.area for key, region in regions.items()},
        "edges-fine": {key: (region.distance(centres) <= 1).sum() for key, region in regions.items()},
        "nodes": nodes,
        "chars": chars,
    }


def check_against_the_definition(candidate, truth, layout):
    scores = bcubed(candidate, truth, layout, {"edges-fine": EDGES})
    for name, atoms in naive_atoms(candidate, truth, layout).items():
        exchanged = {key[::-1]: weight for key, weight in atoms.items()}
        assert scores[name].precision == pytest.approx(naive_precision(atoms)), name
        assert scores[name].recall == pytest.approx(naive_precision(exchanged)), name


@given(segmentations(), segmentations(), layouts())
def test_whole_pixel_shapes_follow_the_definition(candidate, truth, layout):
    check_against_the_definition(candidate, truth, layout)


@given(segmentations(0.25), segmentations(0.25), layouts())
def test_fractional_shapes_follow_the_definition(candidate, truth, layout):
    check_against_the_definition(candidate, truth, layout)


@given(st.lists(triangles(), min_size=1, max_size=3), segmentations(), layouts())
def test_slanted_shapes_follow_the_definition(candidate, truth, layout):
    check_against_the_definition(candidate, truth, layout)


@given(segmentations(), segmentations(), layouts())
def test_working_in_small_bands_changes_nothing(candidate, truth, layout):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(grid_regions, "_CELLS_AT_ONCE", 20)
        check_against_the_definition(candidate, truth, layout)


def test_every_golden_pair_matches(shared_data):
    for files, pairs in golden_cases(shared_data, "pairs"):
        layout, edges = files.layout(), files.edge_images()
        for pair in pairs:
            scores = bcubed(files.blocks(pair.pop("candidate")), files.blocks(pair.pop("truth")), layout, edges)
            assert scores.keys() == pair.keys()
            for name, figures in pair.items():
                expected = {figure: value or 0 for figure, value in figures.items()}
                assert scores[name].to_json() == pytest.approx(expected, abs=1e-9), (files.path, name)


def test_a_page_without_text_is_not_measurable_in_chars():
    scores = bcubed([Block(0, 0, 5, 5)], [Block(0, 0, 5, 5)], layout_of((1, 1, 2, 2, 0)))
    assert [(score.f1, score.measurable) for score in scores.values()] == [(1, True), (1, True), (0, False)]


def test_a_bow_tie_is_repaired():
    bow_tie = Block.from_polygons([[[(0, 0), (4, 4), (4, 0), (0, 4)]]])
    score = bcubed([bow_tie], [Block(0, 0, 4, 4)])["pixels"]
    assert (score.precision, score.recall) == pytest.approx((1, 0.25))


def test_borders_that_differ_by_rounding_alone_are_one_border():
    edges = {"edges-fine": np.ones((4, 4), dtype=bool)}
    candidate, truth = [Block(0.1, 0, 0.2, 4), Block(0.3, 0, 3, 4)], [Block(0.1, 0, 0.3 - 0.1, 4), Block(0.3, 0, 3, 4)]
    assert bcubed(candidate, truth, edges=edges)["edges-fine"].f1 == 1


def test_blocks_that_cut_the_page_into_a_million_pieces_are_refused():
    rows, columns = [Block(0, n, 1000, 1) for n in range(1000)], [Block(n, 0, 1, 1000) for n in range(1000)]
    with pytest.raises(InputError, match="too many pieces"):
        bcubed(rows, columns)
