"""`mob template strip --out`: runs that are killed, and all else that can befall a long run."""

import gzip
import json
import os
import pickle
import resource
import signal
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path

import psutil
import pytest
from click.testing import CliRunner
from pyarrow.parquet import read_table

from mob.cli import main
from pageseg.files import page_read
from pageseg.mining.site_templates import batch, page_store
from tests.support.command import MOB, mob_environment
from tests.support.data import ROOT
from tests.support.generated_sites import site_page
from tests.support.page_files import response, warc_gz
from tests.support.services import kill

pytestmark = pytest.mark.sweep

STORE = "pageseg.mining.site_templates.page_store.PageStore"
WORK = Path(".rows.jsonl.work")
STRIP = ("template", "strip", "pages", "missing.html", "--out", "rows.jsonl")
PAGES, SITES = 77, 6


@pytest.fixture(autouse=True)
def pages(tmp_path, monkeypatch):
    """Five sites in files, with a copy and two bad files, and one in a crawl."""
    monkeypatch.chdir(tmp_path)
    Path("pages").mkdir()
    for site in "acdef":
        for number in range(12):
            Path(f"pages/{site}{number:02}.html").write_text(site_page(site * 3, number))
    crawl = [response(f"http://b.test/{number}", site_page("bbb", number).encode()) for number in range(16)]
    Path("pages/b.warc.gz").write_bytes(warc_gz(crawl))
    Path("pages/a-empty.html").touch()
    Path("pages/e-deep.html").write_text("<div>" * 20_000)
    Path("pages/g-copy.html").write_text(site_page("aaa", 0))
    Path("pages/notes.txt").write_text("Fetched in March.")


def mob(*arguments, **options):
    return CliRunner().invoke(main, [*arguments, "--jobs", "1"], catch_exceptions=False, **options)


def start(name, target, call, *arguments):
    command = [sys.executable, "-m", "tests.support.stopped_mob", name, target, str(call), *arguments]
    return subprocess.Popen(command, env=mob_environment("data"), stderr=subprocess.PIPE, text=True)


def interrupt(*arguments, **options):
    """Ctrl+C, halfway through the stripping."""
    add_row = page_store.PageStore.add_row

    def add_or_stop(store, page, line):
        if page == 40:
            raise KeyboardInterrupt
        add_row(store, page, line)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(page_store.PageStore, "add_row", add_or_stop)
        assert mob(*STRIP, *arguments, **options).exit_code == 1
    assert WORK.is_dir()


def count_calls(monkeypatch):
    calls = Counter()

    def watch(module, name):
        original = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *given: calls.update([name]) or original(*given))

    for name in ("parse_page", "group_pages", "learn_template", "main_text_of"):
        watch(batch, name)
    watch(page_read, "_pages_of_file")
    return calls


def complaints(done):
    return [line for line in done.stderr.splitlines() if "rows." not in line]


def test_each_format_holds_the_rows_of_standard_output():
    printed = mob("template", "strip", "pages", "--chunks", "300").stdout_bytes
    for name in ("new/rows.jsonl", "new/rows.jsonl.gz", "new/rows.parquet"):
        done = mob("template", "strip", "pages", "--chunks", "300", "--out", name)
        assert (done.exit_code, done.stdout) == (2, "")
        assert done.stderr.endswith(f"Pages written to {name}: {PAGES}\n")
    assert len(list(Path("new").iterdir())) == 3
    assert Path("new/rows.jsonl").read_bytes() == gzip.decompress(Path("new/rows.jsonl.gz").read_bytes()) == printed

    def known(value):
        if isinstance(value, dict):
            return {name: known(each) for name, each in value.items() if each is not None}
        return list(map(known, value)) if isinstance(value, list) else value

    assert known(read_table("new/rows.parquet").to_pylist()) == list(map(json.loads, printed.splitlines()))


# After the call that is fatal: the most files opened, pages parsed, groupings, templates learned and pages stripped.
@pytest.mark.parametrize(
    ("target", "call", "most"),
    [
        pytest.param(f"{STORE}.add", 22, (54, 62, 1, SITES, PAGES), id="within a crawl"),
        pytest.param(f"{STORE}.add", 70, (18, 14, 1, SITES, PAGES), id="reading"),
        pytest.param(f"{STORE}.set_grouping", 1, (0, 0, 1, SITES, PAGES), id="grouping"),
        pytest.param(f"{STORE}.add_template", 6, (0, 0, 0, 4, PAGES), id="learning"),
        pytest.param(f"{STORE}.add_row", 60, (0, 0, 0, 0, 21), id="stripping"),
        pytest.param("os.fsync", 1, (0, 0, 0, 0, 0), id="writing"),
        pytest.param("pageseg.corpus.work_folder.WorkFolder.remove", 1, (0, 0, 0, 0, 0), id="written"),
    ],
)
@pytest.mark.slow
def test_a_killed_run_resumes_to_the_same_end(target, call, most, monkeypatch):
    unbroken = mob(*STRIP)
    whole = Path("rows.jsonl").rename("whole.jsonl").read_bytes()
    killed = start("KILL", target, call, *STRIP, "--jobs", "2")
    # The workers hold standard error too, so this waits for their end.
    killed.communicate(timeout=120)
    assert killed.returncode == -signal.SIGKILL
    assert Path("rows.jsonl").exists() == target.endswith("remove")
    calls = count_calls(monkeypatch)
    resumed = mob(*STRIP)
    assert Path("rows.jsonl").read_bytes() == whole
    assert (resumed.exit_code, complaints(resumed)) == (2, complaints(unbroken))
    assert len(complaints(resumed)) == 4
    names = ("_pages_of_file", "parse_page", "group_pages", "learn_template", "main_text_of")
    assert all(calls[name] <= limit for name, limit in zip(names, most, strict=True)), calls
    assert not WORK.exists()


def test_a_second_run_is_refused_while_the_first_lives():
    first = start("STOP", f"{STORE}.add_row", 9, *STRIP, "--jobs", "2")
    try:
        os.waitpid(first.pid, os.WUNTRACED)
        second = mob(*STRIP, "--overwrite")
    finally:
        kill(first)
        first.stderr.close()
    assert (second.exit_code, second.stderr[:40]) == (2, "Error: Another run is writing rows.jsonl")
    assert "Resuming" in mob(*STRIP).stderr


def test_a_killed_worker_is_named_and_the_run_resumes():
    run = start("STOP", f"{STORE}.add", 9, *STRIP, "--jobs", "2")
    os.waitpid(run.pid, os.WUNTRACED)
    psutil.Process(run.pid).children()[0].kill()
    run.send_signal(signal.SIGCONT)
    assert run.communicate(timeout=120)[1].splitlines()[-1].startswith("Error: A worker process was killed")
    assert mob(*STRIP).stderr.endswith(f": {PAGES}\n")


@pytest.mark.parametrize(
    ("change", "arguments", "named"),
    [
        (lambda: Path("pages/a00.html").write_text(site_page("aaa", 99)), (), "its sources or their files"),
        (lambda: Path("pages/a00.html").unlink(), (), "its sources or their files"),
        (lambda: Path("pages/no-ending").write_text(site_page("aaa", 99)), (), "its sources or their files"),
        (lambda: Path("missing.html").write_text(site_page("aaa", 99)), (), "its sources or their files"),
        (lambda: None, ("--format", "html", "--chunks", "99"), "--format and --chunks"),
        (lambda: None, ("--model", str(ROOT / "pageseg/mining/main_text/learned/model.npz")), "--model"),
        (lambda: None, ("--clustering", "mdl"), "--clustering"),
        (lambda: mob("template", "learn", "pages", "--out", "t.json"), ("--template", "t.json"), "--template"),
    ],
)
def test_a_changed_command_is_refused_or_starts_again(change, arguments, named):
    interrupt()
    change()
    refused = mob(*STRIP, *arguments)
    assert refused.exit_code == 2
    assert f"differs in {named}. " in refused.stderr
    assert not Path("rows.jsonl").exists()
    mob(*STRIP, *arguments, "--overwrite")
    assert Path("rows.jsonl").read_bytes() == mob(*STRIP[:-2], *arguments).stdout_bytes


def test_a_refusal_and_a_log_among_the_pages_cost_no_work():
    interrupt()
    assert "differs" in mob(*STRIP, "--format", "html").stderr
    Path("pages/a.log").write_text("Error: and so on")
    assert f"Resuming. Pages read: {PAGES}." in mob(*STRIP, "--overwrite").stderr


def test_standard_input_is_read_again():
    interrupt("-", input=site_page("old", 0))
    mob(*STRIP, "-", input="<p>The mill grinds rye.")
    assert json.loads(Path("rows.jsonl").read_text().splitlines()[-1])["text"] == "The mill grinds rye."


def test_a_finished_file_stays_until_its_replacement_is_whole():
    Path("rows.jsonl").write_text("old")
    assert "rows.jsonl exists already. Give --overwrite" in mob(*STRIP).stderr
    assert not WORK.exists()
    interrupt("--overwrite")
    assert Path("rows.jsonl").read_text() == "old"
    assert "Resuming" in mob(*STRIP, "--overwrite").stderr
    assert len(Path("rows.jsonl").read_text().splitlines()) == PAGES


def test_a_run_without_a_page_leaves_nothing():
    done = mob("template", "strip", "missing.html", "--out", "rows.jsonl")
    assert done.exit_code == 2
    assert done.stderr.endswith("No page could be read, so rows.jsonl was not written.\n")
    assert [path.name for path in Path().iterdir()] == ["pages"]


def test_a_run_that_ran_out_of_room_resumes():
    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    full = subprocess.run([*MOB, *STRIP], env=mob_environment("data"), preexec_fn=little_room, capture_output=True)
    assert full.returncode == 2
    assert full.stderr.endswith(b"Correct that and run the command again.\n")
    assert not Path("rows.jsonl").exists()
    mob(*STRIP)
    assert Path("rows.jsonl").read_bytes() == mob(*STRIP[:-2]).stdout_bytes


def test_a_full_temporary_folder_is_not_blamed_on_the_crawl(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("tempfile.SpooledTemporaryFile", lambda size: Path("/dev/full").open("w+b", buffering=0))  # noqa: SIM115
        assert "Error: No space left on device" in mob(*STRIP).stderr
    assert mob(*STRIP).stderr.endswith(f": {PAGES}\n")


@pytest.mark.parametrize("damage", [lambda data: data[:-7], lambda data: data[:9000], lambda data: b"?" * 5000])
def test_torn_work_is_refused(damage):
    interrupt()
    file = WORK / "work.sqlite3"
    file.write_bytes(damage(file.read_bytes()))
    done = mob(*STRIP)
    assert done.exit_code == 2
    assert done.stderr.endswith("Delete that folder to start again.\n")
    assert not Path("rows.jsonl").exists()


class Planted:
    def __reduce__(self):
        return os.mkdir, ("planted",)


def test_stored_work_runs_no_code():
    interrupt()
    with closing(sqlite3.connect(WORK / "work.sqlite3")) as database, database:
        database.execute("UPDATE parsed SET packed = ?", [pickle.dumps(Planted())])
    assert "mkdir is no part of a page" in mob(*STRIP).stderr
    assert not Path("planted").exists()


def test_the_work_is_private_and_follows_no_link():
    interrupt()
    assert WORK.stat().st_mode & 0o077 == 0
    (WORK / "draft").symlink_to("../pages/notes.txt")
    assert "leads elsewhere" in mob(*STRIP).stderr
    assert Path("pages/notes.txt").read_text() == "Fetched in March."


@pytest.mark.parametrize("stage", ["parse_page", "main_text_of"])
def test_a_fault_on_one_page_costs_only_that_page(stage, monkeypatch):
    original, calls = getattr(batch, stage), iter(range(-3, 99))
    monkeypatch.setattr(batch, stage, lambda *given: 1 / next(calls) and original(*given))
    done = mob(*STRIP)
    assert "MoB failed on this page, with ZeroDivisionError" in done.stderr
    assert done.stderr.endswith(f": {PAGES - 1}\n")


def test_a_fault_in_learning_costs_no_page_and_is_told_again_on_resuming(monkeypatch):
    monkeypatch.setattr(batch, "learn_template", lambda pages: 1 / 0)
    interrupt()
    done = mob(*STRIP)
    assert (done.exit_code, done.stderr.count("ZeroDivisionError")) == (2, SITES)
    assert len(Path("rows.jsonl").read_text().splitlines()) == PAGES
