import json
import socket
import subprocess
import sys

import pytest

from pageseg import DataSet, PageRecord, SegmentationRecord, Snapshot, write_data_set
from pageseg.formats import webis
from tests.support.command import mob_environment
from tests.support.site import FOOTER, HEADER

_EVERY_HELP = """
import pkgutil, sys
from mob.cli import _ON_FILES, commands, main
names = [module.name.rstrip("_") for module in pkgutil.iter_modules(commands.__path__)]
assert sorted(names) == main.list_commands(None)
on_files = [name for section in _ON_FILES.values() for name in section]
for name in on_files + [name for name in names if name not in (*on_files, "manage")]:
    for words in ([], *([each] for each in getattr(main.get_command(None, name), "commands", ()))):
        main([name, *words, "--help"], standalone_mode=False)
    assert name not in on_files or not {"django", "sklearn", "playwright"} & set(sys.modules), name
"""


def test_help_does_not_start_django(tmp_path):
    code = "import sys; from mob.cli import main; main(['--help'], standalone_mode=False); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], env=mob_environment(tmp_path), capture_output=True, text=True)
    assert "consensus" in done.stdout
    assert not {"django", "numpy", "playwright"} & set(done.stdout.split())


def test_the_template_command_starts_without_the_metrics_and_the_data_set_formats():
    code = "import sys, mob.cli.commands.template; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pageseg.metrics", "pageseg.formats.records", "pyarrow", "scipy"} & set(loaded)


def test_no_help_makes_a_data_folder_and_no_file_command_loads_django(tmp_path):
    done = subprocess.run(
        [sys.executable, "-c", _EVERY_HELP], env=mob_environment(tmp_path / "data"), capture_output=True
    )
    assert (done.returncode, list(tmp_path.iterdir())) == (0, []), done.stderr


def test_consensus_prints_one_segmentation_named_after_the_method(mob):
    crowd = webis.write(webis.WebisPage("p", 1000, 2000, {"a": [HEADER, FOOTER], "b": [HEADER], "c": [HEADER]}))
    for method in ("majority", "fusion"):
        best = webis.read(mob("consensus", "-", "--method", method, stdin=crowd.decode()).stdout)
        assert (best.id, list(best.segmentations)) == ("p", [method])
        assert [block.to_shape() for block in best.segmentations[method]] == [HEADER.to_shape()]


@pytest.mark.parametrize("text", ["{", "[]", '{"width": 1, "height": 1, "segmentations": {"a": [[[[[1, NaN]]]]]}}'])
def test_consensus_refuses_bad_input_in_one_line(mob, text):
    done = mob("consensus", "-", stdin=text)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)


def test_consensus_gives_the_voted_labels_and_their_scores(mob, tmp_path):
    crowd = webis.WebisPage("p", 1000, 2000, {name: [HEADER] for name in "abc"})
    (tmp_path / "annotations.json").write_bytes(webis.write(crowd))
    (tmp_path / "labels.json").write_text('{"a": ["nav"], "b": ["ad"], "c": ["nav"]}')
    details = json.loads(mob("consensus", tmp_path / "annotations.json").stdout)["mob"]["details"]
    assert details["majority"]["blocks"] == [{"label": "nav", "geometric_score": 3, "semantic_score": 2}]
    assert "--method fusion" in mob("consensus", tmp_path / "annotations.json", "--fit").stderr


def test_only_people_of_one_granularity_vote_in_an_export(mob, tmp_path):
    work = [SegmentationRecord("manual", name, (HEADER,), 5) for name in "ab"]
    work += [SegmentationRecord("manual", "a", (FOOTER,), 9), SegmentationRecord("algorithm", "vips", (FOOTER,), 5)]
    file, page = tmp_path / "export.jsonl", PageRecord("p", Snapshot(1000, 2000), tuple(work))
    write_data_set(DataSet("export", [page]), "webis", file)
    done = mob("consensus", file)
    assert [block.to_shape() for block in webis.read(done.stdout).segmentations["majority"]] == [HEADER.to_shape()]
    assert "vips" in done.stderr
    assert json.loads(mob("agreement", file, "--json").stdout)["pixels"]["f1"] == 1
    file.write_text(file.read_text() * 2)
    assert "Give a file with one page" in mob("consensus", file).stderr


def test_a_backup_of_no_site_leaves_the_earlier_backup(mob, tmp_path):
    (tmp_path / "nightly.zip").write_text("earlier")
    assert "There is no site" in mob("backup", tmp_path / "nightly.zip").stderr
    assert (tmp_path / "nightly.zip").read_text() == "earlier"


def test_consensus_on_a_real_crowd(mob, shared_data):
    best = json.loads(mob("consensus", shared_data / "crowd/saxer-1/annotations.json").stdout)
    assert len(best["segmentations"]["majority"]) == 3


def test_user_add_reports_a_bad_name_and_goes_on(mob):
    done = mob("user", "add", "first", "no spaces", "FIRST", "second", "--role", "evaluator")
    assert [line.split()[0] for line in done.stdout.splitlines()] == ["first", "second"]
    assert (done.returncode, done.stderr.count("Error: ")) == (2, 2)


def test_serve_says_when_its_port_is_taken(mob):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = mob("serve", "--port", taken.getsockname()[1])
    assert done.returncode == 2
    assert "Choose another --port" in done.stderr
