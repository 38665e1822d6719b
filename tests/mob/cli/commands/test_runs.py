import json
import zipfile

import pytest
from click.testing import CliRunner

from mob.cli import main
from tests.support.evaluation import HALVES, WHOLE, result, segmented_captures


def mob(*arguments, status=0):
    """In this process, on the test's database."""
    done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done


@pytest.fixture
def captures(collection, owner, teammate):
    return segmented_captures(collection, [owner, teammate], ("a.example", "b.example"))


def test_from_a_release_to_its_leaderboard(captures, tmp_path):
    assert json.loads(mob("releases", "add", "news", "v1").stdout)["splits"]["test"]["pages"] == 1
    mob("releases", "download", "news", "v1", "--out", tmp_path / "new" / "v1.zip")
    assert "news-v1/SHA256SUMS" in zipfile.ZipFile(tmp_path / "new" / "v1.zip").namelist()
    runs = {}
    for name, blocks in (("whole", WHOLE), ("halves", HALVES)):
        (tmp_path / name).write_text(json.dumps([result(capture.pk, blocks) for capture in captures]))
        options = ("--algorithm", name, "--release", "v1", "--format", "json")
        runs[name] = json.loads(mob("runs", "add", "news", tmp_path / name, *options).stdout)
    again = json.loads(mob("runs", "again", runs["whole"]["id"], "--format", "json").stdout)
    assert again["figures"] == runs["whole"]["figures"]
    compared = json.loads(mob("runs", "compare", runs["halves"]["id"], again["id"], "--format", "json").stdout)
    assert compared[0]["wins"] == 2
    board = mob("runs", "leaderboard", "news", "--format", "csv").stdout
    assert [line.partition(",")[0] for line in board.splitlines()[1:]] == ["halves", "whole", "people with each other"]
    assert "No run was scored" in mob("runs", "leaderboard", "news", "--current", status=2).stderr


def test_an_unknown_run_is_refused(db):
    assert "mob runs list" in mob("runs", "show", "7", status=2).stderr


def test_a_built_in_segmenter_is_entered_and_its_stored_blocks_score_the_same(captures):
    entered = json.loads(mob("runs", "segment", "news", "--algorithm", "vips", "--format", "json").stdout)
    stored = json.loads(mob("runs", "add", "news", "--algorithm", "vips", "--format", "json").stdout)
    assert entered["figures"] == stored["figures"]
    assert "names and versions: vips 1." in mob("runs", "add", "news", "--algorithm", "bom", status=2).stderr
    assert "mob train" in mob("runs", "segment", "news", "--model", "abc", status=2).stderr


def test_a_run_is_deleted_only_once_that_is_confirmed(captures):
    run = json.loads(mob("runs", "segment", "news", "--algorithm", "bom", "--format", "json").stdout)["id"]
    mob("runs", "delete", run, status=1)
    assert run in mob("runs", "list", "news").stdout
    mob("runs", "delete", run, "--yes")
    assert run not in mob("runs", "list", "news").stdout
