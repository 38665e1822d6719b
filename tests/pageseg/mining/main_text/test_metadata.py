import json
from dataclasses import astuple

import pytest

from pageseg.dom.parser import parse_html
from pageseg.mining.main_text.metadata import Metadata, read_metadata
from pageseg.mining.outline.readers import outline_of_tree
from pageseg.mining.values.days import days_in, stated_day

HEADLINE = "Otters return to the river"
STORY = f"<p>{'The otters are back in the river, and the people of the town come to see them with joy. ' * 4}</p>" * 3


def read(html: str, url: str = "") -> Metadata:
    tree = parse_html(html)
    return read_metadata(tree, outline_of_tree(tree, url))


def story(byline: str = "", *, head: str = "", after: str = "", lang: str = "en", url: str = "") -> Metadata:
    body = f"<article><h1>{HEADLINE}</h1>{byline}{STORY}</article>{after}"
    return read(f'<html lang="{lang}"><head><title>{HEADLINE} | The Post</title>{head}</head><body>{body}', url)


def script(value: object) -> str:
    return f'<script type="application/ld+json">{json.dumps(value)}</script>'


def article(**fields: object) -> dict[str, object]:
    return {"@type": "NewsArticle", "headline": HEADLINE, **fields}


def test_a_graph_gives_the_pages_own_story_and_not_a_related_one():
    graph = [
        article(headline="Council votes on bridge", author="Other Writer", datePublished="2020-01-05"),
        article(author=[{"@id": "#ann"}, {"name": "Bo O&#039;Neil"}], datePublished="2026-03-08T23:30:00-05:00"),
        {"@type": "Person", "@id": "#ann", "name": "Ann Lee"},
        {"@type": "WebSite", "name": "The Daily Post"},
    ]
    found = story(head=script({"@graph": graph}), lang="en_GB")
    assert found == Metadata(HEADLINE, "Ann Lee, Bo O'Neil", "2026-03-08", "en", "The Daily Post")


@pytest.mark.parametrize("wrapped", ["//<![CDATA[\n%s\n//]]>", "<!-- [%s] -->", "%s;"])
def test_wrapped_json_ld_is_read(wrapped):
    text = wrapped % json.dumps(article(datePublished="2026-03-08"))
    assert story(head=f'<script type="application/ld+json">{text}</script>').date == "2026-03-08"


def test_microdata_of_a_comment_is_not_the_pages():
    item = '<div itemscope itemtype="https://schema.org/%s"><meta itemprop="datePublished" content="%s">%s</div>'
    comment = item % ("Comment", "2026-04-01", "Nice")
    assert read(item % ("Article", "2026-03-08", f"{comment}<h1>{HEADLINE}</h1>")).date == "2026-03-08"
    assert story(after=comment).date is None


@pytest.mark.parametrize(
    ("byline", "lang", "author", "date"),
    [
        ("<p>By Ann Lee, Senior Editor | March 8, 2026</p>", "en", "Ann Lee", "2026-03-08"),
        ("<p>Posted on 8 March 2026 by Ann Lee and Bo van Dam</p>", "en", "Ann Lee and Bo van Dam", "2026-03-08"),
        ("<p><b>By</b><b>Ann Lee</b><b>Published</b><b>Mar 8, 2026</b></p>", "en", "Ann Lee", "2026-03-08"),
        (
            "<p>Written by</p><p>Ann Lee</p><p>Updated</p><p>May 2, 2026</p><p>2026-03-08</p>",
            "en",
            "Ann Lee",
            "2026-03-08",
        ),
        (
            '<p><a rel="author" href="/a">ann</a> <time datetime="2026-03-08">2 days ago</time></p>',
            "en",
            "ann",
            "2026-03-08",
        ),
        ("<p>Ann Lee</p><p>Sunday, March 8, 2026</p>", "en", "Ann Lee", "2026-03-08"),
        ("<p>Von Jörg Müller, 08.03.2026, 10:15 Uhr</p>", "de", "Jörg Müller", "2026-03-08"),
        ("<p>Par Élise Roy</p><p>Publié le 1er août 2025 à 10h15</p>", "fr", "Élise Roy", "2025-08-01"),
        ("<p>Por Ana de la Cruz</p><p>8 de marzo de 2026</p>", "es", "Ana de la Cruz", "2026-03-08"),
        ("<p>Автор: Анна Ли</p><p>8 марта 2026 г.</p>", "ru", "Анна Ли", "2026-03-08"),
        ("<p>2026年3月8日 作者：王小明</p>", "zh", "王小明", "2026-03-08"),
        ("<p>By the end of the year, they had all come back to the river.</p>", "en", None, None),
        ("<p>They were first seen here on March 8, 2019, by a boy.</p>", "en", None, None),
        ("<p>Photo by Ann Lee</p><p>Deadline: March 8, 2026</p>", "en", None, None),
        ('<p class="author">Reviewed by Ann Lee</p><p>© 2026</p>', "en", None, None),
    ],
)
def test_bylines(byline, lang, author, date):
    found = story(byline, lang=lang)
    assert (found.author, found.date) == (author, date)


@pytest.mark.parametrize(
    "box",
    [
        '<div id="comments">%s</div>',
        '<div class="related-posts">%s</div>',
        '<div><h3><a href="/b">The council votes on the new bridge</a></h3>%s</div>',
    ],
)
def test_comments_and_other_stories_give_no_author_or_date(box):
    other = (
        box % '<p class="author">Posted by Bo Dam</p><p class="date"><time datetime="2026-04-01">April 1, 2026</time>'
    )
    for found in (story(other), story(after=other, head='<meta property="og:type" content="article">')):
        assert (found.author, found.date) == (None, None)


def test_a_reply_gives_no_author_or_date():
    reply = f'<div><p class="author">by bo » April 1, 2026</p><h3>Re: {HEADLINE}</h3><p>Yes</p></div>'
    found = read(f"<title>{HEADLINE}</title><div><h3>{HEADLINE}</h3><p>Is it so?</p></div>{reply}")
    assert (found.author, found.date) == (None, None)


def test_the_date_in_a_sites_masthead_is_not_the_stories():
    masthead = '<header><a href="/">The Post</a><p>Thursday, December 31, 2026</p></header>'
    assert read(f"{masthead}<main><h1>{HEADLINE}</h1>{STORY}</main>").date is None


def test_the_items_of_a_list_give_no_date():
    items = "".join(f'<p class="when">March {day}, 2026</p><p>Something</p>' for day in (9, 8, 7))
    assert read(f"<h1>Latest</h1>{items}").date is None


def test_a_byline_corrects_what_is_stated_but_an_update_does_not():
    head = script(article(author="uploader", datePublished="2026-03-08", dateModified="2026-05-02"))
    found = story("<p>By Ann Lee, June 1, 2019</p>", head=head)
    assert (found.author, found.date) == ("Ann Lee", "2019-06-01")
    assert story("<p>Updated June 1, 2026</p>", head=head).date == "2026-03-08"
    assert story("<p>May 2, 2026</p>", head=head).date == "2026-03-08"


def test_the_address_gives_only_a_whole_day():
    assert story("<p>Updated May 2, 2026</p>", url="https://a.example/2026/03/08/otters").date == "2026-03-08"
    assert story(url="https://a.example/2026/03/otters").date is None


@pytest.mark.parametrize("name", ["admin", "https://facebook.com/ann", "@ann", "ann@a.example", "{{ author }}", "17"])
def test_a_placeholder_is_no_author(name):
    assert story(head=script(article(author=name))).author is None


@pytest.mark.parametrize(
    ("text", "locale", "day"),
    [
        ("03/04/2026", "en-us", "2026-03-04"),
        ("03/04/2026", "en-gb", "2026-04-03"),
        ("03/04/2026", "fr", "2026-04-03"),
        ("03/04/2026", "en", None),
        ("03/04/2026", "", None),
        ("13/04/2026", "", "2026-04-13"),
        ("8 listopada 2025", "pl", "2025-11-08"),
        ("8. listopada 2025.", "hr", "2025-10-08"),
        ("8 listopada 2025", "", None),
        ("2026. március 8.", "hu", "2026-03-08"),
        ("8. maaliskuuta 2026", "fi", "2026-03-08"),
        ("2026년 3월 8일", "ko", "2026-03-08"),
        ("2026.03.08. 10:15", "ko", "2026-03-08"),
        ("Sept. 3rd, 2025", "en", "2025-09-03"),
        ("5 min read March 8, 2026", "en", "2026-03-08"),
        ("12 March 8, 2026", "en", "2026-03-08"),
        ("February 30, 2026", "en", None),
        ("March 2026", "en", None),
        ("Top 10 2026", "en", None),
    ],
)
def test_days(text, locale, day):
    assert next((each.iso for each in days_in(text, locale)), None) == day


def test_stated_days():
    for value in ("20260308", "Sun, 08 Mar 2026 10:00:00 GMT", "Sun Mar 08 10:00:00 UTC 2026"):
        assert stated_day(value, "") == "2026-03-08"
    for value in ("2026", "1970-01-01T00:00:00Z", "0001-01-01"):
        assert stated_day(value, "") is None


GERMAN = (
    "Die Otter sind wieder im Fluss, und das ist nicht nur für die Kinder eine Freude, die sich auf den Weg machen."
)


@pytest.mark.parametrize(
    ("declared", "text", "language"),
    [
        ("PT_br", "", "pt"),
        ("zh-Hant-TW", "", "zh"),
        ("deu", "", "de"),
        ("{{lang}}", "Otters", None),
        ("", GERMAN, "de"),
        ("en-US", GERMAN, "de"),
        ("en", "Otters", "en"),
        ("", "Las nutrias han vuelto al río, y los vecinos del pueblo se acercan para verlas con una sonrisa.", "es"),
        (
            "",
            "Выдры вернулись в реку, и это не может не радовать тех, кто живёт на берегу, как и всех из города.",
            "ru",
        ),
        ("", "カワウソが川に戻ってきました。町の人々は喜んで見に来ています。", "ja"),
        ("", "水獭回到了河里，镇上的人们都高兴地前来观看。", "zh"),
    ],
)
def test_language(declared, text, language):
    assert read(f'<html lang="{declared}"><p>{text}</p>').language == language


@pytest.mark.parametrize(
    "logo", ['<h1><a href="/">The Post</a></h1>', "<h1>The Post</h1>", '<h1 class="site-title">All the news</h1>']
)
def test_a_logo_is_no_headline(logo):
    found = read(f"<title>{HEADLINE} - The Post</title>{logo}<h2>{HEADLINE}</h2>{STORY}")
    assert (found.title, found.site) == (HEADLINE, "The Post")


def test_without_a_headline_the_title_loses_the_sites_name():
    found = read("<title>Daily Post | Otters - a return</title><p>Text</p>", "https://www.dailypost.co.uk/a")
    assert (found.title, found.site) == ("Otters - a return", "Daily Post")
    assert read("<p>Text</p>", "https://www.dailypost.co.uk/a") == Metadata(site="dailypost.co.uk")


def test_an_empty_page_has_no_metadata():
    assert read("") == read("", "http://[") == Metadata()


@pytest.mark.parametrize("odd", [None, 7, True, [], [[{}]], {"@id": []}, {"name": {"name": 1}}, "x" * 100_000])
def test_values_of_the_wrong_type_are_unknown(odd):
    fields = dict.fromkeys(["@id", "@graph", "author", "datePublished", "publisher", "inLanguage", "name"], odd)
    assert story(head=script([article(**fields), {"@type": odd}, odd])) == story()


@pytest.mark.parametrize("text", ["[" * 100_000, '{"@graph":' * 50_000, '{"a":%s}' % ("9" * 10_000), ""], ids=len)
def test_broken_json_ld_is_passed_over(text):
    assert story(head=f'<script type="application/ld+json">{text}</script>') == story()


def test_values_can_be_stored():
    found = story(head=script(article(author="Ann\0 Lee\ud800", publisher={"name": "Po\udfffst"})))
    assert astuple(found) == (HEADLINE, "Ann Lee", None, "en", "Post")


@pytest.mark.parametrize(("name", "author"), [("Ann Lee", "Ann Lee"), ("The Post", None), ("admin", None)])
def test_a_lone_author_tag_counts_unless_it_names_the_site(name, author):
    assert story(head=f'<meta name="author" content="{name}">').author == author
