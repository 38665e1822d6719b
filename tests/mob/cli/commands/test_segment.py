"""`mob segment`, `mob train` and the four uses."""

import json

import pytest
from click.testing import CliRunner

from mob.cli.commands import diff, hide, html5, importance, segment, train
from mob.demo.catalogue import CAPTURES
from pageseg.formats import folder, webis
from pageseg.snapshot import Snapshot
from tests.support.command import mob_environment, run_mob
from tests.support.drawn_pages import news_page

OLD, NEW = CAPTURES / "ledger-front-1", CAPTURES / "ledger-front-2"


def run(module, *arguments):
    return CliRunner().invoke(module.command, list(map(str, arguments)), catch_exceptions=False)


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture
def data_set(tmp_path):
    for seed in range(3):
        layout, coarse, _ = news_page(seed)
        page = tmp_path / "pages" / f"page-{seed}"
        page.mkdir(parents=True)
        for name, content in folder.files(Snapshot(layout.width, layout.height, layout.url, layout=layout)):
            (page / name).write_bytes(content)
        truth = webis.WebisPage(page.name, layout.width, layout.height, {"coarse": coarse})
        (page / "ground-truth.json").write_text(json.dumps(webis.to_json(truth)))
    return tmp_path / "pages"


@pytest.mark.parametrize("algorithm", ["vips", "bom", "mob"])
def test_each_source_gives_a_line_and_a_bad_one_stops_nothing(algorithm):
    result = run(segment, OLD, "missing.html", NEW, "--algorithm", algorithm, "--granularity", 8)
    assert [(line["id"], list(line["segmentations"])) for line in lines(result)] == [
        (OLD.name, [algorithm]),
        (NEW.name, [algorithm]),
    ]
    assert result.exit_code == 2
    assert "missing.html" in result.stderr


def test_vips_gives_its_tree():
    (line,) = lines(run(segment, OLD, "--algorithm", "vips", "--tree"))
    assert len({entry["coherence"] for entry in line["tree"]}) > 1


def test_another_package_plugs_in_through_the_entry_point(tmp_path):
    (tmp_path / "halves.py").write_text(
        "from pageseg.geometry import Block\n"
        "def cut(layout, granularity):\n"
        "    return [Block(0, y, layout.width, layout.height / 2) for y in (0, layout.height / 2)]\n"
    )
    package = tmp_path / "halves-1.2.dist-info"
    package.mkdir()
    (package / "METADATA").write_text("Name: halves\nVersion: 1.2\n")
    (package / "entry_points.txt").write_text("[pageseg.segmenters]\nhalves = halves:cut\n")
    environment = mob_environment(tmp_path / "data")
    environment["PYTHONPATH"] += f":{tmp_path}"
    done = run_mob("segment", OLD, "--algorithm", "halves", environment=environment)
    assert len(json.loads(done.stdout)["segmentations"]["halves"]) == 2


def test_a_model_trained_on_files_segments(data_set, tmp_path):
    assert "3 pages" in run(train, data_set, "--out", tmp_path / "mine.npz").stderr
    (line,) = lines(run(segment, data_set / "page-0", "--model", tmp_path / "mine.npz", "--granularity", 8))
    truth = json.loads((data_set / "page-0" / "ground-truth.json").read_text())
    assert sorted(line["segmentations"]["mob"]) == sorted(truth["segmentations"]["coarse"])


def test_a_collection_is_trained_on_by_its_name(data_set, tmp_path, mob):
    assert mob("import", data_set, "--collection", "drawn").returncode == 0
    done = mob("train", "drawn", "--out", tmp_path / "mine.npz")
    assert "3 pages" in done.stderr
    assert done.returncode == 0


def test_diff_advises_on_keeping():
    assert lines(run(diff, OLD, NEW))[0]["keep"] is True
    assert lines(run(diff, OLD, OLD))[0]["keep"] is False


def test_hide_takes_several_labels():
    html = run(hide, OLD, "--label", "nav", "footer").stdout
    assert "Electric ferry" in html
    assert "Opinion" not in html
    assert "Privacy" not in html


def test_html5_writes_a_page_that_stands_alone(tmp_path):
    assert run(html5, OLD, "--out", tmp_path / "new.html").exit_code == 0
    html = (tmp_path / "new.html").read_text()
    assert "data:image/svg" in html
    assert "stylesheet" not in html


def test_importance_puts_the_lead_story_first():
    assert "Electric ferry" in lines(run(importance, OLD))[0]["blocks"][0]["text"]
