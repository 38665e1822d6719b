import gzip
import io
import json
import os
import signal
import subprocess
import sys
import time

import pytest
from pyarrow.parquet import read_table
from warcio import StatusAndHeaders, WARCWriter

from pageseg import InputError, read_pages
from pageseg.mining.site_templates.batch import strip_pages
from tests.support.command import mob_environment
from tests.support.data import ROOT
from tests.support.generated_sites import site_page, story

pytestmark = pytest.mark.services
steps = pytest.importorskip("pageseg.corpus.datatrove_steps", exc_type=ImportError)
Document = pytest.importorskip("datatrove.data").Document
ParquetWriter = pytest.importorskip("datatrove.pipeline.writers").ParquetWriter
CASES = ROOT.parent / "shared" / "cases" / "files"


def write_warc(path, pages):
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as file:
        writer = WARCWriter(file)
        for url, html in pages.items():
            head = StatusAndHeaders("200 OK", [("Content-Type", "text/html; charset=utf-8")], "HTTP/1.1")
            writer.write_record(
                writer.create_warc_record(url, "response", io.BytesIO(html.encode()), http_headers=head)
            )


def counts(step):
    return {name: metric.total for name, metric in step.stats.stats.items() if name.startswith("dropped")}


@pytest.mark.parametrize(("executor", "reader"), [("local", "WarcReader"), ("ray", "PageReader")])
def test_a_pipeline_gives_the_rows_of_the_command(executor, reader, mob, tmp_path):
    write_warc(tmp_path / "old.warc.gz", {f"http://daily.test/{n}": site_page("daily", n) for n in range(10, 16)})
    assert mob("template", "learn", tmp_path / "old.warc.gz", "--out", tmp_path / "templates.json").returncode == 0
    bad = {"http://bad.test/deep": "<!doctype html>" + "<div>" * 20_000, "http://bad.test/bare": "<!doctype html><hr>"}
    write_warc(tmp_path / "crawl/0.warc.gz", bad | {f"http://daily.test/{n}": site_page("daily", n) for n in range(3)})
    write_warc(tmp_path / "crawl/1.warc.gz", {"http://other.test/": site_page("other", 0)})

    command = [sys.executable, "-m", "tests.support.datatrove_run", executor, reader]
    done = subprocess.run(command, cwd=tmp_path, env=mob_environment("data"), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr

    files = sorted((tmp_path / "out").iterdir())
    documents = [json.loads(line) for file in files for line in gzip.decompress(file.read_bytes()).splitlines()]
    options = ("--format", "markdown", "--chunks", 400, "--template", tmp_path / "templates.json")
    rows = map(json.loads, mob("template", "strip", tmp_path / "crawl", *options).stdout.splitlines())
    assert (len(files), len(documents)) == (2, 4)
    for document, row in zip(documents, (row for row in rows if row["text"]), strict=True):
        assert document["text"] == row["text"]
        for name in ("url", "title", "author", "date", "language", "site", "type", "chunks"):
            assert document["metadata"][name] == row.get(name, "")
        assert ("source_date" in document["metadata"]) == (reader == "WarcReader")
    assert documents[0]["text"] == "# " + "\n\n".join(story("daily", 0))
    logged = json.loads((tmp_path / "logs" / "stats.json").read_text())[1]["stats"]
    stats = {name: value["total"] if isinstance(value, dict) else value for name, value in logged.items()}
    assert (stats["total"], stats["forwarded"], stats["with_template"], stats["dropped"]) == (6, 4, 3, 2)
    assert [count for name, count in stats.items() if name.startswith("dropped: ")] == [1, 1]


def test_pages_that_hang_crash_or_fail_are_counted_and_the_rest_go_on(monkeypatch):
    parse_page = steps.parse_page
    faults = {
        "<p>hang": lambda: time.sleep(600),
        "<p>crash": lambda: os.kill(os.getpid(), signal.SIGKILL),
        "<p>fail": lambda: 1 / 0,
    }
    monkeypatch.setattr(steps, "parse_page", lambda html, *rest: faults.get(html, bool)() or parse_page(html, *rest))
    step = steps.MainTextExtractor(timeout=4)
    pages = [*faults, "%PDF-1.7", "<p>The mill grinds rye."]
    assert [each.text for each in step(Document(html, "id") for html in pages)] == ["The mill grinds rye."]
    assert counts(step) == {
        "dropped": 4,
        "dropped: It took too long": 1,
        "dropped: Its process died": 1,
        "dropped: MoB failed with ZeroDivisionError": 1,
        "dropped: This is binary data, not HTML": 1,
    }


def test_the_parquet_writer_keeps_what_the_first_document_lacks(tmp_path):
    pages = ["<p>The mill grinds rye.", site_page("daily", 0)]
    list(ParquetWriter(str(tmp_path), batch_size=1)(steps.MainTextExtractor()(Document(html, "id") for html in pages)))
    assert [row["metadata"]["title"] for row in read_table(tmp_path).to_pylist()] == ["", story("daily", 0)[0]]


def test_a_cut_file_gives_its_whole_pages_and_a_reason(tmp_path):
    write_warc(file := tmp_path / "cut.warc.gz", {f"http://daily.test/{n}": site_page("daily", n) for n in range(3)})
    file.write_bytes(file.read_bytes()[:-300])
    reader = steps.PageReader(str(tmp_path))
    assert [each.metadata["url"] for each in reader() if not each.metadata["truncated"]] == [
        "http://daily.test/0",
        "http://daily.test/1",
    ]
    assert counts(reader)["dropped"] == 1


def test_a_wrong_file_of_templates_is_refused_at_once(tmp_path):
    (tmp_path / "templates.json").write_text("[]")
    with pytest.raises(InputError, match="is not a file of site templates"):
        steps.MainTextExtractor(templates=tmp_path / "templates.json")


@pytest.mark.skipif(not CASES.is_dir(), reason="the shared cases are absent")
def test_real_crawls_give_the_text_of_their_pages():
    expected = [
        (alone.url, alone.text)
        for page in read_pages([CASES], print)
        for alone in strip_pages([page], print, jobs=1)
        if alone.text
    ]
    documents = steps.MainTextExtractor()(steps.PageReader(str(CASES))())
    assert [(each.metadata["url"], each.text) for each in documents] == expected
    assert len(expected) > 10
