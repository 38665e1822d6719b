from pathlib import Path

import pytest

from pageseg.dom.node_limit import TooManyNodes
from pageseg.dom.parser import FRAME_HTML
from pageseg.dom.xpath import xpath_of
from pageseg.errors import InputError
from pageseg.mining.acquisition import Document
from pageseg.mining.outline.readers import outline_of_html
from pageseg.mining.wrappers import Extractor, edit_fields, learn_wrapper
from pageseg.mining.wrappers.tree import read_tree
from pageseg.mining.wrappers.wrapper_json import read_wrapper, write_wrapper


def product(name):
    return f"""<h1>{name}</h1><p class=code hidden>Code {name}</p>
    <div class=maker>Made by <shop-name>{name} Works</shop-name> in town</div>
    <dialog><p class=size>Size {name}</p></dialog><video class=film>Film {name}</video>
    <div class=card><template shadowrootmode=open><h2>Shadow {name}</h2><ul><li><slot></slot></ul></template>
    <p class=note>Note {name}</p></div><iframe srcdoc="<p class=stock>Stock {name}</p>"></iframe>"""


@pytest.mark.parametrize(
    ("html", "words"),
    [
        ("<p>one <span hidden>no</span></p><p style='display: none'>no</p><dialog>no</dialog><p>two", "one two"),
        ("<p><a href=/>one <b>two</b><i hidden>no</i></a>", "one two"),
        ("<p>one</p><iframe srcdoc='<p>two'></iframe><p>three", "one two three"),
        ("<div><template shadowrootmode=open><p>one</p><slot></slot></template><p>two</p></div>", "one two"),
        ("<h1>one</h1><dl hidden><dt>a<dd>b<dt>c<dd>d</dl>", "one a b c d"),
        ("<div hidden><p>one two</p></div>", "one two"),
        ("<div>" * 500 + "one<p hidden>no</p>" + "</div>" * 500 + "<p>two", "one two"),
    ],
    ids=["hidden", "in a link", "frame", "shadow root", "closed tab", "all hidden", "deep"],
)
def test_wrappers_acquisition_and_main_text_read_the_same_words(html, words):
    assert " ".join(read_tree(html).texts()) == words
    assert " ".join(line.text for line in Document(html).text.lines) == words
    assert " ".join(chunk.text for chunk in outline_of_html(html).chunks) == words


def test_a_wrapper_reads_frames_and_shadow_roots_and_no_hidden_text():
    wrapper = read_wrapper(write_wrapper(learn_wrapper(map(product, ["Lamp", "Tent", "Rope"]))))
    extraction = Extractor(wrapper).extract(product("Kite"))
    assert sorted(extraction.data.values()) == ["Kite", "Kite Works", "Note Kite", "Shadow Kite", "Stock Kite"]
    assert xpath_of(extraction.record["stock"].source) == "/HTML/BODY[1]/IFRAME[1]/HTML/BODY[1]/P[1]/text()[1]"


def test_a_wrapper_of_version_1_keeps_its_fields_also_once_edited():
    """MoB 0.1.0 learned the file on the Lamp, the Tent and the Rope, and gave this data for the Kite."""
    stored = read_wrapper(Path(__file__).with_name("version_1.json").read_bytes())
    extraction = Extractor(read_wrapper(write_wrapper(edit_fields(stored)))).extract(product("Kite"))
    assert extraction.fit == 1
    assert extraction.data == {
        "heading": "Kite",
        "code": "Code Kite",
        "made_by": "Kite Works",
        "size": "Size Kite",
        "film": "Film Kite",
        "note": "Note Kite",
    }


def test_a_frameset_is_read_where_it_holds_its_frames():
    assert read_tree(f"<frameset><frame {FRAME_HTML}='<p>one'></frameset>").texts() == ("one",)
    with pytest.raises(InputError, match="has frames and no text"):
        read_tree("<title>Shop</title><frameset><frame src=a.html></frameset>")


def test_the_one_element_limit_holds(monkeypatch):
    monkeypatch.setenv("MOB_MAX_NODES", "2000")
    with pytest.raises(TooManyNodes):
        read_tree("<p>a</p>" * 2001)
    with pytest.raises(TooManyNodes):
        assert Document("<p>a</p>" * 2001).text
