import pytest
from hypothesis import given
from hypothesis import strategies as st

from pageseg.mining.acquisition import Acquirer, Document, read_ontology
from pageseg.mining.acquisition.values import FORMATS
from pageseg.mining.values import MACHINE


def acquired(piece, html):
    (result,) = Acquirer(read_ontology(f"pieces: {{it: {piece}}}")).acquire([Document(html)])
    return result


@given(
    st.integers(1, 10**9),
    st.sampled_from([",.", ".,", " ,", "'."]),
    st.sampled_from(["${}", "{} €", "USD {}"]),
    st.sampled_from(["number", "price"]),
)
def test_a_price_is_read_in_any_spelling(cents, separators, form, kind):
    written = f"{cents / 100:,.2f}".translate(str.maketrans(",.", separators))
    result = acquired(f"{{type: {kind}, cues: [price]}}", f"<p>Price: {form.format(written)}")
    assert result.normalised == {"it": [cents / 100]}


@given(st.dates().filter(lambda day: 1499 < day.year < 2100), st.sampled_from(["%B %d, %Y", "%d %b %Y", "%Y/%m/%d"]))
def test_a_date_is_read_in_any_clear_spelling(day, form):
    result = acquired("{type: string, format: date, cues: [out]}", f"<p>Out: {day.strftime(form)} (reprint)")
    assert (result.data, result.normalised) == ({"it": day.strftime(form)}, {"it": [day.isoformat()]})


@pytest.mark.parametrize(("lang", "weight"), [("de", 1299), ("en", 1.299)])
def test_a_number_is_read_as_its_page_writes_it(lang, weight):
    result = acquired("{type: number, cues: [weight]}", f"<html lang={lang}><p>Weight: 1.299 kg")
    assert result.normalised == {"it": [weight]}


def test_an_ambiguous_number_gives_no_value_and_no_weaker_rival_takes_its_place():
    result = acquired("{type: number, cues: [weight], weak_cues: [box]}", "<p>Weight: 1.299<p>Box: 12")
    assert result.data == {}
    (note,) = result.evidence["it"]["notes"]
    assert "1.299 or 1299" in note
    assert result.notes == [f"it: {note}"]
    assert [each["normalised"] for each in result.evidence["it"]["runners_up"]] == [None, 12]


def test_the_page_s_data_settles_an_ambiguous_number():
    html = '<meta property="item:weight" content="1299"><p>Weight: 1.299'
    result = acquired("{type: number, cues: [weight]}", html)
    assert (result.data, result.normalised, result.notes) == ({"it": "1.299"}, {"it": [1299]}, [])


def test_a_date_of_unknown_order_gives_only_its_year_and_says_why():
    result = acquired("{type: string, format: date, cues: [out]}", "<p>Out: 01/02/2010")
    assert result.normalised == {"it": ["2010"]}
    assert "which number is the day" in result.notes[0]


@pytest.mark.parametrize(
    ("name", "written", "normalised"),
    [
        ("date", "25/02/2010", "2010-02-25"),
        ("date", "February 30, 2010", None),
        ("currency", "zł", "PLN"),
        ("isbn", "0-306-40615-2", "9780306406157"),
        ("isbn", "978-0-306-40615-8", None),
        ("person", "Marsh, Ada", "Ada Marsh"),
        ("person", "Ada Marsh, Jr.", "Ada Marsh, Jr."),
        ("organisation", "Tor House, Inc.", "Tor House"),
    ],
)
def test_formats(name, written, normalised):
    assert FORMATS[name](written, MACHINE) == normalised
