import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from pageseg.mining.main_text.learned.units import Units
from pageseg.mining.outline import outline_of_html

MARKUP = st.recursive(
    st.sampled_from(["a", "b c", ""]),
    lambda inner: st.builds(
        lambda tag, parts: f"<{tag}>{''.join(parts)}</{tag}>",
        st.sampled_from(["div", "p", "ul", "li", "table", "tr", "td", "th", "pre", "h2"]),
        st.lists(inner, max_size=4),
    ),
    max_leaves=25,
)


def units_of(html):
    outline = outline_of_html(html)
    units = Units(outline)
    texts = np.array([chunk.text for chunk in outline.chunks])
    return [" ".join(texts[units.of_chunk == unit]) for unit in range(units.count)]


def test_a_table_and_a_list_are_one_unit_each():
    html = "<p>a<table><tr><th>b<th>c<tr><td><a href=/>d</a><td>e</table><ul><li>f<ul><li>g</ul><li>h</ul><p>i"
    assert units_of(html) == ["a", "b c d e", "f g h", "i"]


def test_a_list_of_posts_is_not():
    assert units_of("<ol><li><p>a<p>b<p>c<li><p>d<p>e<p>f</ol>") == list("abcdef")


@given(MARKUP)
def test_sums_and_maxima_follow_the_tree(html):
    outline = outline_of_html(f"first{html}")
    units, values = Units(outline), np.random.default_rng(0).random(len(outline.regions))
    for index, region in enumerate(outline.regions):
        if region.first < region.end:
            assert units.sum_below(np.ones(units.count))[index] == len(set(units.of_chunk[region.first : region.end]))
        above = [index]
        while above[-1]:
            above.append(outline.regions[above[-1]].parent)
        assert units.max_above(values)[index] == values[above].max()
