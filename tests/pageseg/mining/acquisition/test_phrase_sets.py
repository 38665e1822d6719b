import pytest
from hypothesis import given
from hypothesis import strategies as st

from pageseg.mining.acquisition.phrase_sets import Finder, Phrases, folded, stems


@given(st.text())
def test_folding_keeps_each_place(text):
    assert len(folded(text)) == len(text)


@pytest.mark.parametrize(
    ("phrase", "text", "found"),
    [
        ("référence", "REFERENCE", "REFERENCE"),
        ("κωδικός", "Ο ΚΩΔΙΚΟΣ: 1", "ΚΩΔΙΚΟΣ"),
        ("fiyatı", "ÜRÜN FİYATI", "FİYATI"),
        ("상품번호", "상품번호 1", "상품번호"),
        ("*preis", "Unser Aktionspreis", "Aktionspreis"),
        ("достав*", "Цена доставки", "доставки"),
        ("preis", "Aktionspreis", None),
    ],
)
def test_a_phrase_is_found_in_any_case_and_script(phrase, text, found):
    phrases = Phrases([phrase])
    match = Finder(phrases.words).search(text)
    assert (match and text[slice(*match.span())]) == found
    assert phrases.occur_in(stems(text)) == bool(found)


def test_the_longest_phrase_wins():
    finder = Finder(Phrases(["item", "item no", "item number"]).words)
    assert [match[0] for match in finder.finditer("Items, item number, item note")] == ["items", "item number", "item"]
