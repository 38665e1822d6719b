"""FiVaTech's four steps, on the example of the authors' slides."""

from hypothesis import given
from hypothesis import strategies as st

from pageseg.mining.wrappers import learn_wrapper, schema_tree
from pageseg.mining.wrappers.alignment import align, spans
from pageseg.mining.wrappers.optionals import occurrence_vectors
from pageseg.mining.wrappers.repeats import Slot, fold_repeats, slots_of
from pageseg.mining.wrappers.similarity import Profile
from pageseg.mining.wrappers.tree import read_tree

COLUMNS = ["abcdbcbcde", "abcde", "abcbcde"]


def written(items):
    return " ".join(item.symbol if isinstance(item, Slot) else f"{{{written(item.items)}}}" for item in items)


def test_tree_matching_does_not_punish_the_number_of_repeats():
    two, twenty, other = (
        read_tree(f"<ul>{item * count}</ul>").features()
        for item, count in (("<li><b>x</b>y", 2), ("<li><b>x</b>y", 20), ("<li class=n><h3>7</h3>", 2))
    )
    assert Profile.of([two]).match(twenty) == 1
    assert Profile.of([two]).match(other) < 0.6


def test_the_slides_example():
    assert spans(COLUMNS) == {"a": 0, "b": 3, "c": 3, "d": 3, "e": 0}
    alignment = align(COLUMNS)
    assert "".join(alignment.symbols) == "abcdbcdbcde"
    items = fold_repeats(alignment.symbols)
    assert written(items) == "a {b c d} e"
    vectors = occurrence_vectors(items, alignment.rows)
    optional = {slot.symbol: vectors[slot] for slot in slots_of(items) if not all(vectors[slot])}
    assert optional == {"d": (1, 0, 1, 1, 0, 1)}


def test_the_slides_example_as_pages():
    tags = {"a": "h1", "b": "h2", "c": "p", "d": "blockquote", "e": "address"}
    pages = [
        "".join(f"<{tags[each]} class={each * 2}>{each}{page}-{row}</{tags[each]}>" for row, each in enumerate(column))
        for page, column in enumerate(COLUMNS)
    ]
    outline = [line.partition(":")[0] for line in schema_tree(learn_wrapper(pages)).outline()]
    assert outline == ["(tuple)", "  aa", "  bb_list (set)", "    bb", "    cc", "    (optional)", "      dd", "  ee"]


@given(st.lists(st.text("abcde", max_size=12), min_size=1, max_size=5))
def test_every_cell_keeps_its_order_and_its_symbol(columns):
    alignment = align(columns)
    for column, rows in zip(columns, alignment.rows, strict=True):
        assert rows == sorted(set(rows))
        assert "".join(alignment.symbols[row] for row in rows) == column
    slots = slots_of(fold_repeats(alignment.symbols))
    assert sorted((row, slot.symbol) for slot in slots for row in slot.rows) == list(enumerate(alignment.symbols))
