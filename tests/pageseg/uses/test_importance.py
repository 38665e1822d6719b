import pytest

from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.uses.importance import rank_blocks
from tests.support.drawn_pages import news_page


def test_the_first_article_leads_and_the_advert_comes_last():
    layout, _, fine = news_page()
    ranked = rank_blocks(layout, fine)
    assert ranked[0].block == next(block for block in fine if block.label == "article")
    assert ranked[-1].block.label == "ad"
    for share in ("importance", "word_share", "link_share"):
        assert sum(getattr(entry, share) for entry in ranked) == pytest.approx(1)
    assert {entry.link_density for entry in ranked if entry.block.label == "nav"} == {1}


def test_a_blank_page_has_no_words_to_share():
    (entry,) = rank_blocks(Layout(10, 10, ()), [Block(0, 0, 10, 10)])
    assert (entry.importance, entry.word_share, entry.link_share) == (1, 0, 0)


def test_nested_blocks_count_each_word_and_pixel_once():
    layout, coarse, fine = news_page()
    flat = {entry.block: entry for entry in rank_blocks(layout, fine)}
    ranked = rank_blocks(layout, list(dict.fromkeys([*coarse, *fine])))
    assert sum(entry.importance for entry in ranked) == pytest.approx(1)
    for entry in ranked:
        expected = flat.get(entry.block)
        assert entry.words == (expected.words if expected else 0)
        assert entry.importance == pytest.approx(expected.importance if expected else 0)
