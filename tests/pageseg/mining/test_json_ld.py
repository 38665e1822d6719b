import html
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pageseg.dom.parser import parse_html
from pageseg.mining.json_ld import MOST_CHARACTERS, json_ld, json_values

WRAPPINGS = [
    "{}",
    "{};",
    "//<![CDATA[\n{}\n//]]>",
    "/*<![CDATA[*/{}/*]]>*/",
    "<![CDATA[{}]]>",
    "<!-- {} -->",
    "// a\n{}",
]
THINGS = st.dictionaries(st.text(), st.text() | st.integers() | st.lists(st.text()), min_size=1)


@given(THINGS, st.sampled_from(WRAPPINGS), st.booleans())
def test_wrapping_and_a_comma_too_many_change_nothing(thing, wrapping, has_comma):
    written = json.dumps(thing)[:-1] + ", /* last */ }" if has_comma else json.dumps(thing)
    assert json_values(wrapping.format(written)) == ([thing], "")


@given(THINGS)
def test_json_that_a_template_escaped_is_read(thing):
    assert json_values(html.escape(json.dumps(thing))) == ([thing], "")


@given(st.lists(THINGS), st.sampled_from(["", ",", ";\n"]))
def test_a_script_may_hold_several_values(things, joint):
    assert json_values(joint.join(map(json.dumps, things))) == (things, "")


@given(st.text('{}[]",:\\/*a1 \n'))
def test_any_text_gives_values_or_a_fault(text):
    values, fault = json_values(f"{{}}{text}")
    assert values[0] == {}
    assert isinstance(fault, str)


@pytest.mark.parametrize(
    "text", ['{"a": }', "[" * 100_000, f'"{"a" * MOST_CHARACTERS}"'], ids=["broken", "deep", "long"]
)
def test_a_script_that_cannot_be_read_is_noted(text):
    scripts = "".join(f'<script type="application/ld+json">{each}</script>' for each in (text, '{"b": 1}'))
    notes = []
    assert list(json_ld(parse_html(scripts), notes.append)) == [{"b": 1}]
    assert ["script 1 " in note for note in notes] == [True]
