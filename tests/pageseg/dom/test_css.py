import pytest

from pageseg.dom.css import CssRewriter
from pageseg.dom.resources import page_addresses, sheet_addresses
from pageseg.errors import InputError

SITE = "https://site.test/"


@pytest.mark.parametrize(
    ("css", "names"),
    [
        ("@import 'a' print; @import url(b);", "a b"),
        (r"@media print{p{background:URL( a\(1\) ),url('b#view')}}", "a(1) b"),
        ("p{background:image-set('a' 1x, url(b) 2x)}", "a b"),
        ("@font-face{src:url(a) format('woff')} p{& b{background:url(b)}}", "a b"),
        ("/* url(a) */ @namespace url(b); p{content:'url(c)';fill:url(#d);cursor:url(data:,)}", ""),
    ],
)
def test_a_sheets_addresses_are_those_that_a_browser_loads(css, names):
    assert sheet_addresses(css, SITE) == [SITE + name for name in names.split()]


def test_a_pages_addresses_start_from_its_base():
    html = (
        '<base href="/x/"><link rel=stylesheet href=a><link rel=icon href=no><script src=no></script><a href=no></a>'
        '<iframe src=b></iframe><img src=c srcset="c, d 2x"><style>p{mask:url(e)}</style><p style="mask:url(f)">'
    )
    assert page_addresses(html, SITE) == [f"{SITE}x/{name}" for name in "abcdef"]


def test_a_sheet_cannot_end_its_element():
    assert "</style" not in CssRewriter(str, str).sheet(r"p{content:'\3c/style>'}")


def test_endless_nesting_is_refused():
    with pytest.raises(InputError, match="nested too deeply"):
        CssRewriter(str, str).sheet("p{color:" + "(" * 5_000)
