from dataclasses import replace

import pytest

from pageseg.content import block_content
from pageseg.errors import InputError
from pageseg.segmenters import segment
from pageseg.segmenters.learned import model_file, shipped_model
from pageseg.segmenters.learned.landmark_train import marked_page
from pageseg.segmenters.learned.markup import marked_landmarks
from pageseg.segmenters.learned.model_train import with_landmarks
from tests.support.drawn_pages import WIDTH, Drawing, authored_page, news_page


def test_it_learns_landmarks_from_marked_pages_and_finds_them_unmarked():
    trained = with_landmarks(shipped_model(), [marked_page(authored_page(seed)[0]) for seed in range(10)])
    model = model_file.read(model_file.write(trained))
    layout, landmarks = authored_page(99, is_marked=False)
    assert {landmarks["header"], landmarks["footer"]} <= set(segment(layout, model, 8))
    (menu,) = (block for block in segment(layout, model, 3) if block.label == "nav")
    assert block_content(layout, menu).text == block_content(layout, landmarks["nav"]).text
    assert model.was_trained_on(authored_page(0)[0])


def test_the_learner_does_not_see_the_marks():
    layout = authored_page(0)[0]
    by_roles = {"HEADER": "banner", "FOOTER": "contentinfo", "NAV": "navigation", "ASIDE": "complementary"}
    nodes = (
        replace(node, tag="DIV", attributes={**node.attributes, "role": by_roles[node.tag]})
        if node.tag in by_roles
        else node
        for node in layout.nodes
    )
    one, other = marked_page(layout), marked_page(replace(layout, nodes=tuple(nodes)))
    assert one.is_marked.all()
    assert (one.rows == other.rows).all()
    assert (one.shares == other.shares).all()


def test_the_header_of_an_article_is_not_the_pages():
    page = Drawing(400)
    page.line(0, "HEADER", (0, 0, WIDTH, 100), "site")
    page.line(page.add(0, "ARTICLE", (0, 100, WIDTH, 300)), "HEADER", (0, 100, WIDTH, 100), "story")
    layout = page.layout()
    assert [
        node.text
        for node, marks in zip(layout.nodes, marked_landmarks(layout), strict=True)
        if node.text and marks.any()
    ] == ["site"]


def test_too_few_marked_pages_or_other_labels_are_refused():
    pages = [marked_page(authored_page(seed)[0]) for seed in range(2)]
    assert marked_page(news_page()[0]) is None
    with pytest.raises(InputError, match="needs 5 pages that show a <header> element, and there are 2"):
        with_landmarks(shipped_model(), pages)
    with pytest.raises(InputError, match="Leave --landmarks out"):
        with_landmarks(replace(shipped_model(), labels=("Menu",)), pages)
