import gzip
import io

import brotli
import pytest
from hypothesis import given
from hypothesis import strategies as st
from warcio.archiveiterator import ArchiveIterator

from pageseg.errors import InputError
from pageseg.files import warc
from pageseg.files.archive import Archive, Resource
from pageseg.limits import Limits
from tests.support.page_files import answer, record

PAGE = Resource("http://site.test/", b"<p>Page</p>", "text/html")
SMALL = Limits(upload_bytes=2**20)


@given(st.lists(st.tuples(st.text(), st.binary(), st.text()), max_size=4), st.none() | st.text())
def test_any_resources_come_back_from_a_valid_warc(entries, rendered):
    resources = [
        Resource(f"http://site.test/{number}/{path}", body, "image/png", headers=(("X-Note", note),))
        for number, (path, body, note) in enumerate(entries)
    ]
    data = warc.write(Archive(PAGE.url, (*resources, PAGE), rendered))
    for found in ArchiveIterator(io.BytesIO(data), check_digests="raise"):
        found.content_stream().read()
    archive = warc.read(data)
    assert (archive.url, archive.rendered) == (PAGE.url, rendered)
    assert [archive.find(resource.url).body for resource in resources] == [resource.body for resource in resources]


@given(st.data())
def test_a_damaged_warc_gives_an_archive_or_a_message(data):
    whole = gzip.decompress(warc.write(Archive(PAGE.url, (PAGE,), "<p>Rendered")))
    at = data.draw(st.integers(0, len(whole)))
    try:
        archive = warc.read(whole[:at] + data.draw(st.binary(max_size=3)) + whole[at + data.draw(st.integers(0, 40)) :])
    except InputError:
        return
    assert archive.page() is not None


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_reads_what_crawlers_write(pack):
    zipped = gzip.compress(b"first")
    chunked = b"%x\r\n%s\r\n0\r\n\r\n" % (len(zipped), zipped)
    digest = "WARC-Payload-Digest: sha1:A\r\n"
    records = [
        record(b"HTTP/1.1 301 Moved\r\nLocation: /\r\nContent-Type: text/html\r\n\r\n", url="http://site.test/old"),
        record(answer(chunked, "Transfer-Encoding: chunked\r\nContent-Encoding: gzip\r\n"), fields=digest),
        record(answer(brotli.compress(b"second"), "Content-Encoding: br\r\n"), url="<http://site.test/b>"),
        record(answer(b""), "revisit", "http://site.test/again", digest),
    ]
    archive = warc.read(pack(b"".join(records)))
    assert archive.url == "http://site.test/"
    bodies = [archive.find(f"https://site.test/{path}").body for path in ("old", "b", "again")]
    assert bodies == [b"first", b"second", b"first"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (record(answer(b"<p>Cut short"))[:-10], "cut short"),
        (gzip.compress(record(answer(b"<p>Cut short")))[:-12], "cut short"),
        (b"WARC/1.0\r\n" + b"A: b\r\n" * 100_000, "damaged"),
        (record(b"HTTP/1.1 404 Not Found\r\nContent-Type: text/html\r\n\r\n"), "no HTML page"),
        (gzip.compress(record(answer(bytes(4 * 2**20)))), "unpacks to over 3 MB"),
        (record(answer(gzip.compress(bytes(4 * 2**20)), "Content-Encoding: gzip\r\n")), "over 1 MB"),
        (record(answer(brotli.compress(bytes(4 * 2**20), quality=1), "Content-Encoding: br\r\n")), "over 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_broken_archives_and_bombs_are_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        warc.read(data, SMALL)
