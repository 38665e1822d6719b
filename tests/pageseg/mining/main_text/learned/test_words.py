import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from pageseg.mining.main_text.learned.words import SIGNS, Words


def hashes(text, **options):
    return Words([text], **options).hashes.tolist()


def test_case_and_the_values_of_digits_do_not_matter():
    assert hashes("Überweisung, 2024!") == hashes("überweisung 1999") != hashes("überweisung 199")


def test_names_part_at_capitals_and_digits():
    assert hashes("mainNav2 site_footer", are_names=True) == hashes("main nav site footer")


def test_an_ideograph_is_a_word():
    assert Words(["网页分割", "a b"]).counts.tolist() == [4, 2]


def test_signs_are_counted_by_kind():
    assert dict(zip(SIGNS, Words(["Rye, $12?"]).signs[0].tolist(), strict=True)) == dict.fromkeys(SIGNS, 0) | {
        "other": 2, "upper": 1, "lower": 2, "comma": 1, "currency": 1, "digit": 2, "question": 1,
    }  # fmt: skip


@given(st.lists(st.text(st.characters()), min_size=1, max_size=6))
def test_texts_read_together_as_each_does_alone(texts):
    words = Words(texts)
    for place, text in enumerate(texts):
        assert words.hashes[words.owners == place].tolist() == hashes(text)
        assert np.array_equal(words.signs[place], Words([text]).signs[0])
    assert words.distinct().tolist() == sorted(set(words.hashes.tolist()))
