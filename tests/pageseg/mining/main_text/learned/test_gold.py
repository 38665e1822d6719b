from hypothesis import given
from hypothesis import strategies as st

from pageseg.mining.main_text.learned.gold import shares_in
from pageseg.mining.outline import outline_of_html
from tests.support.generated_sites import prose


def shares(paragraphs, text):
    return shares_in(outline_of_html("".join(f"<p>{each}" for each in paragraphs)), text).tolist()


@given(st.lists(st.tuples(st.integers(1, 30), st.booleans()), min_size=1, max_size=12))
def test_a_text_finds_the_paragraphs_that_it_was_made_of(plan):
    paragraphs = [prose(number, words) for number, (words, _) in enumerate(plan)]
    text = "\n".join(each for each, (_, is_content) in zip(paragraphs, plan, strict=True) if is_content)
    assert shares(paragraphs, text) == [is_content for _, is_content in plan]


def test_a_heading_wins_over_the_menu_and_a_copy_counts_once():
    paragraphs = ["Prices", "Contact", "Prices", prose(1), prose(1)]
    assert shares(paragraphs, f"Prices\n{prose(1)}") == [0, 0, 1, 1, 0]
