"""No format changes what a page says."""

import gc

import pytest

from pageseg import extract
from pageseg.mining.garbage import collector_paused
from pageseg.mining.main_text.render import render
from pageseg.mining.main_text.render.markdown import joined, markdown_blocks
from pageseg.mining.outline import outline_of_html
from pageseg.mining.outline.tables import data_tables
from tests.support.text_structure import html_of_markdown


def written(html, output="markdown", without=()):
    outline = outline_of_html(html, "https://site.test/a/", formatting=output != "text")
    return render(outline, [n for n, chunk in enumerate(outline.chunks) if chunk.text not in without], output)


IN_A_LINE = {
    "10<sup>6</sup> and 10<sup>−3</sup> m<sup>2</sup> of H<sub>2</sub>O": "10⁶ and 10⁻³ m² of H₂O",
    "2<sup>0.5</sup>, e<sup>-kt</sup>, 2<sup>2<sup>n</sup></sup>, x<sup>k</sup>": "2^(0.5), e^(-kt), 2^(2ⁿ), x^k",
    "V<sub>max</sub> of Na<sup>+</sup> and <sup>14</sup>C": "V_max of Na⁺ and ¹⁴C",
    '10<span style="vertical-align: super">6</span>': "10⁶",
    "the 1<sup>st</sup> Acme<sup>®</sup> Pro<sup>TM</sup>": "the 1st Acme® Pro™",
    "$19<sup>99</sup>, <sup>$</sup>5.<sup>50</sup>, 1.299<sup>00</sup> €": "$19.99, $5.50, 1.299,00 €",
    "<span class=whole>£7</span><span class=cents>25</span>": "£7.25",
    "<span>4.6</span><span>3308 votes</span>": "4.6 3308 votes",
    "10<sup>12</sup> USD": "10¹² USD",
    "Free<sup>for the first month</sup>": "Free for the first month",
    "on <s>Monday </s>Friday for <del>£40</del> <ins>£25</ins>": "on ~~Monday~~ Friday for ~~£40~~ £25",
    '<span style="TEXT-DECORATION: red line-through">4</span> <span class="line-through">3</span> 2': "~~4~~ ~~3~~ 2",
    '<span class="hover:line-through strike-price">4</span>': "4",
    "<span>Name</span><span>$9</span>": "Name $9",
    "<span>Colour:</span><span>red</span> <span>Small</span><span>Large</span>": "Colour: red Small Large",
    "<span class=size>12</span><span class=count>3</span>": "12 3",
    "<span class=cap>W</span><span class=rest>ORD</span> <span>20</span><span>24</span>": "WORD 2024",
    'one<span style="display:block">two</span>three': "one two three",
    "The <button>neap</button> tide <img class=emoji alt=🌊 src=w.png>": "The neap tide 🌊",
    r"so $\mathbf{h}_0 + a_1$ and \(x_{i}\) cost $5 or $6": r"so $\mathbf{h}_0 + a_1$ and \(x_{i}\) cost $5 or $6",
}


@pytest.mark.parametrize("output", ["text", "markdown"])
@pytest.mark.parametrize(("html", "text"), IN_A_LINE.items())
def test_a_line_reads_as_it_is_drawn(html, text, output):
    assert written(f"<p>{html}", output) == text


def test_html_keeps_scripts_and_struck_text_as_tags():
    assert written("<p>10<sup>6</sup> <s>old</s>", "html") == "<p>10<sup>6</sup> <del>old</del></p>"


def test_a_linked_note_is_no_exponent_but_an_exponent_in_a_link_is():
    page = "<p>In 1904<sup><a href=#1>1</a>,<a href=#2>2</a></sup> <a href=x>10<sup>6</sup></a>"
    assert written(page, "text") == "In 1904[1,2] 10⁶"
    assert r"[\[1](https://site.test/a/#1),[2\]](https://site.test/a/#2)" in written(page)


def test_struck_blocks_are_marked_each():
    assert written("<del><p>one<p>two</p></del><p>three", "text") == "~~one~~\n~~two~~\nthree"


def test_links_that_touch_are_two_words():
    assert written("<span><a href=1>bar</a></span><span><a href=2>pie</a></span><span>s</span>", "text") == "bar pies"


def test_code_is_not_taken_apart():
    assert written("<code><span>get</span><span>Name</span></code>") == "`getName`"


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("<b>Note:</b>this", "**Note**:this"),
        ("a<b> b </b>c", "a **b** c"),
        ("x<i>(y)</i>z", "x<em>(y)</em>z"),
        ("Was<s>$40</s>", "Was ~~$40~~"),
    ],
)
def test_emphasis_is_written_so_that_it_parses(html, markdown):
    assert written(html) == markdown


MATHML = "<math><mi>k</mi><msup><mi>h</mi><mn>2</mn></msup></math>"
ANNOTATED = '<math><semantics><mi>x</mi><annotation encoding="application/x-tex">kh^2</annotation></semantics></math>'
FORMULAS = {
    "MathML": MATHML,
    "KaTeX": f"<span class=katex><span class=katex-mathml>{ANNOTATED}</span><span class=katex-html>kh2</span></span>",
    "MathJax 2": "<span class=MathJax_Preview>kh2</span><span class=MathJax>kh2</span>"
    '<script type="math/tex">kh^2</script>',
    "MathJax 3": f"<mjx-container><mjx-math>kh2</mjx-math>"
    f"<mjx-assistive-mml>{MATHML}</mjx-assistive-mml></mjx-container>",
    "MathJax 3, glyphs": "<mjx-container><mjx-math><mjx-mi><mjx-c class='mjx-c1D458 TEX-I'></mjx-c></mjx-mi><mjx-msup>"
    "<mjx-mi><mjx-c class=mjx-c210E></mjx-c></mjx-mi><mjx-script><mjx-mn><mjx-c class=mjx-c32></mjx-container>",
    "MathJax 3, SVG": "<mjx-container><svg><g data-mml-node=math><g data-mml-node=mi><use data-c=1D458 /></g>"
    "<g data-mml-node=msup><g data-mml-node=mi><use data-c=210E /></g><g data-mml-node=mn><use data-c=32 /></g></g></g>"
    "</svg></mjx-container>",
    "Wikipedia": '<span class=mwe-math-element><span style="display: none"><math alttext="{\\displaystyle kh^2}">'
    "</math></span><img src=f.svg alt=formula></span>",
    "picture": '<img class=latex src=f.png alt="kh^2">',
}


@pytest.mark.parametrize("name", FORMULAS)
def test_a_formula_appears_once_with_its_exponent(name):
    page = f"<p>as {FORMULAS[name]} grows"
    assert written(page, "text") == written(page) == "as $kh^2$ grows"
    assert written(page, "html") == "<p>as $kh^2$ grows</p>"


def test_katex_without_mathml_keeps_its_scripts_and_fractions():
    def stack(name, *layers):
        spans = "".join(f'<span style="top:-{height}em">{text}</span>' for height, text in layers)
        return f"<span class={name}><span class=vlist>{spans}</span>\u200b</span>"

    drawing = "x" + stack("msupsub", (2.45, "i"), (3.06, "2")) + stack("mfrac", (2.65, "4"), (3.23, ""), (3.39, "1"))
    assert written(f"<span class=katex><span class=katex-html>{drawing}") == r"$x_{i}^{2}\frac{1}{4}$"


def test_a_text_that_is_named_for_its_formulas_keeps_its_words():
    assert written(f"<div class='abstract mathjax'><span>We show</span> {MATHML}</div>") == "We show $kh^2$"


def test_mathml_keeps_fractions_roots_and_limits():
    page = "<math display=block><mfrac><mn>1</mn><msqrt><mi>n</mi></msqrt></mfrac>"
    page += "<munderover><mo>∑</mo><mi>i</mi><mn>10</mn></munderover><msub><mi>x</mi><mi>i</mi></msub><mn>3</mn></math>"
    assert written(page) == r"$$\frac{1}{\sqrt{n}}∑_{i}^{10}x_i 3$$"


def test_a_formula_cannot_bring_in_markup():
    page = "<p>$a_1 &lt;img src=x onerror=f()&gt; [b](c)$ <math alttext='<script>`'></math> <code>&lt;img&gt;</code>"
    assert not any(tag in html_of_markdown(written(page)) for tag in ("<img", "<a", "<script"))


LISTINGS = {
    "plain": '<pre><code class="language-py">  if x:\n\n    y\n</code></pre>',
    "blocks": "<pre data-lang=py><div>  if x:</div>\n<div><br></div>\n<div>    y<br></div><button>Copy</button></pre>",
    "spans": "<pre class=lang-py><span class=line><span class=ln>1</span>  if x:</span><span class=line></span>"
    '<span class=line><span style="user-select: none">3</span>    y</span><span class=copy>Copy code</span></pre>',
    "gutter": "<table><tr><td class=linenos><pre>1\n2\n3</pre>"
    "<td><div class=highlight-py><pre>  if x:\n\n    y</table>",
    "rows": '<table class="js-file-line-container" data-language=py>'
    "<tr><td class=blob-num>1</td>\n<td>  if x:</td></tr>\n"
    "<tr><td class=blob-num>2</td><td>\n</td></tr><tr><td class=blob-num>3</td><td>&nbsp;&nbsp;  y</td></table>",
}


@pytest.mark.parametrize("name", LISTINGS)
def test_a_listing_keeps_its_lines_indents_and_language(name):
    assert [chunk.text for chunk in outline_of_html(LISTINGS[name]).chunks] == ["  if x:\n\n    y"]
    assert written(LISTINGS[name]) == "```py\n  if x:\n\n    y\n```"
    assert written(LISTINGS[name], "html") == '<pre><code class="language-py">  if x:\n\n    y</code></pre>'


def test_a_number_that_is_only_named_like_a_line_number_stays():
    assert written("<p>Bus <span class=line-number>12</span>") == "Bus 12"


def test_questions_in_buttons_stay_and_other_buttons_go():
    page = "<h3><button><span>Fees</span></button></h3><button>Can I borrow a ledger?</button><p>No."
    page += "<h3>Opening hours<button>Edit</button></h3><button aria-expanded=false>Menu</button>"
    assert written(page) == "### Fees\n\nCan I borrow a ledger?\n\nNo.\n\n### Opening hours"


FARES = """<table><caption>Fares</caption><tfoot><tr><td colspan=99>In pounds</tfoot>
<thead><tr><th rowspan=2>Route<th colspan=2>Fare<tr><th>Adult<th>Child</thead>
<tr><td rowspan=9>Isle<td><td>4<tr><td colspan=2>7</table>"""


def test_cells_stay_under_their_titles():
    assert written(FARES).splitlines() == [
        "Fares",
        "",
        "| Route | Fare Adult | Fare Child |",
        "| --- | --- | --- |",
        "| Isle |  | 4 |",
        "| Isle | 7 | 7 |",
        "| In pounds |  |  |",
    ]
    assert written(FARES, "text") == "Fares\nRoute\tFare\tFare\nRoute\tAdult\tChild\nIsle\t\t4\nIsle\t7\t7\nIn pounds"
    assert written(written(FARES, "html")) == written(FARES)


def test_a_cell_that_is_not_kept_leaves_its_place_empty():
    assert "|  |  | 4 |" in written(FARES, without=["Isle"])


def test_a_row_of_data_is_not_made_a_header():
    assert written("<table><tr><th>a<td>1<tr><th>b<td>2") == "|  |  |\n| --- | --- |\n| a | 1 |\n| b | 2 |"


def test_blocks_and_tables_in_a_cell_stay_in_it():
    page = "<table><tr><th>A<th>B<tr><td><ol start=2><li>x<li>y</ol><td><table><tr><td>1<td>2<tr><td>3<td>4</table>"
    assert written(page).splitlines()[2:] == [r"| 2. x<br>3. y | 1 \| 2<br>3 \| 4 |"]
    assert written(page, "text") == "A\tB\nx; y\t1 | 2; 3 | 4"


@pytest.mark.parametrize(
    "html",
    [
        "<table role=presentation><tr><td>a<td>b<tr><td>c<td>d",
        "<table><tr><td>menu<td>story",
        "<table><tr><td>logo<td>search<tr><td>menu<td>" + "<p>story" * 20,
        "<table><tr><td>logo<td>search<tr><td>menu<td>" + "story " * 200,
    ],
)
def test_a_table_that_lays_out_the_page_is_no_table(html):
    assert not data_tables(outline_of_html(html))
    assert "|" not in written(html)


def test_spans_cannot_blow_up_the_output():
    page = "<table><tr>" + "<th colspan=1000 rowspan=0>a" * 300 + "<tr><td>b" * 300
    assert written(page).count("a") == 300


STEPS = "<ol start=3><li>a<li></li><li>b<li>c</li><ul><li>d</ul><li value=9>e</ol>"


def test_items_keep_their_numbers_when_others_are_left_out():
    assert written(STEPS) == "3. a\n\n5) b\n6) c\n   - d\n\n9. e"
    assert written(STEPS, without=["a", "b", "d", "e"]) == "6. c"
    assert written(STEPS, "html", without=["a", "b", "d"]) == '<ol start="6"><li>c</li>\n<li value="9">e</li>\n</ol>'


def test_lists_count_down_and_in_letters():
    assert written("<ol reversed><li>a<li>b</ol>") == "2. a\n\n1) b"
    assert written("<ol type=I start=4><li>a<li>b</ol>") == "- IV. a\n- V. b"


def test_a_definition_follows_its_term():
    assert written("<dl><dt>Neap<dd>A small tide.</dl>") == "**Neap**\n\nA small tide."


@pytest.mark.parametrize(
    "image",
    [
        "<img src='data:image/gif;base64,R0' data-src=p.jpg>",
        "<img src=blank.gif data-lazy-src=p.jpg><noscript><img src=p.jpg></noscript>",
        "<img srcset='small.jpg 90w, p.jpg 800w'>",
        "<picture><source srcset=p.jpg><img></picture><img src=count.gif width=1 height=1>",
    ],
)
def test_a_picture_has_its_real_address_and_its_own_paragraph(image):
    page = f"<base href=/b/><p>one</p><figure>{image}</figure><p>two"
    assert written(page) == "one\n\n![](https://site.test/b/p.jpg)\n\ntwo"


def test_pictures_go_with_the_text_around_them():
    page = "<img src=logo.png><h1>Tides</h1><div><img src=ad.png><p>Buy</div><aside><img src=x.png></aside><p>Text"
    assert written(page, without=["Buy"]) == "# Tides\n\nText"


def test_a_link_around_blocks_is_on_each():
    card = "<a href=/p><h3>Cleat</h3><span>£9</span></a>"
    assert written(card) == "### [Cleat](https://site.test/p)\n\n[£9](https://site.test/p)"


def test_blocks_name_their_chunks():
    outline = outline_of_html("<h2>T</h2><table><tr><th>A<th>B<tr><td>1<td>2</table><pre>x</pre>", formatting=True)
    blocks = list(markdown_blocks(outline, range(6)))
    kinds = [("heading", (0,)), ("table_header", (1, 2)), ("table_row", (3, 4)), ("listing", (5,))]
    assert [block[:2] for block in blocks] == kinds
    assert joined(blocks[1:3]) == "| A | B |\n| --- | --- |\n| 1 | 2 |"


AS_GENERATED = {
    "<ul><li><input type=checkbox disabled checked> Linux<li><input type=checkbox disabled>BSD"
    "<li><input type=checkbox checked> Red</ul>": "- ☑ Linux\n- ☐ BSD\n- Red",
    "<h2>Options<a href=#x class=hash-link>\u200b</a></h2>": "## Options",
    "<h2>Uses<span class=mw-editsection>[<a href=/edit>edit</a>]</span></h2>": "## Uses",
    "<p>On a laptop. <a href=#fnref:1>↩</a>": "On a laptop.",
    "<p><ruby>漢<rp>(</rp><rt>かん</rt><rp>)</rp>字<rt>じ</rt><rt></rt></ruby>": "漢(かん)字(じ)",
    "<p><span class=screen-reader-text>Was £40.</span><ins>£25</ins>": "Was £40. £25",
    "<dl><dt>size<span class=classifier>int</span></dl>": "**size int**",
    "<dl><dt class='sig py'>run(<em>*args</em>)<a href=s><span class=viewcode-link>[source]</span></a>": "`run(*args)`",
    "<div class=language-py><table><tr><th colspan=2>a.py<tr><td class=linenos><pre>1\n2</pre>"
    "<td><div><pre><code>if a:\n    b()</code></pre></div></table></div>": "a.py\n\n```py\nif a:\n    b()\n```",
}


@pytest.mark.parametrize(("html", "markdown"), AS_GENERATED.items())
def test_what_generators_emit(html, markdown):
    assert written(html) == markdown


@pytest.mark.parametrize(
    ("icon", "text"),
    [
        ("<i class='fa fa-check fa-2x'></i>", "✓"),
        ("<div><svg class='lucide lucide-x text-gray-400'></svg></div>", "✗"),
        ("<img src=/i/tick-16x16.png>", "✓"),
        ("<img src=a.png alt=Yes>", "Yes"),
        ("<svg class=icon-check><title>Not included</title></svg>", "Not included"),
        ("<i class='fa-check text-muted'></i>", ""),
        ("<i class=fa-check></i><i class=fa-times></i>", ""),
        ("<a href=/remove><i class=fa-times></i></a>", ""),
    ],
)
def test_an_icon_in_a_cell_says_yes_or_no(icon, text):
    html = f"<table><tr><th>Feature<th>Free<th>Pro<tr><td>Sync<td>{icon}<td>5 GB</table>"
    assert written(html, "text").endswith(f"Sync\t{text}\t5 GB")
    assert written(html).endswith(f"| Sync | {text} | 5 GB |")


@pytest.mark.parametrize("table", ["", "<table><tr><td>a</table>"])
def test_a_heading_is_one_line_of_plain_text(table):
    assert written(f"<h1>Build fast.<br>Run it.</h1><p>One<br>two</p>{table}", "text", "a") == (
        "Build fast. Run it.\nOne\ntwo"
    )


def test_a_headline_that_comes_first_is_not_torn_from_its_table():
    outline = outline_of_html("<p>Intro<table><tr><th><h1>Fares</h1><th>Adult<tr><td>Day<td>£5</table>")
    assert render(outline, [1, 0, 2, 3, 4]) == "Intro\nFares\tAdult\nDay\t£5"


@pytest.mark.parametrize("chunks", [None, 100])
def test_a_page_is_freed_without_the_collector(chunks):
    html = "<h1>Fares</h1><p>For a <b>day</b>.<table><tr><th>Day<th>Week<tr><td>£5<td>£20</table>"
    extract(html, chunks=chunks)
    with collector_paused():
        gc.collect()
        extract(html, chunks=chunks)
        assert gc.collect() == 0
