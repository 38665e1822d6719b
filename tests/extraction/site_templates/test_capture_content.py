"""One choice of a capture's main text is shown, dimmed, downloaded and exported."""

import json

import pytest

from extraction.site_templates.models import PageContent
from pageseg.formats import folder
from repository import page_weight
from tests.support.drawn_pages import demo_page
from tests.support.generated_sites import laid_out, site_page, story
from tests.support.site import api_as, make_capture, pages_as, settle

HEAD = """<html lang="fr"><meta property="og:site_name" content="The Mill"><script type="application/ld+json">
    {"@type": "NewsArticle", "author": {"@type": "Person", "name": "Ada Miller"}}</script>"""
LINK = '<p>The <a href="/rye">rye</a> is ground on <b>stones</b>, as it has been in this mill for many years now.</p>'


@pytest.fixture
def first(collection):
    pages = [HEAD + site_page("alpha", number, LINK * (number == 0)) for number in range(3)]
    captures = [make_capture(collection, url=f"https://alpha.test/{n}", html=html) for n, html in enumerate(pages)]
    settle()
    return captures[0]


def content(capture, end="", **query):
    return api_as().get(f"/api/v1/captures/{capture.pk}/content{end}", query)


def test_the_api_and_the_tab_give_the_metadata(first):
    found = content(first).json()
    expected = {"title": story("alpha", 0)[0], "author": "Ada Miller", "language": "fr", "site": "The Mill"}
    assert {name: found[name] for name in expected} == expected
    assert (found["date"], found["areas"]) == (None, [])
    assert "chunks" not in found
    tab = pages_as().get(f"/captures/{first.pk}/content/").text
    assert all(f"<bdi>{value}</bdi>" in tab for value in expected.values())
    assert all(f"<p>{line}</p>" in tab for line in found["text"].splitlines())


def test_each_file_holds_what_the_api_gives(first):
    text, markdown, chunks = (content(first, "/file", format=name) for name in ("text", "markdown", "chunks"))
    assert text.text == content(first).json()["text"]
    assert markdown.text == content(first, format="markdown").json()["text"]
    assert "The [rye](https://alpha.test/rye) is ground on **stones**" in markdown.text
    assert chunks.json()["chunks"] == content(first, chunks=2000).json()["chunks"]
    assert (chunks.json()["url"], chunks.json()["text"]) == ("https://alpha.test/0", text.text)
    names = [each["Content-Disposition"] for each in (text, markdown, chunks)]
    assert names == [f'attachment; filename="alpha-test-0.{suffix}"' for suffix in ("txt", "md", "json")]
    assert 50 < max(len(each["markdown"]) for each in content(first, chunks=100).json()["chunks"]) <= 100


@pytest.mark.parametrize("query", [{"format": "pdf"}, {"chunks": "many"}, {"chunks": 0}, {"chunks": 49}])
def test_a_bad_option_is_refused(capture, query):
    assert [content(capture, end, **query).status_code for end in ("", "/file")] == [400, 400]


def test_a_capture_with_no_text_gives_none(capture):
    found = content(capture, format="chunks").json()
    assert (found["text"], found["chunks"], found["areas"], found["title"]) == ("", [], [], None)


@pytest.mark.parametrize(
    "html", [None, "<h1>Loading</h1><script>draw()</script>", "<div>" * 50_000], ids=["none", "shell", "deep"]
)
def test_a_layout_stands_in_for_html_that_is_missing_or_of_no_use(collection, html, monkeypatch):
    monkeypatch.setattr(page_weight, "_is_heavy_html", lambda *_: False)
    headline, *paragraphs = story("daily", 0)
    capture = make_capture(collection, layout=laid_out(headline, paragraphs).layout, html=html)
    found = content(capture, format="markdown", chunks=400).json()
    assert found["text"].startswith(f"# {headline}\n\n{paragraphs[0]}")
    assert (found["title"], found["chunks"][0]["box"]["y"]) == (headline, 220)


def test_the_site_gives_the_rows_of_the_command(collection, mob, tmp_path):
    captures = []
    for number in (1, 2):
        snapshot = demo_page(f"ledger-front-{number}")
        folder.write_capture(snapshot, tmp_path / f"pages/{number}")
        captures.append(make_capture(collection, snapshot, f"https://ledger.test/{number}"))
    settle()
    printed = mob("template", "strip", "--chunks", "500", "--jobs", "1", tmp_path / "pages").stdout.splitlines()
    for capture, row in zip(captures, map(json.loads, printed), strict=True):
        found = content(capture, chunks=500).json()
        assert found["text"] == row["text"] != ""
        assert [each["box"] for each in found["chunks"]] == [each["box"] for each in row["chunks"]]
        assert (found["title"], found["type"]) == (row.get("title"), row.get("type"))
        areas = [
            [each["x"], each["y"], each["x"] + each["width"], each["y"] + each["height"]] for each in found["areas"]
        ]
        assert PageContent.objects.get(capture=capture).areas == areas != []
