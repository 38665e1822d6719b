import json
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from pageseg.formats.data_set_read import read_data_set
from tests.support.generated_sites import site_page
from tests.support.page_files import response, warc_gz
from tests.support.services import Postgres

CRAWL = [response("/a", b"<p>First"), response("/b", b"<p>Second")]


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def stored(mob, tmp_path):
    assert mob("export", "crawl", "--format", "mob", "--out", tmp_path / "out").returncode == 0
    return [page.snapshot for page in read_data_set(tmp_path / "out").pages]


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


@pytest.mark.slow
def test_a_phone_capture_of_a_known_file_is_added_once_to_the_same_page(mob, tmp_path):
    (story := tmp_path / "story.html").write_text("<p>Story")
    flags = ([], ["--device", "desktop"], ["--device", "phone"], ["--device", "phone"])
    ids = [lines(mob("add", story, "--collection", "crawl", "--offline", *each))[0]["capture"] for each in flags]
    assert ids[0] == ids[1] != ids[2] == ids[3]
    assert [page.width for page in stored(mob, tmp_path)] == [1366, 390]
    assert len({page.id for page in read_data_set(tmp_path / "out").pages}) == 1


@pytest.fixture
def story(tmp_path):
    (tmp_path / "story.html").write_text("<p>Story")
    return tmp_path / "story.html"


def python(mob, code):
    done = mob("manage", "shell", "--no-imports", "--command", f"from repository.models import *\n{code}")
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@pytest.mark.slow
def test_a_new_collection_is_public_only_on_request_and_the_audience_is_told(mob, story):
    assert "only its members and admins see" in mob("add", story, "--collection", "crawl").stderr
    assert "everybody can see" in mob("add", story, "--collection", "open", "--public").stderr
    assert "default is public: everybody can see" in mob("add", story).stderr
    for words in (["--private"], ["--collection", "crawl", "--public"], ["--collection", "x", "--public", "--private"]):
        refused = mob("add", story, *words)
        assert (refused.returncode, refused.stdout) == (2, "")
    listed = python(mob, "print(*Collection.objects.order_by('slug').values_list('slug', 'public'))")
    assert listed == "('crawl', False) ('default', True) ('open', True)"


@pytest.mark.slow
def test_a_page_that_was_taken_down_is_reported_under_any_name_and_in_any_view(mob, story, tmp_path):
    (crawl := tmp_path / "crawl.warc.gz").write_bytes(warc_gz(CRAWL))
    assert mob("add", story, crawl, "--offline").returncode == 0
    python(mob, "Page.objects.exclude(url='http://site.test/b').update(taken_down=True)")
    renamed = story.rename(tmp_path / "renamed.html")
    for view in ([], ["--dark"]):
        done = mob("add", renamed, crawl, "--offline", *view)
        assert (done.returncode, [line["url"] for line in lines(done)]) == (2, ["http://site.test/b"])
        assert "renamed.html: An admin has taken this page down" in done.stderr
        assert "(http://site.test/a): An admin has taken this page down" in done.stderr


@pytest.mark.slow
def test_allowing_private_addresses_captures_again_only_what_was_refused_some(mob, story, site, tmp_path):
    (styled := tmp_path / "styled.html").write_text(f"<p>Styled<img src={site.picture('/red.png', 'red')}>")
    flags = ([], ["--allow-private-addresses"], ["--allow-private-addresses"], [])
    runs = [[line["capture"] for line in lines(mob("add", story, styled, *each))] for each in flags]
    assert (runs[0][0], site.requests) == (runs[1][0], ["/red.png"])
    assert runs[0] != runs[1] == runs[2] == runs[3]


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.services)])
def database(request):
    if request.param == "sqlite":
        yield {}
        return
    with Postgres() as postgres:
        yield {"DATABASE_URL": postgres.url}


@pytest.mark.slow
def test_two_runs_at_once_make_one_collection_and_one_capture_of_each_page(mob, database, tmp_path):
    mob = partial(mob, **database)
    folders = [tmp_path / "one", tmp_path / "two"]
    for folder in folders:
        folder.mkdir()
        (folder / "crawl.warc").write_bytes(b"".join(CRAWL))
        (folder / "same.html").write_text("<p>Same")
        (folder / f"told by {folder.name}.html").write_text("<p>Story")
    with ThreadPoolExecutor() as pool:
        one, two = pool.map(lambda folder: mob("add", folder, "--collection", "New crawl", "--offline"), folders)
    assert (one.returncode, two.returncode) == (0, 0), one.stderr + two.stderr
    assert [line["capture"] for line in lines(one)] == [line["capture"] for line in lines(two)]
    counts = "print(Collection.objects.get(slug='new-crawl').page_count, Page.objects.count(), Capture.objects.count())"
    assert python(mob, counts) == "4 4 4"
