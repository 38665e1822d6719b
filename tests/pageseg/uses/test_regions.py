from types import SimpleNamespace

import pytest

from pageseg.geometry import Block
from pageseg.segmenters.labelled_tree import LabelledTree, TreeBlock
from pageseg.uses.regions import page_regions
from tests.support.drawn_pages import Drawing

GRID, CARD = Block(0, 0, 1000, 400, "section"), Block(0, 0, 500, 400, "item")
ADVERT, MENU = Block(0, 500, 300, 100, "ad"), Block(500, 0, 500, 400, "nav")


def layout():
    page = Drawing(1000)
    page.line(0, "P", (0, 0, 500, 400), "A long text about a kettle, which boils water in two minutes")
    page.line(0, "DIV", (500, 0, 500, 400), "Soup", **{"class": "menu"})
    page.line(0, "DIV", (0, 500, 300, 100), "Buy", **{"class": "advert"})
    return page.layout()


def test_every_level_counts_but_not_the_page_a_sidebar_around_content_or_the_lines_of_a_card():
    picture = Block(0, 0, 500, 200, "media")
    tree = LabelledTree(
        (
            TreeBlock(Block(0, 0, 1000, 1000, "section"), -1, range(9, 11)),
            TreeBlock(Block(0, 0, 1000, 700, "aside"), 0, range(8, 9)),
            TreeBlock(GRID, 1, range(0)),
            TreeBlock(CARD, 2, range(2, 8)),
            TreeBlock(picture, 3, range(2)),
            TreeBlock(Block(0, 200, 500, 100, "item"), 3, range(2)),
            TreeBlock(Block(0, 300, 500, 100, "article"), 3, range(2)),
        )
    )
    model = SimpleNamespace(has_tree=True, tree=lambda _layout: tree)
    assert page_regions(layout(), model) == (GRID, CARD, picture, ADVERT)


@pytest.mark.parametrize(("label", "end"), [("article", "footer"), ("nav", "header")])
def test_the_half_of_a_page_that_holds_its_header_or_footer_is_no_region(label, end):
    story, footer = Block(0, 0, 1000, 700, label), Block(0, 700, 1000, 100, end)
    tree = LabelledTree(
        (
            TreeBlock(Block(0, 0, 1000, 1000, "article"), -1, range(10, 11)),
            TreeBlock(Block(0, 0, 1000, 800, label), 0, range(9, 10)),
            TreeBlock(story, 1, range(9)),
            TreeBlock(footer, 1, range(9)),
        )
    )
    model = SimpleNamespace(has_tree=True, tree=lambda _layout: tree)
    assert page_regions(layout(), model) == (story, footer, ADVERT)


def test_a_model_with_no_tree_gives_its_cuts_and_what_the_markup_names():
    model = SimpleNamespace(has_tree=False, at_granularities=lambda _layout, _levels: [[GRID], [CARD]])
    assert set(page_regions(layout(), model)) == {GRID, CARD, MENU, ADVERT}
