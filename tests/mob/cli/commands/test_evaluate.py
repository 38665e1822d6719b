import json

import pytest
from click.testing import CliRunner
from PIL import Image, ImageDraw

from mob.cli import main
from pageseg.formats import webis
from pageseg.geometry import Block


@pytest.fixture
def page(tmp_path):
    blocks = {"whole": [Block(0, 0, 100, 100)], "halves": [Block(0, 0, 100, 50), Block(0, 50, 100, 50)]}
    path = tmp_path / "segmentations.json"
    path.write_bytes(webis.write(webis.WebisPage("1", 100, 100, blocks)))
    return path


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def evaluate(page, *options, truth="halves"):
    return run(
        "evaluate", "--truth", page, "--truth-name", truth, "--candidate", page, "--candidate-name", "whole", *options
    )


def test_the_command_gives_the_golden_figures(mob, shared_data):
    case = shared_data / "metrics/webis-000000"
    pair, file = json.loads((case / "expected.json").read_text())["pairs"][0], case / "segmentations.json"
    names = ("--truth-name", pair.pop("truth"), "--candidate-name", pair.pop("candidate"))
    result = json.loads(mob("evaluate", "--truth", file, "--candidate", file, *names, "--json").stdout)
    assert list(result) == ["pixels", "nodes", "chars", "edges-fine", "edges-coarse", "correspondence"]
    assert all(result[name] == pytest.approx(figures) for name, figures in pair.items())


def test_the_files_beside_the_truth_decide_the_element_types(page):
    assert list(json.loads(evaluate(page, "--json").stdout)) == ["pixels", "correspondence"]
    page.with_name("nodes.csv").write_text("left,bottom,right,top,xpath\n0,9,9,0,/HTML[1]/text()[1]\n")
    assert list(json.loads(evaluate(page, "--json").stdout)) == ["pixels", "nodes", "correspondence"]
    screenshot = Image.new("RGB", (100, 100))
    ImageDraw.Draw(screenshot).rectangle((30, 30, 70, 70), "white")
    screenshot.save(page.with_name("screenshot.png"))
    assert json.loads(evaluate(page, "--json", "--make-edges").stdout)["edges-coarse"]["recall"] == 1


def test_the_table_has_scores_labels_and_outcomes(page):
    page.with_name("labels.json").write_text('{"whole": ["nav"], "halves": ["Menu", "ad"]}')
    rows = [line.split() for line in evaluate(page, "--labels").stdout.splitlines()]
    assert ["pixels", "0.500", "1.000", "0.667"] in rows
    assert ["nav", "0.500", "1.000", "0.667"] in rows
    assert ["under", "segmented", "1"] in rows


def test_labels_bring_average_precision(page):
    page.with_name("labels.json").write_text('{"whole": ["nav"], "halves": ["nav", "ad"]}')
    result = json.loads(evaluate(page, "--labels", "--json").stdout)
    assert (result["map"], result["average_precision"]) == (0.05, {"ad": 0, "nav": 0.1})
    assert ["nav", "0.100", "1.000", "0.000", "1"] in map(str.split, evaluate(page, "--labels").stdout.splitlines())


def test_labels_are_not_scored_where_there_are_none(page):
    assert "The truth has no labels" in evaluate(page, "--labels").stderr


def test_a_wrong_name_lists_the_right_ones(page):
    result = evaluate(page, truth="third")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "whole, halves" in result.stderr


@pytest.mark.parametrize("name", ["segmentations.json", "nodes.csv", "screenshot-edges-fine.png", "labels.json"])
def test_a_bad_file_is_named(page, name):
    page.with_name(name).write_text("[1, 2")
    result = evaluate(page, "--labels")
    assert result.exit_code == 2
    assert name in result.stderr


def test_agreement_gives_figures_and_a_heat_map(page):
    result = run("agreement", page, "--json", "--heat-map", page.with_name("heat.png"))
    assert json.loads(result.stdout) == {"pixels": {"f1": pytest.approx(2 / 3), "max": 1}}
    assert Image.open(page.with_name("heat.png")).size == (100, 100)
    assert "nodes.csv" in run("agreement", page, "--fit").stderr


def test_a_tree_is_measured_at_each_level_where_its_file_or_an_option_says_so(page):
    whole, halves = webis.read(page.read_bytes()).segmentations.values()
    blocks = {"whole": whole, "tree": [*whole, *halves]}
    page.write_bytes(webis.write(webis.WebisPage("1", 100, 100, blocks)))
    overlapping = evaluate(page, "--json", truth="tree")
    assert ("levels" in json.loads(overlapping.stdout), "add --nested" in overlapping.stderr) == (False, True)
    result = json.loads(evaluate(page, "--json", "--nested", truth="tree").stdout)
    assert [each["pixels"]["f1"] for each in (result, *result["levels"])] == pytest.approx([5 / 6, 1, 2 / 3])

    page.write_bytes(webis.write(webis.WebisPage("1", 100, 100, blocks, nested_blocks=True)))
    assert json.loads(evaluate(page, "--json", truth="tree").stdout) == result
    assert evaluate(page, "--json", "--flat", truth="tree").stdout == overlapping.stdout
    assert evaluate(page, truth="tree").stdout.splitlines()[2].split()[:2] == ["2", "0.667"]
    assert json.loads(run("agreement", page, "--json").stdout)["level-2"]["f1"] == pytest.approx(2 / 3)
