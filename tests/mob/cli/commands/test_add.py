import json

from pageseg.formats.reading import read_data_set
from tests.pageseg.test_html_files import warc
from tests.support.generated_sites import site_page


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_files_and_a_crawl_are_captured_once_and_a_bad_file_is_named(mob, tmp_path):
    saved = tmp_path / "saved"
    saved.mkdir()
    (saved / "crawl.warc.gz").write_bytes(warc(compressed=True))
    (saved / "empty.html").write_text("")
    (saved / "story.html").write_text(site_page("alpha", 1))

    first, again = (mob("add", saved, "--collection", "crawl", "--offline") for _ in range(2))
    assert (first.returncode, "empty.html: It is empty" in first.stderr) == (2, True)
    assert [line["status"] for line in lines(first)] == ["ready"] * 3
    assert lines(again) == lines(first)

    assert mob("export", "crawl", "--format", "mob", "--out", tmp_path / "out").returncode == 0
    pages = [page.snapshot for page in read_data_set(tmp_path / "out").pages]
    assert len(pages) == 3
    assert "café" in next(page.html for page in pages if page.url == "http://site.test/a")


def test_a_page_that_failed_is_tried_again(mob, tmp_path):
    page = tmp_path / "story.html"
    page.write_text(site_page("alpha", 1))
    assert lines(mob("add", page, "--no-wait"))[0]["status"] == "pending"
    failed = mob("add", page, MOB_CHROMIUM=str(tmp_path / "absent"))
    assert (failed.returncode, "Chromium" in failed.stderr) == (2, True)
    assert lines(mob("add", page))[0]["status"] == "ready"


def test_a_wrong_path_makes_no_collection_and_an_import_of_pages_names_this_command(mob, tmp_path):
    assert mob("add", tmp_path / "absent.html", "--collection", "crawl").returncode == 2
    assert 'no collection "crawl"' in mob("truth", "crawl").stderr
    (tmp_path / "story.html").write_text(site_page("alpha", 1))
    assert "use `mob add`" in mob("import", tmp_path / "story.html").stderr
