import csv
import io
import json

import pytest

from pageseg.geometry import Block
from pageseg.metrics.page_scores import PageScores, score_page
from pageseg.metrics.summary import Summary, compare, summarise
from pageseg.metrics.tables import Entry, comparison_table, means_table, results_table
from tests.support.shapes import layout_of

TRUTH = [Block(0, 0, 10, 2, "nav"), Block(0, 2, 10, 8, "article")]
LAYOUT = layout_of((0, 0, 2, 1, 5), (0, 5, 2, 1, 5))
PERFECT, LEFT_OUT = score_page(TRUTH, TRUTH, 10, 10, LAYOUT), score_page(None, TRUTH, 10, 10, LAYOUT)


def test_a_page_that_is_left_out_counts_as_zero():
    summary = summarise([PERFECT, LEFT_OUT])
    assert (summary.pages, summary.left_out, summary.outcomes["missed"]) == (2, 1, 2)
    assert {means["f1"].mean for means in summary.means.values()} == {0.5}


def test_a_page_without_nodes_does_not_lower_the_mean_of_nodes():
    means = summarise([PERFECT, score_page(TRUTH, TRUTH, 10, 10)]).means
    assert (means["nodes"]["f1"].mean, means["nodes"]["f1"].pages, means["overall"]["f1"].pages) == (1, 1, 2)


def test_labels_are_scored_by_area():
    summary = summarise([score_page([Block(0, 0, 10, 4, "nav"), Block(0, 4, 10, 4, "article")], TRUTH, 10, 10)])
    figures = {label: (score.precision, score.recall) for label, score in summary.labels.items()}
    assert figures == {"article": (1, 0.5), "nav": (0.5, 1)}
    assert (summary.all_labels.precision, summary.all_labels.recall) == pytest.approx((0.75, 0.6))


def test_an_algorithm_without_labels_gets_no_label_score():
    assert summarise([score_page([Block(0, 0, 10, 10)], TRUTH, 10, 10)]).all_labels is None


def test_scores_and_summaries_survive_json():
    summary = summarise([PERFECT, LEFT_OUT])
    assert PageScores.from_json(json.loads(json.dumps(PERFECT.to_json()))) == PERFECT
    assert Summary.from_json(json.loads(json.dumps(summary.to_json()))) == summary


def test_a_comparison_takes_the_pages_that_both_have():
    result = compare({"a": PERFECT, "b": PERFECT}, {"b": LEFT_OUT, "c": PERFECT})["overall"]
    assert (result.difference.pages, result.difference.mean) == (1, 1)


def test_names_stay_text_in_csv_and_latex():
    names = {"=SUM(1) é": PERFECT, "[a]_b & 5%\n\\input{x}": LEFT_OUT}
    table = results_table([Entry(name, summarise([page])) for name, page in names.items()])
    first, second = csv.DictReader(io.StringIO(table.to_csv()))
    assert (first["algorithm"], first["pixels F1 low"], second["left out"]) == ("'=SUM(1) é", "1.0", "1")
    assert r"{[}a]\_b \& 5\% \textbackslash{}input\{x\}\textsuperscript{a} & 0.000 (0.000, 0.000)" in table.to_latex()


def test_default_labels_meet_their_synonyms_unless_the_algorithm_has_its_own_names():
    truth = [Block(0, 0, 10, 2, "menu"), Block(0, 2, 10, 8, "content")]
    in_default_labels, in_its_own = (score_page(blocks, truth, 10, 10) for blocks in (TRUTH, truth))
    assert PageScores.from_json(json.loads(json.dumps(in_default_labels.to_json()))) == in_default_labels
    assert {label: score.f1 for label, score in summarise([in_default_labels]).labels.items()} == {
        "article": 1,
        "nav": 1,
    }
    assert summarise([in_default_labels, in_its_own]).all_labels.f1 == pytest.approx(0.5)


def test_printed_tables_keep_one_interval_and_no_empty_column():
    summary = summarise([PERFECT, LEFT_OUT])
    table = results_table([Entry("mine", summary)])
    assert [text.count("(0.") for text in (str(table), table.to_latex())] == [1, 1]
    assert "chars F1 high" in table.to_csv()
    assert "People" not in str(means_table(summary, {})) + means_table(summary, {}).to_latex()


def test_a_tiny_p_value_is_not_rounded_up():
    table = comparison_table(compare(dict.fromkeys(range(30), PERFECT), dict.fromkeys(range(30), LEFT_OUT)))
    assert "<0.001" in str(table)
    assert r"\textless{}0.001" in table.to_latex()
