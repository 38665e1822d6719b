import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.uses.block_marks import Mark, MarkFinder
from pageseg.uses.diff import diff
from pageseg.uses.diff_focus import MOST_MARKS, Focus, focused_diff
from pageseg.uses.regions import page_regions
from tests.support.drawn_pages import Drawing, any_layouts, demo_page, news_page
from tests.support.stacked_pages import GOODS, block_at, shop, stacked


def mark(layout, *texts, **details):
    return MarkFinder(layout).mark(block_at(layout, *texts, **details))


def found(marked, layout):
    finder = MarkFinder(layout)
    return finder.excerpt(finder.nodes_of(marked))


def compared(old, new, watched=(), ignored=()):
    stored = json.dumps(Focus(tuple(watched), tuple(ignored)).to_json())
    return focused_diff(old, [], new, [], Focus.from_json(json.loads(stored)))


def told(result):
    return [(each.kind, each.old and each.old.text, each.new and each.new.text) for each in result.changes]


PRICE, CLOCK = mark(shop(), "12.00"), mark(shop(), "Seen at")
PRODUCT, LAMP = mark(shop(), "12.00", up=2), mark(shop(), "storm lamp", up=2)


def test_one_digit_of_a_watched_block_meets_any_threshold():
    result = compared(shop(), shop(price="12.01", banner="Closed on Sunday"), [PRICE])
    assert told(result) == [("updated", "12.00", "12.01")]
    assert result.should_keep(1)


def test_nothing_outside_the_watched_blocks_matters():
    assert not compared(shop(), shop("Pine crate", banner="All is new", cards=["oar"]), [PRICE]).should_keep(0)


def test_an_ignored_block_may_lie_in_a_watched_one():
    assert compared(shop(), shop(clock="10:40"), [PRODUCT]).should_keep(1)
    assert told(compared(shop(), shop(clock="10:40"), [PRODUCT], [CLOCK])) == []
    assert compared(shop(), shop(clock="10:40", price="13.00"), [PRODUCT], [CLOCK]).should_keep(1)


def test_a_watched_block_in_an_ignored_or_a_watched_one_is_told_once():
    for watched, ignored in (([PRICE], [PRODUCT]), ([PRODUCT, PRICE], [])):
        assert told(compared(shop(), shop(price="13.00"), watched, ignored)) == [("updated", "12.00", "13.00")]


def test_ignoring_leaves_the_rest_of_the_page_to_the_diff():
    related = mark(shop(), "kettle", up=3)
    assert told(compared(shop(), shop(cards=["oar", "chart"]), ignored=[related])) == []
    assert compared(shop(), shop("Pine crate", cards=["oar"]), ignored=[related]).changes


def test_a_watched_block_that_goes_or_comes_back_is_a_change():
    assert told(compared(shop(), shop(price=None), [PRICE])) == [("deleted", "12.00", None)]
    assert told(compared(shop(price=None), shop(), [PRICE])) == [("inserted", None, "12.00")]
    assert compared(shop(), stacked(("p", "Under repair")), [PRICE]).should_keep(1)


def test_two_watched_prices_that_swap_are_two_changes():
    old, new = shop(kettle="1.00", lamp="2.00"), shop(kettle="2.00", lamp="1.00")
    marks = [mark(old, "1.00"), MarkFinder(old).mark(block_at(old, "storm lamp", up=2))]
    assert len(compared(old, new, marks).changes) == 2


def test_a_mark_holds_on_another_page_of_the_site():
    other = shop("Pine crate", "48.50", banner="Sale", cards=["oar"])
    assert found(PRICE, other) == "48.50"
    assert found(PRODUCT, other).startswith("Pine crate 48.50")


@pytest.mark.parametrize("cards", [("oar", "kettle", "lamp"), ("lamp",), ("rope", "oar", "chart", "lamp")])
def test_a_card_is_followed_through_its_list(cards):
    assert found(LAMP, shop(cards=cards, lamp="7.00")) == f"{GOODS['lamp']} 7.00"
    assert found(mark(shop(lamp="6.00"), "6.00"), shop(cards=cards, lamp="7.00")) == "7.00"


@pytest.mark.parametrize("cards", [("kettle", "rope"), ("oar", "kettle", "rope"), ("oar", "chart", "kettle"), ()])
def test_no_other_card_stands_in_for_one_that_is_gone(cards):
    assert found(LAMP, shop(cards=cards)) == ""
    assert found(mark(shop(lamp="6.00"), "6.00"), shop(cards=cards)) == ""


def test_a_row_is_known_by_its_heading():
    def table(*rows):
        return stacked(("table", *(("tr", ("td", name), ("td", value)) for name, value in rows)))

    stock = mark(table(("Price", "12"), ("Stock", "31")), "31")
    assert found(stock, table(("Weight", "4"), ("Stock", "0"), ("Price", "31"))) == "0"
    maker = mark(table(("Price", "12"), ("Maker", "North Quay Works")), "North")
    assert found(maker, table(("Maker", "Tidewater"), ("Weight", "4"), ("Price", "9"))) == "Tidewater"


def test_a_new_wrapper_and_new_class_names_lose_no_mark():
    story = "The ferry sails at dawn from the northern quay"
    old = stacked(("div.a1x", ("p.price", "12"), ("p.kqz", story)))
    new = stacked(("main", ("div.b7y", ("p.price", "15"), ("p.wvu", f"{story} today"))))
    assert (found(mark(old, "12"), new), found(mark(old, story), new)) == ("15", f"{story} today")


def test_a_run_of_siblings_takes_in_its_new_members_alone():
    def page(*lines):
        return stacked(("div", ("h2", "Hours"), ("h3", "News"), *(("p", each) for each in lines), ("h4", "Contact")))

    run = mark(page("one", "two"), "News", "two")
    assert found(run, page("zero", "one", "two", "three")) == "News zero one two three"
    assert found(run, page()) == "News"


@pytest.mark.parametrize(
    "order",
    [
        "h1 section article h2 ul footer",
        "section h1 article h2 ul footer",
        "h1 article section h2 footer ul",
        "h1 article h2 ul footer section",
        "ul h1 article section h2 footer",
        "h1 article h2 ul section footer",
        "section h2 ul h1 article footer",
        "h1 section h2 ul footer article",
    ],
)
def test_a_run_whose_members_move_swallows_no_neighbour(order):
    def page(tags):
        return stacked(("main", *((tag, tag) for tag in tags.split())))

    run = mark(page("h1 article section h2 ul footer"), "section", "ul")
    assert set(found(run, page(order)).split()) == {"section", "h2", "ul"}


def test_a_row_is_followed_from_an_odd_place_to_an_even_one():
    def page(*names):
        return stacked(("ul", *((f"li.{('odd', 'even')[at % 2]}", GOODS[name]) for at, name in enumerate(names))))

    assert found(mark(page("kettle", "lamp"), "storm"), page("oar", "kettle", "lamp")) == GOODS["lamp"]
    assert found(mark(page("kettle", "lamp"), "storm"), page("oar", "kettle")) == ""


def test_an_advert_in_a_watched_block_does_not_matter_unless_it_is_the_block():
    (old, coarse, old_blocks), (new, _, new_blocks) = news_page(), news_page(advert="Cheap tents")
    sidebar, advert = coarse[2], next(block for block in old_blocks if block.label == "ad")
    for block, matters in ((sidebar, False), (advert, True)):
        focus = Focus((MarkFinder(old).mark(block),))
        assert focused_diff(old, old_blocks, new, new_blocks, focus).should_keep() == matters


def test_an_advert_weighs_no_more_because_the_articles_are_ignored():
    (old, _, old_blocks), (new, _, new_blocks) = news_page(), news_page(advert="Cheap tents")
    assert not focused_diff(old, old_blocks, new, new_blocks, Focus((), (Mark("article"),))).should_keep()


@pytest.mark.parametrize(("path", "matters"), [("/terms", False), ("/offer", True)])
def test_a_watched_link_changes_with_its_target_and_not_with_a_session(path, matters):
    def page(href):
        drawing = Drawing(100)
        drawing.line(0, "A", (0, 0, 1000, 20), "Read this", href=href)
        return drawing.layout()

    old, new = page(f"/terms?sessionid={'a1' * 16}"), page(f"{path}?sessionid={'b2' * 16}")
    assert compared(old, new, [mark(old, "Read")]).should_keep(0) == matters


def test_a_label_that_one_version_lacks_is_no_change_of_the_page():
    old, labelled = shop(), [block_at(shop(), "12.00", up=2, label="article")]
    watching, ignoring = Focus((Mark("content"),)), Focus((), (Mark("article"),))
    assert focused_diff(old, labelled, old, [], watching).changes == ()
    assert focused_diff(old, labelled, shop(price="9"), [], watching).should_keep(1)
    assert focused_diff(old, labelled, shop(price="9"), [], ignoring).changes == ()


def test_no_marks_is_the_plain_diff():
    old, new = shop(), shop("Pine crate")
    assert focused_diff(old, [], new, [], Focus.from_json({})) == diff(old, [], new, [])


@pytest.mark.parametrize("name", ["ledger-front-1", "shop"])
def test_each_block_of_a_captured_page_is_found_as_it_was_marked(name):
    finder = MarkFinder(demo_page(name).layout)
    marks = [finder.mark(block) for block in page_regions(finder.layout)]
    assert [finder.excerpt(finder.nodes_of(each)) for each in marks] == [each.text for each in marks]


@given(any_layouts(), any_layouts())
def test_any_mark_is_stored_and_sought_on_any_page(layout, other):
    for node in layout.nodes[:6]:
        with suppress(InputError):
            marked = MarkFinder(layout).mark(Block(node.x, node.y, node.width, node.height))
            assert Focus.from_json(Focus((marked,)).to_json()).watched == (marked,)
            assert compared(layout, layout, [marked]).changes == ()
            assert 0 <= compared(layout, other, [marked]).importance <= 1
            assert 0 <= compared(layout, other, ignored=[marked]).importance <= 1


def with_step(**step):
    return {"watched": [{"parts": [{"trail": [{"tag": "BODY"}, {"tag": "DIV", **step}]}]}]}


@pytest.mark.parametrize(
    "data",
    [
        None,
        [],
        {"watch": []},
        {"watched": "ad"},
        {"watched": [{}]},
        {"watched": [" "]},
        {"watched": ["a\0"]},
        {"watched": ["ad"], "ignored": ["ad"]},
        {"ignored": [f"label {number}" for number in range(MOST_MARKS + 1)]},
        {"watched": [{"parts": [{"trail": []}]}]},
        with_step(place=2, among=2),
        with_step(size=1.5),
        with_step(words=[1]),
    ],
)
def test_a_bad_focus_is_refused(data):
    with pytest.raises(InputError):
        Focus.from_json(data)


@given(
    st.dictionaries(
        st.sampled_from(["id", "classes", "is_unique", "place", "among", "words", "rivals", "size", "other"]),
        st.none() | st.booleans() | st.integers(-1, 3) | st.text(max_size=3) | st.lists(st.text(max_size=3)),
        max_size=2,
    )
)
def test_a_step_is_refused_or_can_be_followed(step):
    with suppress(InputError):
        assert focused_diff(shop(), [], shop(), [], Focus.from_json(with_step(**step))).changes == ()
