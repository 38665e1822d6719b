import io
import tracemalloc
from pathlib import Path

import pytest

from pageseg.files.page_read import Notice, read_pages, read_stream
from tests.support.page_files import answer, record, response, revisit, story, wacz, warc_gz

CASES = Path(__file__).parents[4] / "shared" / "cases" / "files"


def read(*records):
    """The pages by their paths, the notices and the failures."""
    reasons = []
    pages = list(read_stream(io.BytesIO(b"".join(records)), "crawl", lambda _, reason: reasons.append(reason)))
    notices = [reason for reason in reasons if isinstance(reason, Notice)]
    return {path(page): page for page in pages}, notices, [reason for reason in reasons if reason not in notices]


def path(item):
    return item.url.removeprefix("http://site.test")


def moved(source, target):
    return response(source, b"<p>Moved", headers=f"Location: {target}\r\n", status="301 Moved")


def test_frames_robots_errors_redirects_and_sitemaps_are_no_pages():
    pages, notices, failures = read(
        response("/early-frame", story(0)),
        response("/robots.txt", story(0)),
        response(
            "/1", story(1, "<base href=/in/>", "<IFRAME src=../early-frame></iframe><iframe src='old#x'></iframe>")
        ),
        moved("/in/old", "/late-frame"),
        response("/late-frame", story(0, extra="<iframe src=/1></iframe>")),
        response("/gone", story(0), status="404 Not Found"),
        response("/map", b"<urlset></urlset>"),
        record(b"GET /part HTTP/1.1\r\nSec-Fetch-Dest: empty\r\n\r\n", "request", "http://site.test/part"),
        response("/part", b"<p>More"),
        response("/2", story(2, extra="<iframe src=/2></iframe><!-- <iframe src=/untyped> -->")),
        response("/untyped", story(3), ""),
    )
    assert (list(pages), failures) == (["/1", "/2", "/untyped"], [])
    assert [notice.partition(":")[0].removeprefix("Passed over as ") for notice in notices] == [
        "a frame or a part of another page (3)",
        "a robots.txt (1)",
        "a redirect (1)",
        "an error answer (1)",
        "a sitemap (1)",
    ]


def test_a_page_that_a_wacz_lists_stays_one_though_it_is_framed():
    records = [response("/1", story(1, extra="<iframe src=/2></iframe>")), response("/2", story(2))]
    assert [list(read(wacz(records, listed=listed))[0]) for listed in (["/1"], ["/1", "/2"])] == [["/1"], ["/1", "/2"]]


def test_each_page_has_its_own_resources_wherever_they_stand():
    head = "<link rel=stylesheet href=/site.css><link rel=next href=/2>"
    first = "<img srcset='a.png 1x,b.png 2x'><iframe src=/frame></iframe><a href=/c.png>Large</a>"
    pages, _, _ = read(
        response("/site.css", b"@import 'css/more.css';", "text/css"),
        response("/1", story(1, head, first)),
        response("/2", story(2, head, "<p style='background: url(old.png)'>")),
        response("/css/more.css", b"@media screen {p {background: url(back.png)}}", "text/css"),
        response("/frame", b"<img data-src=d.png>"),
        moved("/old.png", "c.png"),
        *(response(f"/{name}.png", b"\x89PNG", "image/png") for name in ("a", "b", "c", "d", "css/back")),
    )
    shared = {"/site.css", "/css/more.css", "/css/back.png"}
    assert {name: set(map(path, page.archive().resources)) for name, page in pages.items()} == {
        "/1": {"/1", "/a.png", "/b.png", "/frame", "/d.png", *shared},
        "/2": {"/2", "/old.png", "/c.png", *shared},
    }


def test_a_page_gets_the_style_sheet_of_its_own_visit():
    head = "<link rel=stylesheet href=/s.css>"
    visits = (response(f"/{n}", story(n, head)) + response("/s.css", b"/* %d */" % n, "text/css") for n in (1, 2))
    sheets = [page.archive().find("http://site.test/s.css").body for page in read(*visits)[0].values()]
    assert sheets == [b"/* 1 */", b"/* 2 */"]


def test_a_revisit_finds_its_original_in_any_file_of_a_wacz():
    by_address = record(
        answer(b""), "revisit", "http://site.test/3", "WARC-Refers-To-Target-URI: http://site.test/1\r\n"
    )
    early = [revisit("/2", story(1)), by_address, revisit("/1", story(1)), revisit("/lost", story(9))]
    pages, notices, failures = read(wacz(early, [response("/1", story(1))]))
    assert {name: page.data for name, page in pages.items()} == dict.fromkeys(["/2", "/3", "/1"], story(1))
    assert notices == ["Passed over as an unchanged repeat (1): http://site.test/1"]
    assert ["another file" in failure for failure in failures] == [True]


def test_a_page_that_was_archived_in_part_has_a_note_and_a_broken_one_costs_only_itself():
    pages, _, failures = read(
        response("/marked", story(1)[:200], fields="WARC-Truncated: length\r\n"),
        response("/short", story(1)[:200], headers="Content-Length: 900\r\n"),
        response("/broken", bytes(range(256)), headers="Content-Encoding: compress\r\n"),
        response("/whole", story(1)),
    )
    assert {name: len(page.notes) for name, page in pages.items()} == {"/marked": 1, "/short": 1, "/whole": 0}
    assert ["damaged" in failure for failure in failures] == [True]


def test_a_crawl_is_not_held_in_memory():
    picture = b"\x89PNG" + bytes(2**18)
    data = warc_gz(
        response(f"/{n}", story(n, extra=f"<img src={n}.png>")) + response(f"/{n}.png", picture, "image/png")
        for n in range(200)
    )
    tracemalloc.start()
    sizes = [len(page.archive().resources) for page in read_stream(io.BytesIO(data), "crawl", print)]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (sizes, peak < 8 * 2**20) == ([2] * 200, True)


@pytest.mark.skipif(not CASES.is_dir(), reason="needs ../shared/cases")
def test_the_shared_cases():
    pages = list(read_pages([CASES], print))
    names = [Path(page.file).name for page in pages]
    assert len(set(names)) == 11
    assert {name for name in names if names.count(name) == 2} == {"br.warc.gz", "revisit.warc.gz", "two.arc.gz"}
    assert [Path(page.file).name for page in pages if page.notes] == ["truncated.warc.gz"]
    assert (len(pages), all("</h1>" in page.text() for page in pages)) == (14, True)
