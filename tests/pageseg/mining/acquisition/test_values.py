import pytest
from hypothesis import given
from hypothesis import strategies as st

from pageseg.mining.acquisition.values import FORMATS, parse_number


@given(st.integers(1, 10**9), st.sampled_from([",.", ".,", " ,", "'."]), st.sampled_from(["${}", "{} €", "USD {}"]))
def test_a_price_is_read_in_any_spelling(cents, separators, form):
    written = f"{cents / 100:,.2f}".translate(str.maketrans(",.", separators))
    assert parse_number(form.format(written)) == cents / 100


@given(st.dates().filter(lambda day: day.year > 999), st.sampled_from(["%B %d, %Y", "%d %b %Y", "%Y/%m/%d"]))
def test_a_date_is_read_in_any_clear_spelling(day, form):
    assert FORMATS["date"](day.strftime(form)) == day.isoformat()


@pytest.mark.parametrize(
    ("name", "written", "normalised"),
    [
        ("date", "01/02/2010", "2010"),
        ("date", "25/02/2010", "2010-02-25"),
        ("date", "February 30, 2010", None),
        ("isbn", "0-306-40615-2", "9780306406157"),
        ("isbn", "978-0-306-40615-8", None),
        ("person", "Marsh, Ada", "Ada Marsh"),
        ("person", "Ada Marsh, Jr.", "Ada Marsh, Jr."),
        ("organisation", "Tor House, Inc.", "Tor House"),
    ],
)
def test_formats(name, written, normalised):
    assert FORMATS[name](written) == normalised
