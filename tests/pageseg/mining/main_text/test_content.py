import pytest

from pageseg.mining.outline import outline_of_html
from pageseg.mining.site_templates import learn_template, main_content, own_text, render
from tests.support.generated_sites import prose, site_page, story


def stripped(pages, method="regions"):
    outlines = [outline_of_html(page) for page in pages]
    template = learn_template(outlines)
    return [render(outline, main_content(outline, template, method)).splitlines() for outline in outlines]


@pytest.mark.parametrize("count", [2, 3, 12])
def test_only_the_story_is_left(count):
    assert stripped([site_page("daily", n) for n in range(count)]) == [story("daily", n) for n in range(count)]


def test_chunk_frequency_drops_what_repeats_and_misses_related_links():
    lines = stripped([site_page("daily", n) for n in range(10)], "chunks")[0]
    assert lines == [*story("daily", 0), *(prose(("daily", 0, "related", n), 9) for n in range(6))]


@pytest.mark.parametrize("method", ["regions", "chunks"])
def test_a_lone_page_loses_its_comments_share_bar_byline_and_related_links(method):
    comments = "".join(f'<li class="comment"><p>{prose(("comment", n), 80)}</p></li>' for n in range(9))
    page = f"""<title>Rain at last - Daily</title><h1><a href="/">Daily</a></h1><nav><a href="/a">News</a></nav>
        <div class="layout has-sidebar"><h2>Rain at last</h2><span class="byline">A reporter</span>
          <div><p>{prose(1)}</p><div class="shareBar">Share this story with friends</div>
            <p>Related: <a href="/b">The drought goes on and on</a></p><h3>Later</h3><p>{prose(2)}</p><p>It stopped.</p>
            <h3>More</h3><ul><li><a href="/c">Floods in the north of the country</a></li></ul></div>
          <ol>{comments}</ol></div>
        <footer><p>{prose(3)}</p></footer>"""
    assert stripped([page], method) == [["Rain at last", prose(1), "Later", prose(2), "It stopped."]]


@pytest.mark.parametrize(
    ("title", "signature", "is_kept"),
    [("Latest", "Reader wrote:", False), ("3 comments", "Reader", False), ("Latest", "From our reporter", True)],
)
def test_dated_entries_after_a_story_are_comments_if_signed_or_so_titled(title, signature, is_kept):
    entries = "".join(
        f"<div><div>9:1{n} am</div><div>{signature}</div><p>{prose(('entry', n), 60)}</p></div>" for n in range(3)
    )
    page = f"<h1>Rain at last</h1><div><p>{prose(1, 60)}</p><p>{prose(2, 60)}</p><h3>{title}</h3>{entries}</div>"
    [lines] = stripped([page])
    assert prose(2, 60) in lines
    assert (prose(("entry", 1), 60) in lines) == is_kept


@pytest.mark.parametrize(("names", "is_kept"), [(["heron", "finch", "wren"], False), (["Newsroom"] * 3, True)])
def test_entries_with_an_age_and_each_another_name_are_comments(names, is_kept):
    entries = "".join(
        f"<div><b>{name}</b> {n + 2} hours ago<p>{prose(n + 5, 60)}</p></div>" for n, name in enumerate(names)
    )
    [lines] = stripped([f"<h1>Rain at last</h1><div><p>{prose(1, 60)}</p><p>{prose(2, 60)}</p>{entries}</div>"])
    assert (prose(6, 60) in lines) == is_kept


def test_the_labels_of_a_table_stay_though_every_page_has_them():
    pages = [site_page("shop", n, f"<table><tr><th>Weight<td>{n} kg</table>") for n in range(6)]
    assert stripped(pages)[4][-1] == "Weight\t4 kg"


def test_a_template_takes_no_list_from_a_story():
    pages = [site_page("daily", n) for n in range(6)]
    tools = "<div class=tools><ul><li>A tenon saw<li>A 12 mm chisel</ul></div>"
    middle = f"<p>{story('daily', 0)[2]}"
    assert middle in pages[0]
    pages[0] = pages[0].replace(middle, tools + middle)
    assert stripped(pages)[0][2:4] == ["A tenon saw", "A 12 mm chisel"]


def test_a_story_that_a_few_pages_carry_is_not_template():
    copies = [site_page("daily", 0, f"<div class=comments><p>{prose(n)}</div>") for n in range(3)]
    assert stripped([*copies, *(site_page("daily", n) for n in range(1, 8))])[0] == story("daily", 0)


def test_a_headline_stays_though_every_page_lists_it_as_most_read():
    headline = story("daily", 0)[0]
    pages = [site_page("daily", n) + f'<ul><li><a href="/0">{headline}</a></ul>' for n in range(6)]
    assert stripped(pages) == [story("daily", n) for n in range(6)]


def test_a_note_that_closes_two_stories_is_dropped():
    pages = [site_page("daily", n, f"<p>{prose('the author')}</p>" * (n < 2)) for n in range(20)]
    assert stripped(pages)[0] == story("daily", 0)


def test_each_layout_of_a_site_has_its_own_body():
    def page(n):
        letters = f"<div class=x><p>{prose((n, 'letter'), 200 if n == 0 else 12)}</div>"
        text = "".join(f"<p>{each}" for each in story("daily", n)[1:])
        return f"<div class=all><div class={'abc'[n % 3]}>{text}</div>{letters}</div>"

    assert stripped([page(n) for n in range(15)])[0] == story("daily", 0)[1:]


def test_two_versions_of_one_page_keep_their_story():
    pages = [f"<title>News</title><h1>News</h1><p>{prose(1)}<p>{prose(2)}<footer>{time}</footer>" for time in "12"]
    assert stripped(pages)[0] == ["News", prose(1), prose(2)]


def test_a_table_of_contents_keeps_its_links():
    chapters = [f"Chapter on {prose(n, 3)}" for n in range(30)]
    links = "".join(f'<li><a href="/{n}">{name}</a>' for n, name in enumerate(chapters))
    assert stripped([f"<nav><a href=/>Home</a></nav><main><h1>Contents</h1><ul>{links}</ul></main>"]) == [
        ["Contents", *chapters]
    ]


def test_a_front_page_gives_its_teasers():
    teasers = "".join(
        f'<div><h2><a href="/{n}">{prose(n, 5)}</a></h2><p>{prose(-n, 12)}</p></div>' for n in range(1, 9)
    )
    front = outline_of_html(f"<div class=front>{teasers}</div>")
    template = learn_template([outline_of_html(site_page("daily", n)) for n in range(5)])
    assert main_content(front, template) == own_text(front, template) == main_content(front) == list(range(16))


def test_a_short_story_is_not_found_by_the_titles_in_its_sidebar():
    def page(number, words):
        links = "".join(f'<li><a href="/{n}">{prose((number, n), 14)}</a>' for n in range(8))
        return outline_of_html(
            f"<div><a href=/>Home</a></div><div class=left><h2>{prose(number, 6)}</h2><p>{prose(-number, words)}</div>"
            f"<div class=right><h3>Other papers</h3><ul>{links}</ul></div>"
        )

    short = page(0, 18)
    assert own_text(short, learn_template([short, *(page(number, 60) for number in range(1, 8))])) == [1, 2]


def test_short_chinese_paragraphs_are_prose():
    paragraphs = [
        "网页分割是把一个网页分成若干个语义块的过程，它对信息检索很有帮助。",
        "模板是同一网站的许多网页所共有的部分，例如导航栏和页脚。",
    ]
    page = f'<div><a href="/">首页</a></div><div><p>{paragraphs[0]}<p>{paragraphs[1]}</div><div>版权所有</div>'
    assert stripped([page]) == [paragraphs]
