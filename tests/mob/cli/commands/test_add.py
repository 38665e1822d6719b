import json

from pageseg.formats.reading import read_data_set
from tests.pageseg.test_html_files import warc
from tests.support.generated_sites import site_page


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def stored(mob, tmp_path):
    assert mob("export", "crawl", "--format", "mob", "--out", tmp_path / "out").returncode == 0
    return [page.snapshot for page in read_data_set(tmp_path / "out").pages]


def test_files_and_a_crawl_are_captured_once_and_a_bad_file_is_named(mob, tmp_path):
    saved = tmp_path / "saved"
    saved.mkdir()
    (saved / "crawl.warc.gz").write_bytes(warc(compressed=True))
    (saved / "empty.html").write_text("")
    (saved / "story.html").write_text(site_page("alpha", 1))

    first, again = (mob("add", saved, "--collection", "crawl", "--offline") for _ in range(2))
    assert (first.returncode, "empty.html: The file is empty" in first.stderr) == (2, True)
    assert lines(again) == lines(first)
    pages = {page.url: page.html for page in stored(mob, tmp_path)}
    assert set(pages) == {"", "http://site.test/a", "http://site.test/b"}
    assert "café" in pages["http://site.test/a"]
    assert "file.invalid" not in pages["http://site.test/a"]


def test_a_saved_page_keeps_its_styles_and_its_frame_is_no_page(mob, tmp_path):
    (belongings := tmp_path / "saved/Story_files").mkdir(parents=True)
    (belongings / "look.css").write_text("p { height: 3000px }")
    (belongings / "advert.html").write_text("<p>Buy")
    page = '<link rel=stylesheet href="Story_files/look.css"><p>Story<iframe src="Story_files/advert.html"></iframe>'
    (tmp_path / "saved/Story.html").write_text(page)
    assert mob("add", tmp_path / "saved", "--collection", "crawl", "--offline").returncode == 0
    assert [page.height > 3000 for page in stored(mob, tmp_path)] == [True]


def test_a_bad_file_makes_no_collection_and_an_import_of_pages_names_this_command(mob, tmp_path):
    (tmp_path / "paper.html").write_text("%PDF-1.7")
    assert mob("add", tmp_path / "absent.html", tmp_path / "paper.html", "--collection", "crawl").returncode == 2
    assert 'no collection "crawl"' in mob("truth", "crawl").stderr
    (tmp_path / "story.html").write_text(site_page("alpha", 1))
    assert "use `mob add`" in mob("import", tmp_path / "story.html").stderr


def test_a_phone_capture_of_a_known_file_is_added_once_to_the_same_page(mob, tmp_path):
    (story := tmp_path / "story.html").write_text("<p>Story")
    flags = ([], ["--device", "desktop"], ["--device", "phone"], ["--device", "phone"])
    ids = [lines(mob("add", story, "--collection", "crawl", "--offline", *each))[0]["capture"] for each in flags]
    assert ids[0] == ids[1] != ids[2] == ids[3]
    assert [page.width for page in stored(mob, tmp_path)] == [1366, 390]
    assert len({page.id for page in read_data_set(tmp_path / "out").pages}) == 1
