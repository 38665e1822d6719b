import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pageseg.errors import InputError
from pageseg.mining.acquisition import read_ontology
from tests.support.data import ROOT

START = "pieces:\n  size:\n    type: number\n"
LINES = (ROOT / "examples/ontologies/camera.yaml").read_text().splitlines()


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ("    cardinality: 3..1", "line 4: .*not a cardinality"),
        ("    patern: x", 'line 4: .*Did you mean "pattern"'),
        ("    pattern: '(a'", "line 4: .*not a regular expression"),
        ("    minimum: 9\n    maximum: 1", "line 4: the minimum is above"),
        ("    meaning: color.n.01", "line 4: .*type meaning"),
        ("    require: [is_lnk]", 'line 4: .*Did you mean "is_link"'),
        ("  size:\n    type: string", "line 4: .*given twice"),
        ("\tcues: [a]", "line 4: .*indent with spaces"),
        ("  tint:\n    type: meaning", 'line 5: .*lacks its "meaning"'),
        ("relations:\n  - {from: size, relation: below, to: name}", 'line 5: there is no piece "name"'),
        ("documents:\n  one:\n    steps: [{do: follow_link, to: two}]", 'line 6: there is no document "two"'),
    ],
)
def test_a_mistake_is_reported_with_its_line(rest, message):
    with pytest.raises(InputError, match=f"^own.yaml, {message}"):
        read_ontology(START + rest, "own.yaml")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_people_save_it(encoding):
    text = "Pieces:\r\n  size:\r\n    Type: Number\r\n    weak-cues: no\r\n    cardinality: 1..N\r\n"
    piece = read_ontology(text.encode(encoding)).pieces["size"]
    assert (piece.type, piece.weak_cues, piece.least, piece.most) == ("number", ("no",), 1, None)


def test_unrelated_pieces_are_solved_apart():
    pieces = "pieces: {a: {type: string}, b: {type: string}, c: {type: string}}\n"
    ontology = read_ontology(pieces + "relations: [{from: a, relation: below, to: c}]")
    assert [[piece.name for piece in part] for part in ontology.independent_parts()] == [["c", "a"], ["b"]]


@given(st.integers(0, len(LINES) - 1), st.integers(0, 30), st.text("[]{}:-*&!'\"#, a1\n", max_size=4))
def test_a_damaged_file_is_read_or_refused_with_a_message(number, column, typed):
    lines = [*LINES[:number], LINES[number][:column] + typed, *LINES[number + 1 :]]
    with contextlib.suppress(InputError):
        assert read_ontology("\n".join(lines)).pieces


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("property: shema:name", 'no prefix "shema".*schema, rdf'),
        ("default: {choice: A, given: b}", 'is for a piece with "choices"'),
        ("choices: {A: [x]}, default: {choice: C, given: b}", 'no choice "C"'),
        ("choices: {A: [x]}, default: {choice: A, given: a}", 'no other piece "a"'),
    ],
)
def test_a_name_that_refers_to_nothing_is_a_mistake(keys, message):
    with pytest.raises(InputError, match=f"line 3: .*{message}"):
        read_ontology(f"pieces:\n  b: {{type: price}}\n  a: {{type: string, {keys}}}")


@pytest.mark.parametrize(
    ("written", "iri"),
    [("dcterms:title", "http://purl.org/dc/terms/title"), ("urn:x:a", "urn:x:a"), ("https://a.example/b", None)],
)
def test_a_property_has_a_known_prefix_or_is_a_full_iri(written, iri):
    ontology = read_ontology(f"pieces: {{a: {{type: string, property: '{written}'}}}}")
    assert ontology.pieces["a"].property == (iri or written)
