import pytest

from pageseg.errors import InputError
from pageseg.mining.acquisition import Acquirer, Document, operator, read_ontology
from pageseg.mining.acquisition.lazy_browser import Renderer
from tests.support.data import ROOT

NAME_AND_PRICE = """
pieces:
  name: {type: string, pattern: Lantern}
  price: {type: number, pattern: '\\$\\d+'}
relations: [{from: price, relation: %s, to: name}]
"""


def acquire(ontology, html, **options):
    return next(Acquirer(read_ontology(ontology), **options).acquire([Document(html)]))


def values(piece, html, **options):
    return acquire(f"pieces:\n  it: {{cardinality: many, {piece}}}", html, **options).data.get("it")


@pytest.mark.parametrize(
    ("piece", "expected"),
    [
        ("type: number, integer: true, minimum: 10, maximum: 500", ["320"]),
        ("type: number, minimum: 2, maximum: 3", ["2.5"]),
        ("type: string, pattern: 'ref (?P<value>[A-Z]+)'", ["XY"]),
        ("type: string, retrieve: links", ["Heron Press"]),
        ("type: string, retrieve: proper_names, require: [is_full_name]", ["Ada van Dorn", "Heron Press"]),
        ("type: string, retrieve: proper_names, require: [is_link]", ["Heron Press"]),
        ("type: string, retrieve: proper_names, require: [in_domain], known: [ada van dorn]", ["Ada van Dorn"]),
        ("type: string, cues: [binding]", ["Cloth"]),
        ("type: string, cues: [narrator]", None),
    ],
)
def test_retrieving_and_checking(piece, expected):
    sentence = "With Ada van Dorn we weighed 320 pages, 2.5 kg, in 1999 (ref XY)."
    assert values(piece, f"<p>{sentence}<p><a href=/h>Heron Press</a><p>Binding: Cloth") == expected


@pytest.mark.parametrize(
    ("meaning", "expected"),
    [
        ("{synset: car.n.01, synonyms: false}", ["cars"]),
        ("car.n.01", ["cars", "automobile"]),
        ("{synset: car.n.01, hyponyms: true}", ["cars", "automobile", "station wagon"]),
    ],
)
def test_meanings_come_from_wordnet(wordnet, meaning, expected):
    html = "<p>Two cars, an automobile, a station wagon and a bicycle."
    assert values(f"type: meaning, meaning: {meaning}", html) == expected


def test_a_cue_has_the_synonyms_of_its_meaning(wordnet):
    assert values("type: string, cues: [manufacturer], cue_meanings: manufacturer.n.01", "Maker: Lumora") == ["Lumora"]


def test_an_unknown_synset_is_reported_with_its_line_and_the_senses(wordnet):
    with pytest.raises(InputError, match=r"line 2: WordNet has no synset .*car\.n\.01 \(a motor vehicle"):
        values("type: meaning, meaning: car.n.40", "<p>car")


def test_without_wordnet_a_note_says_what_is_lost(monkeypatch, tmp_path):
    monkeypatch.setenv("WNSEARCHDIR", str(tmp_path))
    notes = []
    assert values("type: meaning, meaning: car.n.01", "<p>car", on_note=notes.append) is None
    assert "these pieces stay empty: it" in notes[0]


@pytest.mark.parametrize(
    ("relation", "html"),
    [
        ("same_line", "<p>$1<table><tr><td>$2<td>Lantern</table><p>$3"),
        ("right_of", "<p>$1 Lantern $2<p>$3"),
        ("below", "<p>$1<p>Lantern $3<p>$2"),
        ("same_sentence", "<p>We ask $1. For $2, the Lantern is yours. Or $3."),
        ("same_phrase", "<p>For $1, a Lantern at $2, or $3."),
    ],
)
def test_a_required_relation_picks_the_value(relation, html):
    assert acquire(NAME_AND_PRICE % relation, html).data == {"name": "Lantern", "price": "$2"}


@pytest.mark.browser
def test_a_visual_relation_goes_by_the_rendering():
    html = "<div style='display:flex;flex-direction:row-reverse'><p>$2</p><p>Lantern</p><p>$1</p></div>"
    with Renderer(pytest.fail) as renderer:
        result = acquire(NAME_AND_PRICE % "right_of", html, render=renderer.layout)
    assert result.data["price"] == "$2"
    assert result.evidence["price"]["values"][0]["box"][0] > 1000


def test_interpretations_are_made_on_demand():
    assert Document("<p>Lantern").interpretations() == []
    result = acquire(NAME_AND_PRICE % "same_sentence", "<p>Lantern $2", render=pytest.fail)
    assert result.document.interpretations() == ["dom", "text", "metadata"]


def test_an_operator_of_ones_own():
    @operator("check")
    def is_palindrome(fragment, piece, context):
        return fragment.text == fragment.text[::-1]

    assert values("type: number, require: [is_palindrome]", "<p>12 and 343") == ["343"]


def test_the_beam_recovers_from_a_choice_that_traps_the_greedy_strategy():
    ontology = (NAME_AND_PRICE % "same_line").replace("Lantern}", "'Lantern \\w', prefer: {is_bold: 1, has_digit: 3}}")
    html = "<p><b>Lantern 1</b><p>Lantern 2 $5"
    assert acquire(ontology, html, strategy="greedy").data == {"name": "Lantern 1"}
    assert acquire(ontology, html, strategy="beam").data == {"name": "Lantern 2", "price": "$5"}


def test_a_pattern_that_never_ends_is_reported_with_its_line(monkeypatch):
    monkeypatch.setattr("pageseg.mining.acquisition.ontology._MATCH_SECONDS", 0.05)
    with pytest.raises(InputError, match="line 2: the pattern takes over"):
        values("type: string, pattern: '(a|aa)+$'", "a" * 80 + "!")


def test_the_camera_example_takes_the_price_with_vat():
    html = "<h1>Lumora Z5 Camera</h1><div><b>£1,200.00</b> inc. VAT</div><div>£1,000.00 ex. VAT</div>"
    assert acquire((ROOT / "examples/ontologies/camera.yaml").read_text(), html).data["price"] == "£1,200.00"


@pytest.mark.parametrize(
    "html",
    [
        "<title>Product details</title><font size=5>The Low Tide</font><br>by Ana Reed",
        "<title>The Low Tide - Shop</title><div>The Low Tide</div><div><a href=/a>Ana Reed</a></div>",
    ],
)
def test_a_page_with_no_heading_still_gives_its_title_and_author(html):
    data = acquire((ROOT / "examples/ontologies/book.yaml").read_text(), html).data
    assert data == {"title": "The Low Tide", "author": ["Ana Reed"]}
