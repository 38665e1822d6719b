import re

import pytest

from pageseg.mining.acquisition.yaml_entry import Entry, OntologyError
from tests.support.data import ROOT

ONTOLOGY = """name: car
domain: {class: "schema:Car", keys: [[model]]}
pieces:
  model:
    pattern: '^.{3,30}$'
    cues: [model, "no", 'type: name']
    description: "What it's called"
  seats:
    pattern: '\\d+'
    property: "schema:seats"
"""
CLOSING_QUOTES = [found.end() - 1 for found in re.finditer(r"""(["']).*?\1""", ONTOLOGY)]


def mistake_in(text):
    with pytest.raises(OntologyError) as caught:
        Entry.parse(text, "car.yaml")
    return caught.value


@pytest.mark.parametrize("at", CLOSING_QUOTES)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_an_unclosed_quote_is_reported_where_it_opens(at, line_end):
    line = ONTOLOGY.count("\n", 0, at) + 1
    error = mistake_in((ONTOLOGY[:at] + ONTOLOGY[at + 1 :]).replace("\n", line_end).encode())
    assert error.line == line
    assert str(error).startswith(f"car.yaml, line {line}: a quote opens here")


@pytest.mark.parametrize("name", ["book.yaml", "camera.yaml"])
def test_each_pattern_of_an_example_without_its_closing_quote(name):
    text = (ROOT / "examples" / "ontologies" / name).read_text()
    patterns = list(re.finditer(r"pattern: '.*(')$", text, re.MULTILINE))
    assert patterns
    for found in patterns:
        assert mistake_in(text[: found.start(1)] + text[found.end(1) :]).line == text.count("\n", 0, found.start()) + 1


def test_an_unclosed_bracket_is_reported_where_it_opens():
    error = mistake_in(ONTOLOGY.replace("name']", "name'"))
    assert (error.line, "a bracket opens here" in str(error)) == (6, True)


def test_a_closed_quote_of_two_lines_is_not_blamed_for_a_later_mistake():
    error = mistake_in("name: 'a\n  car'\npieces:\n\tmodel: {}\n")
    assert (error.line, "indent with spaces" in str(error)) == (4, True)


def test_a_wrong_escape_is_no_unclosed_quote():
    assert "single quotes" in str(mistake_in('pattern: "\\d+"\n'))
