from dataclasses import replace
from types import SimpleNamespace

import numpy as np
from hypothesis import given

from pageseg.segmenters.learned import shipped_model
from pageseg.segmenters.learned.candidates import find_candidates
from tests.support.drawn_pages import WIDTH, Drawing, any_layouts
from tests.support.generated_sites import laid_out, prose


@given(any_layouts())
def test_every_node_has_one_place_in_the_tree(layout):
    candidates = find_candidates(layout)
    assert sorted(item.xpath for item in candidates.items[1:]) == sorted(node.xpath for node in layout.nodes)
    for tree in (candidates.node_tree, candidates.tree):
        assert all(parent < index < tree.ends[parent] for index, parent in enumerate(tree.parents))


def test_floats_leave_the_element_that_collapsed_around_them():
    page = Drawing(800)
    collapsed = page.add(0, "DIV", (0, 0, WIDTH, 12))
    for left in (0, 500):
        page.line(collapsed, "P", (left, 0, 500, 700), "a column")
    candidates = find_candidates(page.layout())
    assert candidates.tree.parents.tolist() == [-1, 0, 0, 0]


def test_a_body_that_is_one_window_tall_does_not_take_the_first_paragraphs():
    page = Drawing(3000)
    page.nodes[0] = replace(page.nodes[0], height=700)
    column = page.add(0, "DIV", (100, 0, 800, 3000))
    for top in range(0, 3000, 500):
        page.line(column, "P", (100, top, 800, 400), "a paragraph")
    candidates = find_candidates(page.layout())
    holders = [
        candidates.tree.parents[index] for index, node in enumerate(candidates.nodes) if candidates.tags[node] == "P"
    ]
    assert [candidates.tags[candidates.nodes[holder]] for holder in holders] == ["DIV"] * 6


def test_prose_is_no_navigation_whatever_the_learners_say():
    layout = laid_out("Rain at last", [prose(n, 40) for n in range(10)]).layout
    navigation = SimpleNamespace(probabilities=lambda views: np.tile([0.9, 0.1], (len(views.boxes), 1)))
    blocks = replace(shipped_model(), labels=("nav", "article"), labeller=navigation, landmarks=None)(layout, 3)
    assert {block.label for block in blocks if block.bottom <= 200} == {"nav"}
    assert {block.label for block in blocks if 200 <= block.y < 1800 and block.height >= 100} == {"article"}
