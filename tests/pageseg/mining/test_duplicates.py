from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from pageseg.mining import frequencies
from pageseg.mining.duplicates import find_duplicates, terms_of
from pageseg.mining.outline import outline_of_html
from tests.support.generated_sites import site_page


def originals(*pages):
    return find_duplicates([terms_of(outline_of_html(page)) for page in pages])


def test_a_copy_with_another_time_stamp_is_a_duplicate():
    stamped = [site_page("daily", 0, f"<p>Served at {time}") for time in ("10:15", "23:59")]
    assert originals(stamped[0], site_page("daily", 1), stamped[1]) == [0, 1, 0]


def test_pages_that_share_only_a_long_template_are_not_duplicates():
    assert originals(*(site_page("daily", number) for number in range(30))) == list(range(30))


def test_pages_without_words_are_not_duplicates():
    assert originals("<img>", "<video>") == [0, 1]


def test_chinese_pages_are_told_apart():
    assert originals("<p>网页分割", "<p>信息检索", "<div>网页分割") == [0, 1, 0]


@given(st.lists(st.sets(st.integers(0, 31).map(lambda number: number * (2**32 - 1) // 31)), max_size=12))
def test_frequencies_are_exact_across_batches(sets):
    pages = [np.array(sorted(each), dtype=np.uint32) for each in sets]
    expected = Counter(number for each in sets for number in each)
    counted = [(page.tolist(), counts.tolist()) for page, counts in frequencies.with_frequencies(pages, batch_size=5)]
    assert counted == [(sorted(each), [expected[number] for number in sorted(each)]) for each in sets]
