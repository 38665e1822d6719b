import gzip
import itertools
import pickle
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from pageseg.dom.document import Document
from pageseg.dom.parser import SPLINT
from pageseg.dom.xpath import NodeFinder
from pageseg.files.html_text import decode_html
from pageseg.mining.main_text.chunks import SMALLEST_MAXIMUM, split_into_chunks
from pageseg.mining.main_text.extract import Options, parse_page
from pageseg.mining.main_text.render import render
from pageseg.mining.main_text.render.markdown import markdown_blocks

PARSER = MarkdownIt("commonmark", {"maxNesting": 200}).enable(["table", "strikethrough"])
WORD = re.compile(r"W\d+x")
FIRST, SECOND = "The first sentence is of some length.", "The second one is a good deal longer than that."


def parsed(html):
    """With all of its text kept, whatever a model would choose."""
    page = pickle.loads(pickle.dumps(parse_page(html, "https://a.test/", Options(chunks=100))))
    return page.outline, range(len(page.outline.chunks)), page.places


def chunks_of(html, maximum):
    return split_into_chunks(*parsed(html), maximum)


def markdown_of(html, maximum):
    return [chunk.markdown for chunk in chunks_of(html, maximum)]


def xpaths_of(html, maximum):
    return [[xpath.removeprefix("/HTML/BODY[1]/") for xpath in chunk.xpaths] for chunk in chunks_of(html, maximum)]


def table(*rows):
    head, *body = rows
    cells = "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in body)
    return f"<table><tr>{''.join(f'<th>{name}' for name in head)}{cells}</table>"


def test_each_heading_begins_a_chunk_and_gives_it_its_path():
    html = "<p>Before<h1>Guide</h1><h2>Install</h2><p>One<p>Two<h3><em>On</em> Linux</h3><p>Three<h2>Use</h2><p>Four"
    assert [(chunk.headings, chunk.markdown) for chunk in chunks_of(html, 500)] == [
        ((), "Before"),
        (("Guide", "Install"), "# Guide\n\n## Install\n\nOne\n\nTwo"),
        (("Guide", "Install", "On Linux"), "### *On* Linux\n\nThree"),
        (("Guide", "Use"), "## Use\n\nFour"),
    ]


def test_a_paragraph_that_fits_moves_on_whole():
    assert markdown_of(f"<p>{FIRST}<p>{FIRST} {SECOND}", 90) == [FIRST, f"{FIRST} {SECOND}"]


def test_a_heading_keeps_the_start_of_its_text():
    assert markdown_of(f"<h2>A heading</h2><p>{FIRST} {SECOND}", 90) == [f"## A heading\n\n{FIRST}", SECOND]
    assert markdown_of(f"<h2>A heading</h2><p><b>{FIRST} {SECOND}", 90) == [
        f"## A heading\n\n**{FIRST}**",
        f"**{SECOND}**",
    ]


def test_the_last_of_many_headings_goes_with_its_text():
    html = f"<h2>{FIRST}</h2><h2>The next one</h2><p>{FIRST} {SECOND}"
    assert markdown_of(html, 60) == [f"## {FIRST}", f"## The next one\n\n{FIRST}", SECOND]


def test_a_last_heading_with_no_text_is_no_chunk_of_its_own():
    assert markdown_of("<p>Text<h2>Comments</h2>", 50) == ["Text\n\n## Comments"]


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        (f"{FIRST} Dr. Lee, e.g. here, said no.", [FIRST, "Dr. Lee, e.g. here, said no."]),
        (f"{FIRST}<br>a new line of the same poem", [FIRST, "a new line of the same poem"]),
        ("word " * 15, [("word " * 11).strip(), ("word " * 4).strip()]),
        ("字" * 39 + "。" + "文" * 39 + "。", ["字" * 39 + "。", "文" * 39 + "。"]),
        ("x" * 70, ["x" * 58, "x" * 12]),
        ("a" * 58 + " - 5 degrees", ["a" * 58, "\\- 5 degrees"]),
        (f"<s>{FIRST} {SECOND}</s>", [f"~~{FIRST}~~", f"~~{SECOND}~~"]),
        (f"<code>{'a_b *c ' * 10}</code>", [f"`{('a_b *c ' * 8).strip()}`", "`a_b *c a_b *c`"]),
        (f"{'a' * 50} $x_1 + y_1 = z$", ["a" * 50, "$x_1 + y_1 = z$"]),
        (f'{"a" * 40} <a href="/b">two words</a>', ["a" * 40, "[two words](https://a.test/b)"]),
        (f'See <a href="/{"b" * 99}">this</a>.', ["See this."]),
        (f'See <img alt="a map" src="/{"b" * 99}">.', ["See ![a map]()."]),
        (f'See <a href="/{"b" * 20}"><img alt="a map" src="/c"></a>.', ["See ![a map](https://a.test/c)."]),
    ],
)
def test_a_long_paragraph_is_cut_at_sentences_and_then_at_words(text, pieces):
    assert markdown_of(f"<p>{text}</p>", 60) == pieces


def test_a_chunk_that_begins_within_a_list_is_no_code_and_keeps_its_numbers():
    html = f"<ol start=9><li>{FIRST}<li>{FIRST}<ul><li>{SECOND}<li>b</ul><li>c</ol>"
    assert markdown_of(html, 60) == [f"9. {FIRST}", f"10. {FIRST}", f"- {SECOND}\n- b\n\n11. c"]


def test_a_listing_that_fits_is_never_cut_even_for_its_heading():
    code = "\n".join(["total += 1"] * 4)
    assert markdown_of(f"<h2>Adding up</h2><pre>{code}</pre>", 55) == ["## Adding up", f"```\n{code}\n```"]


def test_a_long_listing_is_cut_at_lines_into_fences_with_its_language():
    html = '<pre class="language-python">def add(first, second):\n    total = first + second\n\n    return total</pre>'
    assert markdown_of(html, 60) == [
        "```python\ndef add(first, second):\n```",
        "```python\n    total = first + second\n\n    return total\n```",
    ]


def test_a_split_table_repeats_its_header_and_names_its_rows():
    html = table(["Port", "Fare"], ["Oban", 12], ["Mull", 14], ["Iona", 19])
    head = "| Port | Fare |\n| --- | --- |\n"
    assert markdown_of(html, 60) == [f"{head}| Oban | 12 |\n| Mull | 14 |", f"{head}| Iona | 19 |"]
    rows = [[f"TABLE[1]/TBODY[1]/TR[{number}]" for number in numbers] for numbers in ((1, 2, 3), (1, 4))]
    assert xpaths_of(html, 60) == rows
    assert markdown_of(f"<p>{FIRST}</p>{html}", 75)[1].endswith("| Mull | 14 |\n| Iona | 19 |")


def test_a_row_that_fits_only_without_its_header_stays_whole():
    html = table(["The port of call", "A remark"], ["Oban", FIRST])
    assert markdown_of(html, 65) == [
        "| The port of call | A remark |\n| --- | --- |",
        f"| | |\n|-|-|\n| Oban | {FIRST} |",
    ]


def test_a_row_that_is_too_long_keeps_each_cell_under_its_name():
    assert markdown_of(table(["Port", "Fare", "Note"], ["Oban", 12, f"{FIRST} {SECOND}"]), 75) == [
        "| Port | Fare |\n| --- | --- |\n| Oban | 12 |",
        f"| Note |\n| --- |\n| {FIRST} |",
        f"| Note |\n| --- |\n| {SECOND} |",
    ]


def test_a_block_has_one_xpath_unless_its_element_holds_other_text():
    html = "<div><div><p>a <b>b</b></p></div></div><div>c <i>d</i><p>e</p>f</div><p><img src=g.png></p><p>h"
    assert xpaths_of(html, 500) == [
        ["DIV[1]/DIV[1]/P[1]", "DIV[2]/text()[1]", "DIV[2]/I[1]", "DIV[2]/P[1]", "DIV[2]/text()[2]", "P[1]", "P[2]"]
    ]


def test_a_piece_of_a_paragraph_names_only_its_own_nodes():
    html = f"<p><span>{FIRST}</span> <span>It is 10<sup>6</sup> times as long as that.</span>"
    assert xpaths_of(html, 60) == [["P[1]/SPAN[1]"], ["P[1]/SPAN[2]"]]


def test_xpaths_lead_into_frames_and_shadow_roots_and_through_splints():
    html = f"""<p>one</p><x-card><template shadowrootmode="open"><p>two</p><slot></slot></template><p>three</p></x-card>
    <iframe srcdoc="<p>four</p>"></iframe><applet {SPLINT}><p>five</p></applet><p>six</p>"""
    [chunk] = chunks_of(html, 500)
    finder = NodeFinder(Document(html))
    assert [finder.find(xpath).text() for xpath in chunk.xpaths] == ["one", "two", "three", "four", "five", "six"]


def test_many_siblings_and_deep_nesting_are_no_trouble():
    assert xpaths_of("<p>word" * 5000, 100)[-1][-1] == "P[5000]"
    assert markdown_of("<blockquote><ul><li>" * 500 + FIRST, 50) == [FIRST]


def within(*templates):
    return lambda inner: st.builds(str.format, st.sampled_from(templates), inner)


def several(each, most, between=""):
    return st.lists(each, min_size=1, max_size=most).map(between.join)


# Each @ becomes a word that the page has only once.
WORDS = several(
    st.sampled_from(["@", "@", "@.", "@,", "- @", "1. @", "# @", "@*", "@ | @", "[@]", "`@", "@\\"]), 12, " "
)
STYLED = within("<b>{}</b>", "<i>{}</i>", "<s>{}</s>", "<code>{}</code>", '<a href="/to">{}</a>', "{}<br>@")
INLINE = st.recursive(WORDS, lambda inner: STYLED(inner) | several(inner, 3, " "), max_leaves=4)
LISTING = within("<pre>{}</pre>")(several(st.sampled_from(["@ = @", "    @(@, @, @)", "", "``` @", "- @"]), 14, "\n"))
TABLE = st.integers(2, 4).flatmap(
    lambda width: st.lists(st.lists(st.just("@") | INLINE, min_size=width, max_size=width), min_size=1, max_size=5).map(
        lambda rows: table(["@"] * width, *rows)
    )
)
BLOCK = st.recursive(
    within("<p>{}</p>")(INLINE) | st.sampled_from(["<h1>@</h1>", "<h2>@ @</h2>", "<h3>@</h3>"]) | LISTING | TABLE,
    lambda inner: (
        within("<blockquote>{}</blockquote>", "<div>{}</div>")(several(inner, 3))
        | within("<ul>{}</ul>", "<ol start=9>{}</ol>")(several(within("<li>{}</li>")(several(inner, 2)), 3))
    ),
    max_leaves=6,
)


def numbered(html):
    numbers = itertools.count()
    return re.sub("@", lambda _: f"W{next(numbers)}x", html)


def meanings(markdown):
    """Each word as a parser reads it: with its styles, its kind of block, and the name of its column."""
    names, column, place = [], 0, ""
    for token in PARSER.parse(markdown):
        if token.type == "table_open":
            names = []
        elif token.type in ("th_open", "td_open", "heading_open", "paragraph_open", "tr_open"):
            place, column = token.tag, 0 if token.tag == "tr" else column + 1
        elif token.type in ("fence", "code_block", "html_block"):
            yield from ((word, token.type, frozenset()) for word in WORD.findall(token.content))
        elif token.type == "inline":
            names += [token.content] if place == "th" else []
            styles = Counter()
            for child in token.children:
                if tag := re.fullmatch("<(/?)(strong|em)>", child.content):
                    styles[tag[2]] += -1 if tag[1] else 1
                styles[child.tag] += child.nesting
                own = frozenset(+styles) | ({"code"} if child.type == "code_inline" else set())
                where = f"td {names[column - 1]}" if place == "td" else place
                yield from ((word, where, own) for word in WORD.findall(child.content))


@settings(max_examples=80, deadline=None)
@given(several(BLOCK, 5).map(numbered), st.integers(SMALLEST_MAXIMUM, 400))
def test_chunks_say_what_the_whole_says(html, maximum):
    outline, kept, places = parsed(html)
    chunks = split_into_chunks(outline, kept, places, maximum)
    assert all(0 < len(chunk.markdown) <= maximum for chunk in chunks)

    whole = list(meanings(render(outline, kept, "markdown")))
    found = [meaning for chunk in chunks for meaning in meanings(chunk.markdown)]
    assert {each for each in found if each[1] == "th"} == {each for each in whole if each[1] == "th"}
    whole, found = ([each for each in side if each[1] != "th"] for side in (whole, found))
    assert [word for word, _, _ in found] == [word for word, _, _ in whole]
    for (word, place, styles), (_, true_place, true_styles) in zip(found, whole, strict=True):
        is_unnamed_row = true_place.startswith("td") and place in ("td ", "p")
        assert place == true_place or is_unnamed_row, word
        assert styles == true_styles or (maximum < 100 and styles < true_styles), word

    finder = NodeFinder(Document(html))
    for chunk in chunks:
        at_xpaths = " ".join(finder.find(xpath).text() for xpath in chunk.xpaths)
        assert set(WORD.findall(chunk.markdown)) <= set(WORD.findall(at_xpaths))

    for block in markdown_blocks(outline, kept):
        if block.kind in ("listing", "table_row") and len(block.text) <= maximum:
            words = set(WORD.findall(block.text))
            assert any(words <= set(WORD.findall(chunk.markdown)) for chunk in chunks)

    for chunk, following in itertools.pairwise(chunks):
        if re.search(r"(^|[ \n])#+ [^\n]*$", chunk.markdown) and list(meanings(chunk.markdown))[-1][1][0] == "h":
            first_place = next(meanings(following.markdown), ("", "fence"))[1]
            assert first_place != "p" or following.markdown[0] == "|" or len(chunk.markdown) > maximum - 50


def test_real_pages_lose_no_word(shared_data):
    for path in sorted((shared_data / "main-content").glob("*.html.gz"))[::100]:
        html = decode_html(gzip.decompress(path.read_bytes()))
        outline, kept, places = parsed(html)
        chunks, finder = split_into_chunks(outline, kept, places, 1000), NodeFinder(Document(html))
        assert all(len(chunk.markdown) <= 1000 and all(map(finder.find, chunk.xpaths)) for chunk in chunks)
        shown = Counter(re.findall(r"\w+", " ".join(chunk.markdown for chunk in chunks)))
        assert not Counter(re.findall(r"\w+", render(outline, kept, "markdown"))) - shown, path.name
