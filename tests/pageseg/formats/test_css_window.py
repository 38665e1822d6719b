import pytest
import tinycss2
from hypothesis import given
from hypothesis import strategies as st

from pageseg.formats.css_window import Window

WINDOW = Window(1366, 768)
QUERIES = [
    *("(min-width: 1366px)", "(max-width: 1365.98px)", "(MAX-WIDTH:85.375em)", "(min-width:0)", "(width)"),
    *("(width >= 1366px)", "(width > 1366px)", "(600px < width <= 90rem)", "(2000px < width)", "(height = 768px)"),
    *("(min-aspect-ratio: 16/9)", "(max-aspect-ratio: 1)", "(orientation: landscape)", "(min-device-width: 1300px)"),
    *("(max-width: calc(1200px + 2 * 6em))", "(max-width: calc(1367px - 2px))", "(min-resolution: 144dpi)"),
    *("(-webkit-min-device-pixel-ratio: 1)", "(min-device-pixel-ratio: 1)", "(prefers-color-scheme: dark)"),
    *("screen and (min-width: 900px) and (max-height: 700px), print", "not screen and (max-width: 500px)"),
    *("((min-width: 2000px) or (not (max-height: 100px)))", "(min-width: 900)", "(min-width: 0\\0)", "(unknown: 1)"),
    *("(prefers-reduced-motion)", "(prefers-reduced-motion: no-preference)", "(max-width: 5/0)", "()"),
]
WORDS = ["(", ")", "width", "min-width", ":", "<", "=", "/", "0", "9px", "calc(", "-", "light", "dark", "@media", "3vh"]


def answered(query):
    return tinycss2.serialize(WINDOW.answer_query(tinycss2.parse_component_value_list(query)))


@pytest.mark.browser
def test_in_another_window_a_query_gets_the_answer_that_chromium_gave_in_the_first(tab):
    ask = "queries => queries.map(query => matchMedia(query).matches)"
    expected = dict(zip(QUERIES, tab.evaluate(ask, QUERIES), strict=True))
    tab.set_viewport_size({"width": 400, "height": 900})
    tab.emulate_media(color_scheme="dark", reduced_motion="reduce")
    assert dict(zip(QUERIES, tab.evaluate(ask, list(map(answered, QUERIES))), strict=True)) == expected


@given(st.lists(st.sampled_from(WORDS), max_size=12))
def test_answering_twice_changes_nothing_more(words):
    once = answered(" ".join(words))
    assert answered(once) == once
    values = WINDOW.answer_values(tinycss2.parse_component_value_list(" ".join(words)))
    assert tinycss2.serialize(WINDOW.answer_values(values)) == tinycss2.serialize(values)
