"""`mob segment`, `mob train` and the four uses."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image

from mob.cli.commands import diff, evaluate, hide, html5, importance, segment, train
from mob.demo.catalogue import CAPTURES
from pageseg.formats import folder, webis
from pageseg.formats.data_set_read import read_items
from pageseg.formats.folder import write_capture
from pageseg.geometry import Block
from pageseg.nesting import depth
from pageseg.segmenters import segment_tree
from pageseg.segmenters.conformance import conform_nested
from pageseg.segmenters.learned.own_model import load_model
from pageseg.snapshot import Snapshot
from tests.support.command import mob_environment, run_mob
from tests.support.drawn_pages import authored_page, news_page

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


def drawn(line):
    with Image.open(line["overlay"]) as picture:
        return {Block.from_json(block) for block in json.loads(picture.text["mob"])["blocks"]}


def test_mob_gives_its_tree_and_draws_it_from_the_granularity_down(tmp_path):
    tree = segment_tree(folder.read(OLD).layout)
    (flat,) = lines(run(segment, OLD, "--granularity", 8, "--overlay", tmp_path))
    (nested,) = lines(run(segment, OLD, "--granularity", 8, "--overlay", tmp_path, "--tree"))
    assert nested["tree"] == tree.to_json()
    assert nested["segmentations"] == flat["segmentations"]
    assert drawn(flat) == set(tree.cut(8)) < drawn(nested) == set(tree.below(8))


def test_a_file_with_a_tree_is_read_and_scored_as_that_tree(tmp_path):
    flat, tree = tmp_path / "flat.json", tmp_path / "tree.json"
    flat.write_text(run(segment, OLD, "--granularity", 8).stdout)
    tree.write_text(run(segment, OLD, "--granularity", 8, "--tree").stdout)
    layout = folder.read(OLD).layout
    blocks = conform_nested(segment_tree(layout), layout, 8)
    (page,) = read_items(tree)
    assert (page.nested_blocks, set(page.segmentations[0].blocks)) == (True, set(blocks))

    def scores(truth, candidate):
        return json.loads(run(evaluate, "--truth", truth, "--candidate", candidate, "--json").stdout)

    assert [level["pixels"]["f1"] for level in scores(tree, tree)["levels"]] == [1] * depth(blocks)
    assert scores(tree, flat)["pixels"]["f1"] < 1
    assert scores(flat, tree) == scores(flat, flat)


def test_pages_of_one_name_get_an_overlay_each_and_a_second_run_renews_them(tmp_path):
    twin = shutil.copytree(NEW, tmp_path / OLD.name)
    for _run in range(2):
        found = lines(run(segment, OLD, twin, "--algorithm", "vips", "--overlay", tmp_path / "new" / "pictures"))
    assert sorted((tmp_path / "new" / "pictures").iterdir()) == sorted(Path(line["overlay"]) for line in found)
    for line in found:
        with Image.open(line["overlay"]) as picture:
            assert picture.size == (line["width"], line["height"])


def test_a_page_without_a_screenshot_is_drawn_on_white(data_set, tmp_path):
    result = run(segment, data_set / "page-0", "--overlay", tmp_path / "pictures")
    assert "no screenshot" in result.stderr
    assert drawn(lines(result)[0])


@pytest.mark.parametrize("place", ["file", "file/below"])
def test_an_overlay_folder_that_cannot_be_written_is_refused_before_any_work(place, tmp_path, mob):
    (tmp_path / "file").touch()
    done = mob("segment", OLD, "--overlay", tmp_path / place)
    assert (done.returncode, done.stdout) == (2, "")
    assert "--overlay" in done.stderr


@pytest.mark.browser
def test_a_page_is_segmented_at_another_width_unless_it_is_frozen(tmp_path):
    (tmp_path / "page.html").write_text('<meta name="viewport" content="width=device-width"><p>Narrow</p>')
    result = run(segment, tmp_path / "page.html", OLD, "--width", 390, "--offline")
    assert [line["width"] for line in lines(result)] == [390]
    assert "frozen at 1366 px" in result.stderr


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


@pytest.mark.slow
def test_landmarks_are_learned_from_capture_folders(data_set, tmp_path):
    for seed in range(6):
        layout = authored_page(seed)[0] if seed else news_page()[0]
        write_capture(Snapshot(layout.width, layout.height, layout=layout), tmp_path / "authors" / str(seed))
    done = run(train, data_set, "--landmarks", tmp_path / "authors", "--out", tmp_path / "mine.npz")
    assert "from the 5 of 6 pages" in done.stderr
    assert load_model(tmp_path / "mine.npz").landmarks is not None
    assert "Export a collection first" in run(train, "drawn", "--landmarks", tmp_path / "authors").stderr


@pytest.mark.slow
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
