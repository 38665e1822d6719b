import pytest

from pageseg.mining.acquisition import Acquirer, Document

ISBN = "9780306406157"
PAGE = "<title>The Tide</title><h1>The Tide</h1><p>A story of the sea, told by those who live beside it.</p>"


@pytest.mark.parametrize(
    ("markup", "found"),
    [
        (f"<div hidden><meta itemprop=isbn content={ISBN}></div>", ISBN),
        (f"<span itemprop=isbn content={ISBN}></span>", ISBN),
        (f"<div style='display:none'><span itemprop=isbn>{ISBN}</span></div>", ISBN),
        (f'<div hidden><script type="application/ld+json">{{"isbn": "{ISBN}"}}</script></div>', ISBN),
        (f"<iframe srcdoc='<p>ISBN: {ISBN}'></iframe>", ISBN),
        (f"<p hidden>ISBN: {ISBN}</p>", None),
    ],
)
def test_what_is_hidden_counts_only_as_metadata(book, markup, found):
    (result,) = Acquirer(book).acquire([Document(PAGE + markup)])
    assert result.data.get("isbn_13") == found
