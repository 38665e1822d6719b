"""The quick ways that a crawl takes give what the plain ones do."""

import random
from urllib.parse import urljoin

from w3lib.url import safe_url_string

from pageseg.address_keys import TOKEN, address_of, without_tokens
from pageseg.addresses import absolute_address, escaped
from pageseg.crawler.page_facts import PageFacts


def texts(parts, longest, count=3_000):
    chance = random.Random(0)
    return ("".join(chance.choices(parts, k=chance.randint(1, longest))) for _ in range(count))


def test_tokens_are_taken_out_of_any_text():
    parts = [*"a7 -é_٣<", "word", "abcdefghij", "1234", "abcdefab-abcd-abcd-abcd-abcdefabcdef", "\ud800"]
    for text in texts(parts, 12):
        assert without_tokens(text) == TOKEN.sub("", text)


def test_an_address_that_looks_plain_needs_no_escapes():
    names = ("a.example", "a-b.example:80", "a.example:443", "A.example", "xn--a.example", "-")
    for host in (*names, "127.0.0.1:59999", "127.1", "0x7f.1", "010.0.0.1"):
        for path in texts([*"/aZ._~-/ é%", "..", "?a"], 4, 500):
            assert escaped(url := f"http://{host}/{path}") == safe_url_string(url)


def test_a_plain_path_is_joined_as_any_other():
    for base in ("https://a.example:81/b/c?d#e", "http://u@a.example/", "http://a.example", "file:///b"):
        for link in texts([*"///a.-?#;", ".."], 6):
            assert absolute_address(base, link) == urljoin(base, link)


def test_a_link_leads_to_the_same_address_from_the_root_of_the_site():
    base = "https://a.example/b/c.html?d=1"
    for link in texts([*"//a.?;", "..", "https://", "http:", "b.example"], 4):
        links = PageFacts(f'<a href="{link}">', base, has_routes=False, with_files=False).links
        assert not links or links == [address_of(absolute_address(base, link))]
