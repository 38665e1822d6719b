import pytest

from pageseg.mining.outline import outline_of_html
from pageseg.mining.site_templates import render

PAGE = """<h2>A <em>title</em></h2>
<p onclick="x()">See <a href="/b c">the <b>rest</b></a>. <img src="i.png" alt="A cat">
<ol><li>one<ul><li>inner</ul><li>two</ol><blockquote><p>said</blockquote><pre>a &lt; b\n  c</pre>
<table><tr><td><th>B<tr><td>1<td><code>x|y</code><td>3</table>"""


def whole(html, output):
    outline = outline_of_html(html, "https://site.test/a/", formatting=True)
    return render(outline, range(len(outline.chunks)), output)


def test_markdown():
    assert whole(PAGE, "markdown").split("\n\n") == [
        "## A *title*",
        "See [the **rest**](https://site.test/b%20c). ![A cat](https://site.test/a/i.png)",
        "1. one\n   - inner\n2. two",
        "> said",
        "```\na < b\n  c\n```",
        "|  | B |  |\n| --- | --- | --- |\n| 1 | `x\\|y` | 3 |",
    ]


def test_html_keeps_the_structure_and_the_text():
    cleaned = whole(PAGE, "html")
    assert whole(cleaned, "markdown") == whole(PAGE, "markdown")
    assert "onclick" not in cleaned


@pytest.mark.parametrize("address", ["javascript:alert(1)", " JaVa\tScript:alert(1)", "data:text/html,alert(1)"])
@pytest.mark.parametrize("output", ["markdown", "html"])
def test_addresses_that_run_code_are_dropped(address, output):
    assert "alert" not in whole(f'<p><a href="{address}">link</a><img src="{address}">', output)


def test_text_stays_text():
    page = "<p># not a heading &lt;script&gt; *stars*<p>1. not a list"
    assert whole(page, "markdown") == "\\# not a heading \\<script\\> \\*stars\\*\n\n1\\. not a list"
    assert "<script>" not in whole(page, "html")
