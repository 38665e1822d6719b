"""What a real parser reads from the Markdown, and from the HTML, is what the page said."""

from html import escape

from hypothesis import given, settings
from hypothesis import strategies as st

from pageseg.mining.main_text.render import render
from pageseg.mining.outline import outline_of_html
from tests.support.text_structure import html_of_markdown, structure_of

# No dollar and no backslash before a bracket: TeX is left as it is, for a parser that knows it.
PIECES = [
    *["word", "a", "7", "漢", " ", " ", "1.", "2) ", "- ", "+", "#", "# ", "---", "===", "> ", "    "],
    *["*", "**", "_", "`", "```", "~~", "|", "\\ ", "\\*", "!", ":", '"', "€", "(", ")", "[", "]", "<b>", "&amp;"],
]
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=3).map("".join).map(escape)


def within(tag, content, attributes=""):
    return f"<{tag}{attributes}>{content}</{tag}>"


def several(parts, most=3):
    return st.lists(parts, min_size=1, max_size=most).map("".join)


STYLED = st.recursive(
    TEXTS | st.builds(within, st.just("code"), TEXTS),
    lambda inner: st.builds(within, st.sampled_from(["b", "i", "em", "del"]), several(inner)),
    max_leaves=5,
)
LINKS = st.builds(within, st.just("a"), several(STYLED), st.just(' href="https://site.test/a_b?c=1&amp;d"'))
WORDS = st.sampled_from(["tide", "9"])
LINES = st.tuples(several(STYLED | LINKS), WORDS, st.sampled_from(["", "<br>"]), several(STYLED)).map("".join)
LISTINGS = st.builds(
    lambda lines, named: within("pre", within("code", "\n".join(["first", *lines, "last"]), named)),
    st.lists(TEXTS | st.just(""), max_size=3),
    st.sampled_from(["", ' class="language-c++"']),
)


@st.composite
def tables(draw):
    """Cells that tile a rectangle. None spans all of its width, which makes a title."""
    width, height = draw(st.integers(2, 4)), draw(st.integers(1, 3))
    rows, taken = [within("th", "title") * width], set()
    for top in range(height):
        row = ""
        for left in range(width):
            if (top, left) not in taken:
                free = next((n for n in range(left, width) if (top, n) in taken), width) - left
                across, down = draw(st.integers(1, min(free, width - 1))), draw(st.integers(1, height - top))
                taken |= {(top + y, left + x) for y in range(down) for x in range(across)}
                content = draw(st.just("") | WORDS | LINKS | st.builds(within, st.just("p"), STYLED))
                row += within("td", content, f" colspan={across} rowspan={down}")
        rows.append(row)
    return within("table", "".join(within("tr", row) for row in rows))


def containers(blocks):
    items = st.builds(
        within, st.just("li"), st.just("") | WORDS | several(blocks, 2), st.sampled_from(["", "", "", " value=12"])
    )
    return (
        st.builds(within, st.just("blockquote"), several(blocks))
        | st.builds(within, st.just("ul"), several(items))
        | st.builds(within, st.just("ol"), several(items), st.sampled_from(["", " start=9", " reversed start=30"]))
    )


SIMPLE_BLOCKS = st.builds(within, st.sampled_from(["p", "p", "h2", "h5"]), LINES) | LISTINGS | tables()
PAGES = several(st.recursive(SIMPLE_BLOCKS, containers, max_leaves=5))


@settings(max_examples=150)
@given(PAGES)
def test_markdown_and_html_have_the_structure_of_their_source(page):
    outline = outline_of_html(page, formatting=True)
    kept = range(len(outline.chunks))
    assert structure_of(html_of_markdown(render(outline, kept, "markdown"))) == structure_of(page)
    assert structure_of(render(outline, kept, "html")) == structure_of(page)
    plain = outline_of_html(page)
    assert (plain.regions, [chunk[:3] for chunk in plain.chunks]) == (outline.regions, [c[:3] for c in outline.chunks])


@given(PAGES, st.randoms(use_true_random=False))
def test_markdown_and_html_agree_on_any_part_of_a_page(page, chance):
    outline = outline_of_html(page, formatting=True)
    kept = [index for index in range(len(outline.chunks)) if chance.random() < 0.6]
    markdown, html = render(outline, kept, "markdown"), render(outline, kept, "html")
    assert structure_of(html_of_markdown(markdown)) == structure_of(html)
