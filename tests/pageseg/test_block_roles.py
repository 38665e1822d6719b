from pageseg.block_roles import outer_labels, roles
from pageseg.geometry import Block
from pageseg.nesting import parents


def chain(*labels):
    """Each in the one before, and listed from the inside."""
    blocks = [Block(0, 0, 100 - 10 * level, 100, label) for level, label in enumerate(labels)][::-1]
    return blocks, parents(blocks)


def test_an_inner_label_counts_unless_the_outer_says_more():
    assert roles(*chain("article", "ad", "item")) == ["ad", "ad", "article"]
    assert roles(*chain("section", "item", None)) == ["item", "item", "section"]
    assert roles(*chain("Sidebar", "card", "media")) == ["media", "Sidebar", "Sidebar"]


def test_a_block_is_part_of_those_around_it_and_an_advert_is_not():
    assert outer_labels(*chain("section", "section", "item", None))[0] == ("item", "section")
    assert outer_labels(*chain("article", "ad", "item")) == [("item", "ad"), ("ad",), ("article",)]
