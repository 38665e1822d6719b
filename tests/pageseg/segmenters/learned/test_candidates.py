from hypothesis import given

from pageseg.segmenters.learned.candidates import find_candidates
from tests.support.drawn_pages import WIDTH, Drawing, any_layouts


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
