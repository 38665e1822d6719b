import pickle
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from pageseg.layout import TEXT, Layout, Node
from pageseg.mining.outline import Cue, outline_of_html, outline_of_layout
from pageseg.mining.outline.bare_layouts import with_texts
from pageseg.mining.outline.boxes import areas_around, chunk_boxes
from pageseg.mining.site_templates import learn_template, main_content, render
from tests.support.generated_sites import laid_out


def texts(html):
    return [chunk.text for chunk in outline_of_html(html).chunks]


def test_chunks_end_at_block_tags_and_not_at_inline_ones():
    assert texts("<div>one <b>t</b>wo<p>three<br>four<br> <br>five</p>six</div>") == [
        "one two",
        "three\nfour",
        "five",
        "six",
    ]


def test_what_a_reader_does_not_see_is_left_out():
    html = "<p>seen<script>a</script><style>b</style><!--c-->"
    html += '<span hidden>d</span><i style="display: none">e</i><select><option>f</select>'
    assert texts(html) == ["seen"]


def test_a_page_that_a_script_would_reveal_is_read():
    assert texts('<p>Loading<div style="display:none"><p>The whole long story of the page.</p></div>')[-1].endswith(
        "page."
    )


def test_code_keeps_its_lines_and_its_comments():
    outline = outline_of_html('<pre>\nif x:\n    <span class="comment"># why</span></pre>')
    assert [chunk.text for chunk in outline.chunks] == ["if x:\n    # why"]
    assert Cue.COMMENTS not in [region.cue for region in outline.regions]


def test_thousands_of_levels_are_read():
    outline = outline_of_html("<div>" * 5000 + "deep", formatting=True)
    assert render(outline, main_content(outline), "markdown") == "deep"


def test_a_layout_gives_chunks_with_their_places():
    layout = laid_out("Title", ["First.", "Second."]).layout
    outline = outline_of_layout(layout)
    kept = [n for n, chunk in enumerate(outline.chunks) if chunk.text in ("Title", "First.", "Second.")]
    assert areas_around(chunk_boxes(outline, layout), kept) == [(20, 220, 680, 520)]


def test_areas_leave_out_what_lies_between_kept_chunks():
    boxes = [(0, 0, 10, 10), (0, 20, 10, 30), (0, 40, 10, 50)]
    assert areas_around(boxes, [0, 2]) == [boxes[0], boxes[2]]


def test_a_bare_layout_takes_its_texts_from_the_html():
    element = Node(0, 0, 9, 9, "P", "/HTML/BODY[1]/P[2]", -1)
    text = Node(0, 0, 9, 9, TEXT, "/HTML/BODY[1]/P[2]/text()[2]", 0)
    layout = Layout(9, 9, (element, text, replace(text, xpath="/HTML/BODY[1]/UL[1]/LI[1]/text()[1]")))
    nodes = with_texts(layout, '<p>no<p class="lead">no<br> yes \n indeed').nodes
    assert (nodes[0].attributes, nodes[1].text, nodes[2].text) == ({"class": "lead"}, "yes indeed", "")


TAGS = [
    "p",
    "div",
    "ul",
    "li",
    "table",
    "tr",
    "td",
    "pre",
    "h1",
    "b",
    "blockquote",
    "nav",
    "a href=x",
    "img src=x",
    "br",
]
MARKUP = st.lists(
    st.sampled_from([*(f"<{tag}>" for tag in TAGS), *(f"</{tag}>" for tag in TAGS), "word ", "long text. " * 12, " "]),
    max_size=40,
).map("".join)


@given(st.lists(MARKUP, min_size=1, max_size=3))
def test_any_markup_gives_nested_regions_and_a_result_in_each_format(pages):
    outlines = [outline_of_html(page, formatting=True) for page in pages]
    template = learn_template(outlines)
    for outline in outlines:
        assert pickle.loads(pickle.dumps(outline)) == outline
        for region in outline.regions[1:]:
            parent = outline.regions[region.parent]
            assert parent.first <= region.first <= region.end <= parent.end
        kept = main_content(outline, template)
        assert kept == sorted(set(kept))
        words = render(outline, kept).count("word")
        assert [render(outline, kept, output).count("word") for output in ("markdown", "html")] == [words, words]
