import pytest

from pageseg.dom.parser import parse_html
from pageseg.dom.walk import Reader, walk
from pageseg.dom.xpath import xpath_of
from pageseg.mining.outline import outline_of_html
from tests.support.page_texts import words_by_feature

SHOWN = "<p>The mill by the river grinds rye all through the autumn</p>"


class Paths(Reader):
    def __init__(self):
        self.paths = {}

    def text(self, node, text):
        self.paths[text] = xpath_of(node)


def lines(html):
    return [chunk.text for chunk in outline_of_html(html).chunks]


def test_every_feature_reads_the_same_text():
    html = """<p>one <b>two</b></p><p hidden>no</p><p style="color:red; DISPLAY: none">no</p>
        <div style="visibility:collapse">no</div><p style="backface-visibility:hidden">three</p>
        <dialog><p>no</p></dialog><dialog open>four</dialog><div popover>no</div><p hidden="until-found">five</p>
        <details><summary>six</summary>seven</details><video>no</video><canvas>no</canvas><svg><text>no</text></svg>
        <noscript>no</noscript><template><p>no</p></template><textarea>no</textarea><script>no</script>
        <iframe src="https://other.test/">no</iframe><iframe srcdoc="<title>no</title><p>eight">no</iframe>
        <x-card><template shadowrootmode="open"><h2><slot name="head">no</slot></h2><p>ten</p><slot></slot>
        <p><slot name="foot">twelve</slot></p></template><p>eleven</p><b slot="head">nine</b><i slot="x">no</i></x-card>
        <dl style="display:none"><dt>weight</dt><dd>light</dd><dt>colour</dt><dd>green</dd></dl>"""
    expected = "one two three four five six seven eight nine ten eleven twelve weight light colour green"
    assert set(words_by_feature(html).values()) == {expected}


@pytest.mark.parametrize("hidden", [f"<div hidden>{SHOWN}</div>", f"<div style='display:none'>{SHOWN[3:-4]}</div>"])
def test_a_page_that_hides_most_of_its_text_is_read_whole(hidden):
    html = f"<div>Wait</div>{hidden}<dialog>Cookies</dialog>"
    assert set(words_by_feature(html).values()) == {f"Wait {SHOWN[3:-4]}"}


def test_a_page_that_scripts_would_write_is_read_from_its_noscript():
    posts = f"<noscript>{SHOWN * 8}</noscript>"
    assert set(words_by_feature(f"<div>Wait</div>{posts}").values()) == {" ".join(["Wait", *[SHOWN[3:-4]] * 8])}
    assert lines(SHOWN * 8 + posts) == [SHOWN[3:-4]] * 8
    assert lines("<body><noscript>Please turn on JavaScript.</noscript>") == []


@pytest.mark.parametrize("mark", ["role=tabpanel", "role=region aria-labelledby=q", "id=S:1a"])
def test_a_hidden_panel_is_read(mark):
    assert lines(f"{SHOWN}<div hidden {mark}>yes</div><div hidden role=region>no</div>")[1:] == ["yes"]


def test_a_large_hidden_menu_stays_hidden():
    assert lines(f"{SHOWN}<nav hidden>{'<a href=/>Elsewhere</a>' * 20}</nav>") == [SHOWN[3:-4]]


def test_what_a_feature_leaves_out_does_not_reveal_hidden_text():
    assert lines(f"<button>{SHOWN[3:-4] * 2}</button><p>Short</p><div hidden>{SHOWN}</div>") == ["Short"]


def test_a_custom_element_is_inline_only_within_a_sentence():
    assert lines("<p>Posted <x-time>today</x-time>.</p><x-row>a</x-row><x-row>b</x-row>") == ["Posted today.", "a", "b"]


def test_a_slot_passes_its_nodes_on_to_an_inner_shadow_root():
    inner = "<x-b><template shadowrootmode=open><p>first</p><slot></slot><p>last</p></template><slot></slot></x-b>"
    page = f"<x-a><template shadowrootmode=open>{inner}</template><p>light</p></x-a>"
    assert lines(page) == lines(f'<iframe srcdoc="{page}"></iframe>') == ["first", "light", "last"]


def test_paths_are_those_of_a_layout():
    html = "<x-a><template shadowrootmode=open><p>a</p><slot></slot></template>b</x-a><iframe srcdoc=c></iframe>"
    assert walk(parse_html(html), Paths).paths == {
        "a": "/HTML/BODY[1]/X-A[1]/#shadow-root/P[1]/text()[1]",
        "b": "/HTML/BODY[1]/X-A[1]/text()[1]",
        "c": "/HTML/BODY[1]/IFRAME[1]/HTML/BODY[1]/text()[1]",
    }


def test_depth_needs_no_recursion():
    assert lines("<div>" * 9000 + "deep") == ["deep"]
    assert lines("<x-a><template shadowrootmode=open>" * 1200 + "deep") == ["deep"]
