from importlib.resources import files
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pageseg import extract
from pageseg.mining.main_text.learned.model_file import shipped_model, write_text_model
from pageseg.mining.main_text.learned.verdict import best_cut

STORY = [
    "The mill at the ford has ground flour for three hundred years, and the same family has run it for most of them.",
    "When the wheel broke last spring, the village raised the money for a new one in less than a month.",
    "It is made of oak from the hill behind the church, and should turn for another fifty years.",
]
MENU = '<header><nav><a href="/">Home</a> <a href="/about">About us</a> <a href="/login">Log in</a></nav></header>'
FOOT = '<footer><a href="/privacy">Privacy policy</a><p>© 2026 Ford Mill. All rights reserved.</p></footer>'


def page(title, body):
    return f"<title>{title} | Ford Mill</title>{MENU}<main>{body}</main>{FOOT}"


def paragraphs(texts):
    return "".join(f"<p>{each}</p>" for each in texts)


@given(st.lists(st.tuples(st.floats(0.01, 0.99), st.floats(1, 200)), min_size=1, max_size=6))
def test_no_other_choice_has_a_better_expected_f1(units):
    chances, sizes = np.array(units).T

    def f1(is_kept):
        return 2 * (chances * sizes) @ is_kept / (sizes @ is_kept + chances @ sizes)

    assert f1(best_cut(chances, sizes)) == pytest.approx(max(map(f1, product([0, 1], repeat=len(units)))))


def test_the_shipped_file_is_small_and_is_written_as_it_was_read():
    data = files("pageseg.mining.main_text.learned").joinpath("model.npz").read_bytes()
    assert len(data) < 5_000_000
    assert write_text_model(shipped_model()) == data


def test_an_article_loses_its_comments():
    comments = "".join(
        f'<div class="comment"><b>reader{n}</b><p>I walked past it {n} days ago, and it looked fine to me.</p></div>'
        for n in range(2, 7)
    )
    body = f'<article><h1>A new wheel</h1>{paragraphs(STORY)}</article><div id="comments">{comments}</div>'
    found = extract(page("A new wheel", body))
    assert (found.type, found.text.splitlines()) == ("article", ["A new wheel", *STORY])


def test_a_forum_keeps_every_post():
    posts = [
        "My sourdough never rises when I use rye flour. I have tried a warmer room. What am I doing wrong?",
        "I had the same problem. Rye has little gluten, so I mix it with wheat, about half and half.",
        "Thanks, that worked!",
        "I think you could also try a longer first rise. Mine takes the whole night, and I don't knead it at all.",
    ]
    thread = "".join(
        f'<div class="post forum-post"><div class="post-user"><a class="username" href="/u/{n}">baker{n}</a>'
        f'<div class="user-stats">Posts: {n}2</div></div><div class="post-body message"><p>{text}</p></div>'
        f'<div class="post-actions"><a href="/reply">Reply</a> <a href="/quote">Quote</a></div></div>'
        for n, text in enumerate(posts, 1)
    )
    body = f'<h1>Rye will not rise</h1><div class="topic thread">{thread}</div>'
    found = extract(page("Rye will not rise", body), "https://forum.mill.test/t/rye-will-not-rise/12")
    assert found.type == "forum"
    assert [line for line in found.text.splitlines() if line in posts] == posts
    assert "Reply" not in found.text


def test_a_shop_keeps_its_products_with_their_prices():
    flours = ["Dark rye flour", "Light rye flour", "Spelt flour", "Strong white flour", "Barley meal", "Rolled oats"]
    cards = "".join(
        f'<div class="product-card"><a href="/p/{n}"><h3>{name}</h3></a><div class="price">£{n + 2}.50</div></div>'
        for n, name in enumerate(flours)
    )
    text = extract(page("Flours", f'<h1>Flours</h1><p>{STORY[0]}</p><div class="product-grid">{cards}</div>')).text
    assert all(f"{name}\n£{n + 2}.50" in text for n, name in enumerate(flours))
    assert "Privacy" not in text


def test_the_headline_is_the_first_line_though_text_stands_above_it():
    body = f"<article><p>{STORY[0]}</p><h1>A new wheel</h1>{paragraphs(STORY[1:])}</article>"
    assert extract(page("A new wheel", body)).text.splitlines() == ["A new wheel", *STORY]


def test_a_list_within_the_story_stays_whatever_its_class():
    tools = '<div class="tools"><h2>You will need</h2><ul><li>A sieve</li><li>A wooden scoop</li></ul></div>'
    body = f"<article><h1>A new wheel</h1><p>{STORY[0]}</p>{tools}{paragraphs(STORY[1:])}</article>"
    assert "You will need\nA sieve\nA wooden scoop" in extract(page("A new wheel", body)).text


def test_a_heading_goes_with_what_it_heads():
    links = "".join(f'<a href="/{n}">Another story about the mill</a> ' for n in range(3))
    story = f"<p>{STORY[0]}</p><h2>You may also like</h2><nav>{links}</nav><h2>The wheel</h2><h3>Its wood</h3>"
    body = f"<article><h1>A new wheel</h1>{story}{paragraphs(STORY[1:])}</article>"
    lines = extract(page("A new wheel", body)).text.splitlines()
    assert lines == ["A new wheel", STORY[0], "The wheel", "Its wood", *STORY[1:]]


def test_the_site_name_in_a_later_h1_is_no_headline():
    body = f'<h1><a href="/t/1">A new wheel</a></h1>{paragraphs(STORY)}<h1>Ford Mill</h1>'
    found = extract(page("A new wheel - Repairs", body))
    assert found.title == found.text.splitlines()[0] == "A new wheel"


@pytest.mark.parametrize("html", ["x", "<p>…</p>", "<h1>Only a headline</h1>", "<ul><li>\U0001f35e</ul>"])
def test_the_smallest_page_gives_its_text(html):
    assert extract(html).text
