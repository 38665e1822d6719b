import gzip
from contextlib import suppress
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pageseg.address_keys import address_of
from pageseg.addresses import normalise_url
from pageseg.crawler.listings import Listing, read_listing
from pageseg.errors import InputError

A, B = "https://a.test/caf%C3%A9?x=1&copy=2", "https://a.test/b"
SITEMAP = """<?xml version="1.0" encoding="{}"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:image="urn:image">
<url><image:image><image:loc>https://a.test/i.png</image:loc></image:image><loc> {} </loc></url>
<url><loc>https://a.test/b</loc></url></urlset>"""
PLAIN = SITEMAP.format("UTF-8", "https://a.test/café?x=1&amp;copy=2")


@pytest.mark.parametrize(
    "data",
    [
        PLAIN.encode(),
        gzip.compress(PLAIN.encode()),
        f"\n\n{PLAIN}<!-- cached --><p>".encode("utf-8-sig"),
        PLAIN.replace("UTF-8", "UTF-16").encode("utf-16"),
        PLAIN.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
        SITEMAP.format("UTF-8", A).encode(),
        SITEMAP.format("UTF-8", f"<![CDATA[{A}]]>").encode(),
        f"""<rss><channel><link>https://a.test/</link><image><url>https://a.test/i.png</url></image>
        <item><title>One&nbsp;post</title><link>{escape(A)}</link></item>
        <item><guid>{B}</guid></item></channel></rss>""".encode(),
        f"""<feed xmlns="http://www.w3.org/2005/Atom" xml:base="https://a.test/"><link href="/"/>
        <entry><link rel="edit" href="/e"/><link href="{escape(A)}"/></entry>
        <entry><link href="b"/></entry></feed>""".encode(),
        f'{{"version": "https://jsonfeed.org/version/1.1", "items": [{{"url": "{A}"}}, {{"url": "{B}"}}]}}'.encode(),
        f"{A}\r\n\r\na.test/b\r\n".encode("utf-16"),
    ],
)
def test_every_form_gives_the_same_pages(data):
    assert read_listing(data) == Listing([A, B])


def test_what_cannot_be_read_is_said():
    cut = read_listing(PLAIN.encode()[:-30])
    assert cut.pages == [A]
    assert "XML is damaged" in cut.problem
    assert read_listing(f"Name;Address\nOne;{B}\n".encode()).problem.endswith("left out: 1.")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no web address"),
        (b"<html><p>Not found", "no sitemap, feed or list"),
        (b"<urlset><url><loc>", "XML is damaged"),
        (gzip.compress(PLAIN.encode())[:-20], "cut short"),
    ],
)
def test_what_lists_nothing_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        read_listing(data)


paths = st.text("abé/&=?%;1 ", max_size=12).map(lambda path: f"https://a.test/p{path}x")


@given(st.lists(paths, min_size=1, max_size=5))
def test_a_sitemap_gives_back_its_addresses(urls):
    entries = "".join(f"<url><loc>{escape(url)}</loc></url>" for url in urls)
    assert read_listing(f"<urlset>{entries}</urlset>".encode()).pages == list(map(normalise_url, urls))


@given(st.integers(0, len(PLAIN)), st.binary(max_size=8))
def test_damage_gives_web_addresses_or_a_refusal(at, damage):
    with suppress(InputError):
        pages = read_listing(PLAIN.encode()[:at] + damage + PLAIN.encode()[at:]).pages
        assert all(page.startswith(("http://", "https://")) for page in pages)


@given(paths)
def test_a_cleaned_address_keeps_its_key(url):
    assert address_of(address_of(url).url) == address_of(url)
