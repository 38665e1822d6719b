import csv
import io
import json
from dataclasses import replace

import pytest
from hypothesis import given, settings

from pageseg import nesting
from pageseg.formats import webis
from pageseg.geometry import Block
from pageseg.metrics.agreement import agreement, heat_map
from pageseg.metrics.experiment import evaluate
from pageseg.metrics.page_scores import PageScores, score_page
from pageseg.metrics.summary import Summary, compare, summarise
from pageseg.metrics.tree_levels import MOST_LEVELS, flat_levels
from tests.support.shapes import trees

WHOLE = [Block(0, 0, 100, 100, "section")]
TREE = [*WHOLE, Block(0, 0, 100, 50, "item"), Block(0, 50, 100, 50, "item")]


def scored(candidate, truth):
    return score_page(candidate, truth, 200, 200, nested=True)


@settings(max_examples=20)
@given(trees(), trees())
def test_each_level_is_scored_as_flat_blocks_and_a_perfect_tree_gets_one(first, second):
    ours, truth = ([block for block, _ in pairs] for pairs in (first, second))
    scores, levels = scored(ours, truth), range(1, nesting.depth(truth) + 1)
    assert list(scores.levels) == [
        replace(score_page(nesting.down_to(ours, level), nesting.down_to(truth, level), 200, 200), boxes=None)
        for level in levels
    ]
    assert PageScores.from_json(json.loads(json.dumps(scores.to_json()))) == scores
    perfect = summarise([scored(truth[::-1], truth)])
    for each in (perfect, *perfect.levels):
        figures = [means["f1"].mean for means in each.means.values()]
        assert [*figures, each.correspondence.mean, each.all_labels.f1] == pytest.approx([1] * (len(figures) + 2))


def test_a_flat_result_is_scored_at_each_of_the_truth_s_levels():
    scores = scored(WHOLE, TREE)
    figures = [scores.figure(measure) for measure in ("level-1", "level-2", "level-3", "overall")]
    assert figures == [1, pytest.approx(2 / 3), None, pytest.approx(5 / 6)]
    assert (scores.correspondence.correct, scores.correspondence.under_segmented) == (1, 1)
    assert scored(TREE, WHOLE).figure("overall") == 1
    assert [(level.left_out, level.figure("overall")) for level in scored(None, TREE).levels] == [(True, 0)] * 2


def test_pages_count_alike_however_deep_they_are():
    pages = {"deep": scored(WHOLE, TREE), "flat": scored(WHOLE, WHOLE)}
    summary = summarise(list(pages.values()))
    assert summary.means["overall"]["f1"].mean == pytest.approx(11 / 12)
    assert [level.pages for level in summary.levels] == [2, 1]
    assert Summary.from_json(json.loads(json.dumps(summary.to_json()))).to_json() == summary.to_json()
    difference = compare({**pages, "deep": scored(TREE, TREE)}, pages)["level-2"].difference
    assert (difference.mean, difference.pages) == (pytest.approx(1 / 3), 1)


def test_the_last_level_of_a_very_deep_tree_is_its_leaves():
    chain = [Block(0, 0, 10, 200 - 2 * n) for n in range(50)]
    assert [level[0] for level in flat_levels([chain])] == [[each] for each in (*chain[: MOST_LEVELS - 1], chain[-1])]


def test_people_agree_level_by_level_down_to_the_deepest():
    figures = agreement([WHOLE, TREE], nested=True)
    assert {name: each.f1 for name, each in figures.items()} == pytest.approx(
        {"pixels": 5 / 6, "level-1": 1, "level-2": 2 / 3}
    )
    assert heat_map([TREE, TREE[::-1]], 20, 20, nested=True) == heat_map([WHOLE, WHOLE], 20, 20)


@pytest.mark.parametrize(("says_nested", "wish", "columns"), [(True, None, 2), (False, True, 2), (False, None, 0)])
def test_an_experiment_scores_levels_where_the_truth_is_a_tree(tmp_path, says_nested, wish, columns):
    page = webis.WebisPage("a", 100, 100, {"truth": TREE}, says_nested)
    (tmp_path / "ground-truth.json").write_bytes(webis.write(page))
    [row] = csv.DictReader(io.StringIO(evaluate({"mine": lambda page: WHOLE}, tmp_path, nested=wish).table().to_csv()))
    found = [float(row[key]) for key in ("level-1 F1", "level-2 F1") if key in row]
    assert found == pytest.approx([1, 2 / 3][:columns])
