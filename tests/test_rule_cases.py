"""The server's rules and the editor's give the verdicts of one file of cases."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pageseg.geometry import Block
from pageseg.granularity import GRANULARITIES, greatest_blocks
from pageseg.rules import Rules, check
from tests.support.editor import PAGES, serve_files

FILE = json.loads(Path(__file__).with_name("rule_cases.json").read_text())
each_case = pytest.mark.parametrize("case", FILE["cases"], ids=lambda case: case["name"])

EDITOR_VERDICT = """async ({blocks, rules}) => {
    const { check } = await import("/static/editor/model/rules.js");
    const { strict_granularity: strictGranularity, most_blocks: mostBlocks } = rules;
    const { errors, warnings } = check(blocks, { ...rules, strictGranularity, mostBlocks });
    return [errors, warnings].map((problems) => problems.map(({ code, block }) => [code, block ?? null]));
}"""


def server_verdict(case):
    verdict = check([Block.from_json(block) for block in case["blocks"]], Rules(**case["rules"]))
    return [[[problem.code, problem.block] for problem in problems] for problems in (verdict.errors, verdict.warnings)]


@pytest.fixture(scope="module")
def script_tab(browser):
    tab = browser.new_page()
    serve_files(tab)
    tab.goto(f"{PAGES}/live.css")
    return tab


@each_case
def test_the_server_gives_the_verdict(case):
    assert server_verdict(case) == [case["errors"], case["warnings"]]


@pytest.mark.browser
@each_case
def test_the_editor_gives_the_verdict(case, script_tab):
    assert script_tab.evaluate(EDITOR_VERDICT, case) == [case["errors"], case["warnings"]]


@pytest.mark.browser
def test_both_allow_the_same_numbers_of_blocks(script_tab):
    editor = script_tab.evaluate(
        """import("/static/editor/model/granularity.js")
            .then((module) => module.GREATEST_BLOCKS.map((most) => (most === Infinity ? null : most)))"""
    )
    assert editor == [greatest_blocks(level) for level in GRANULARITIES] == FILE["greatest_blocks"]


random_blocks = st.fixed_dictionaries(
    {
        "x": st.integers(-1, 40),
        "y": st.integers(-1, 40),
        "width": st.integers(0, 40),
        "height": st.integers(0, 40),
        "label": st.sampled_from([None, "nav", "ad"]),
    }
)


@pytest.mark.browser
@given(st.lists(random_blocks, max_size=10), st.sampled_from(GRANULARITIES), st.booleans(), st.booleans())
def test_both_agree_on_any_blocks(script_tab, blocks, granularity, strict, nested):
    rules = {"width": 50, "height": 50, "granularity": granularity, "labels": ["nav"], "strict_granularity": strict}
    case = {"blocks": blocks, "rules": {**rules, "nested": nested}}
    assert script_tab.evaluate(EDITOR_VERDICT, case) == server_verdict(case)


@pytest.mark.browser
def test_the_editor_gives_a_block_the_text_that_sticks_out_of_its_heading(script_tab):
    content = script_tab.evaluate(
        """async () => {
          const {StoredLayout} = await import("/static/editor/screenshot/stored-layout.js");
          const box = (tag, parent, y, height, text) => ({tag, xpath: tag, parent, x: 0, y, width: 99, height, text});
          const nodes = [box("H1", -1, 40, 40), box("A", 0, 37, 46), box("#text", 1, 37, 46, "The ferry returns"),
            box("P", -1, 78, 20), box("#text", 3, 78, 20, "Below")];
          return new StoredLayout(nodes).contentOf(nodes[0]);
        }"""
    )
    assert (content["text"], content["links"]) == ("The ferry returns", 1)
