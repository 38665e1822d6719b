"""Adding pages to a real server, through a proxy that loses the first answer to each write."""

import pytest

from pageseg import ApiError, Client, PagesFailed
from pageseg.client.saved_pages import as_upload
from pageseg.files import warc
from pageseg.files.page_read import read_pages
from tests.support.page_files import mhtml, response, warc_gz
from tests.support.relay import relay_to
from tests.support.server import wait_until


def save_pages(folder):
    (folder / "mill_files").mkdir(parents=True)
    (folder / "mill.html").write_text("<title>Mill</title><link rel=stylesheet href=mill_files/a.css><p>Rye")
    (folder / "mill_files" / "a.css").write_text("@import 'b.css';")
    (folder / "mill_files" / "b.css").write_text("p { height: 1500px }")
    (folder / "mill_files" / "unused.css").write_text("p { color: red }")
    (folder / "plain.html").write_text("<title>Plain</title><p>Oats")
    (folder / "saved.mhtml").write_bytes(mhtml(b"<title>Saved</title><p>Spelt", "http://site.test/saved"))
    crawl = [response(f"http://site.test/{name}", f"<title>{name}</title><p>{name}".encode()) for name in "AB"]
    (folder / "crawl.warc.gz").write_bytes(warc_gz(crawl))
    return folder


def test_a_saved_page_takes_along_what_it_shows_and_is_always_the_same(tmp_path):
    def uploads():
        return [as_upload(page) for page in read_pages([tmp_path], lambda *skip: None)]

    save_pages(tmp_path)
    names = [resource.url.rpartition("/")[2] for resource in warc.read(dict(uploads())["mill.html"]).resources]
    assert names == ["mill.html", "a.css", "b.css"]
    assert len(uploads()) == 5
    assert uploads() == uploads()


@pytest.mark.slow
@pytest.mark.browser
@pytest.mark.usefixtures("no_pauses")
def test_pages_are_added_once_and_each_failure_is_told(server, site, tmp_path):
    [api] = server.add_users("adds-by-client", role="evaluator")

    def captures():
        pages = api.get("pages", params={"collection": "~me"}).json()["results"]
        return [api.get(f"captures/{capture}").json() for page in pages for capture in page["captures"]]

    def let_captures_end():
        wait_until(lambda: all(capture["status"] != "pending" for capture in captures()))

    live, missing = site.page("<p>Barley", "/live"), site.url("/missing")
    sources = [live, live, missing, save_pages(tmp_path / "saved"), tmp_path / "absent.html", "ftp://site.test/", None]
    with relay_to(server, let_captures_end) as relay:
        relay.loses_answers, mob = True, Client(relay.url, api.token)
        with pytest.raises(PagesFailed, match="4 could not be added, and 6 are ready") as caught:
            mob.add_pages("~me", sources)
        added = {capture.title: capture for capture in caught.value.captures}
        assert set(added) == {"A page", "Mill", "Plain", "Saved", "A", "B"}
        assert added["Mill"].height > 1500
        assert "404" in {failure.place: failure.message for failure in caught.value.failures}[missing]
        assert len(captures()) == 7

        told = []
        site.page("<p>Here now", "/missing")
        again = mob.add_pages("~me", sources, on_failure=told.append)
        assert (len(told), len(again), len(captures())) == (3, 7, 7)
        assert set(again) > set(added.values())

        [phone] = mob.add_pages("~me", live, device="phone")
        [newer] = mob.add_pages("~me", live, again=True)
        assert (phone.width, len(captures())) == (390, 9)
        assert mob.add_pages("~me", live) == [newer] != [added["A page"]]
        with pytest.raises(ApiError, match="no such category"):
            mob.add_pages("~me", sources[3], category="none", on_failure=told.append)
