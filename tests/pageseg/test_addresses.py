import pytest
from hypothesis import given
from hypothesis import strategies as st

from pageseg.addresses import host_of, normalise_url, site_of
from pageseg.errors import InputError


@pytest.mark.parametrize(
    ("typed", "normal"),
    [
        (" HTTP://Example.ORG:80 ", "http://example.org/"),
        ("https://user:secret@example.org:8443/a#top", "https://example.org:8443/a"),
        ("https://example.org/café menu?q=a&utm_source=x&b=%20", "https://example.org/caf%C3%A9%20menu?q=a&b=%20"),
        ("https://bücher.example/#/inbox", "https://xn--bcher-kva.example/#/inbox"),
        ("http://[::1]:8000/A", "http://[::1]:8000/A"),
    ],
)
def test_spellings_of_an_address_become_one(typed, normal):
    assert normalise_url(typed) == normal


@pytest.mark.parametrize(
    "address", ["javascript:alert(1)", "file:///etc/hosts", "", "http://", "http://a\0b/", "http://a:x/", "http://[/"]
)
def test_what_is_no_web_page_is_refused(address):
    with pytest.raises(InputError, match="address"):
        normalise_url(address)


@given(st.sampled_from(["http://", "https://example.org/"]), st.text())
def test_any_text_is_refused_or_reaches_a_fixed_point(start, rest):
    try:
        normal = normalise_url(start + rest)
    except InputError:
        return
    assert normalise_url(normal) == normal


@pytest.mark.parametrize(
    ("url", "site"),
    [
        ("https://news.bbc.co.uk/a", "bbc.co.uk"),
        ("http://WWW.example.org:8080/", "example.org"),
        ("https://ana.github.io/", "ana.github.io"),
        ("http://192.0.2.7/", "192.0.2.7"),
        ("http://intranet/", "intranet"),
        ("", ""),
    ],
)
def test_a_site_is_a_registered_domain(url, site):
    assert site_of(url) == site


@pytest.mark.parametrize(
    ("url", "host"),
    [
        ("https://reader:secret@WWW.Shop.example:8443/www.a", "shop.example"),
        ("https://bücher.example/", "bücher.example"),
        ("https://[unclosed/", ""),
        ("saved/page.html", ""),
    ],
)
def test_a_host_is_named_without_www(url, host):
    assert host_of(url) == host
