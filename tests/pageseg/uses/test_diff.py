from dataclasses import replace

import pytest
from hypothesis import given

from pageseg.uses.diff import diff
from pageseg.uses.diff_columns import in_columns
from pageseg.uses.regions import page_regions
from tests.support.drawn_pages import any_layouts, demo_page, news_page


def changed(by_people=True, **details):
    (old, _, old_blocks), (new, _, new_blocks) = (
        news_page(stories=[1, 2, 3]),
        news_page(**{"stories": [1, 2, 3]} | details),
    )
    if not by_people:
        old_blocks, new_blocks = page_regions(old), page_regions(new)
    return diff(old, old_blocks, new, new_blocks)


def kinds(result):
    return [(change.kind, change.label) for change in result.changes]


@given(any_layouts())
def test_a_page_does_not_differ_from_itself(layout):
    result = diff(layout, page_regions(layout), layout, [])
    assert (result.importance, result.should_keep()) == (0, False)


@pytest.mark.parametrize("by_people", [True, False])
@pytest.mark.parametrize("details", [{"date": "Tuesday 4 June 2022"}, {"advert": "Cheap tents today"}])
def test_a_changed_date_or_advert_scores_low(details, by_people):
    result = changed(by_people, **details)
    assert 0 < result.importance < 0.2
    assert not result.should_keep()


@pytest.mark.parametrize("by_people", [True, False])
def test_a_new_article_scores_high(by_people):
    result = changed(by_people, stories=[9, 1, 2, 3])
    assert result.importance > 0.8
    assert result.should_keep()


@pytest.mark.parametrize(
    ("details", "expected"),
    [
        ({"stories": [9, 1, 2, 3]}, ("inserted", "article")),
        ({"stories": [1, 2]}, ("deleted", "article")),
        ({"stories": [2, 3, 1]}, ("moved", "article")),
        ({"date": "Tuesday"}, ("updated", "header")),
    ],
)
def test_each_kind_of_change_is_told_and_nothing_else(details, expected):
    assert kinds(changed(**details)) == [expected]


def test_a_new_lead_story_is_worth_keeping_and_is_shown_beside_the_old():
    old, new = demo_page("ledger-front-1").layout, demo_page("ledger-front-2").layout
    result = diff(old, page_regions(old), new, page_regions(new))
    text = in_columns(result, 0.3, 200)
    assert "Keep the new version." in text
    assert any("06:42" in line.partition("|")[0] and "07:31" in line for line in text.splitlines())


@pytest.mark.parametrize(("holder", "is_kept"), [("section", True), ("ad", False), ("footer", False)])
def test_a_new_item_is_told_once_and_weighed_by_where_it_is(holder, is_kept):
    def version(stories):
        layout, coarse, fine = news_page(stories=stories)
        items = [replace(block, label="item") for block in fine if block.label == "article"]
        return layout, [replace(coarse[1], label=holder), *items]

    result = diff(*version([1, 2, 3]), *version([9, 1, 2, 3]))
    assert kinds(result) == [("inserted", "ad" if holder == "ad" else "item")]
    assert (result.importance > 0.8) == is_kept
