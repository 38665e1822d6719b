"""Items are matched by what they are, and changes are weighed by what they say."""

import random

import pytest
from hypothesis import given, settings

from pageseg.geometry import Block
from pageseg.uses.diff import diff
from pageseg.uses.diff_addresses import steady_address
from pageseg.uses.regions import page_regions
from tests.support.drawn_pages import any_layouts
from tests.support.markup_layouts import layout_of_markup

PROSE = (
    "<p>The harbour board met in the old customs house to talk about the winter timetable of the ferry.</p>",
    "<p>Islanders had asked for a later boat, and the board agreed to try one until the spring tides.</p>",
)
TITLES = ("Owls return to the marsh", "A new quay opens", "Lanterns for the tram", "Library roof mended", "Pool shuts")
LISTS = {
    "links": ("<ul>{}</ul>", '<li><a href="/post/{n}">{title}</a></li>'),
    "plain lines": ("<ul>{}</ul>", "<li>{title}</li>"),
    "lines with breaks": ("<div>{}</div>", '<a href="/post/{n}">{title}</a><br>'),
    "numbered titles": ("<ul>{}</ul>", '<li><a href="/?p={n}">Weekly notes, number {n}</a></li>'),
    "rows": ("<table>{}</table>", "<tr><td>{title}</td><td>By the editors</td><td>{n} May</td></tr>"),
    "cards": (
        "<div>{}</div>",
        '<div class="card"><h2>{title}</h2><p>Posted by the editors under local news and views</p>'
        '<p><a href="/post/{n}">Read more</a></p></div>',
    ),
    "cards with a longer button": (
        "<div>{}</div>",
        '<div class="card"><div>{title}</div><div><a href="#">Add this to your reading list</a></div></div>',
    ),
}
GOODS = {
    "cards": ("<div>{}</div>", '<div class="card"><h2>{}</h2><div><p>{}</p><button>Buy</button></div></div>'),
    "rows": ("<table>{}</table>", "<tr><td>{}</td><td>{}</td></tr>"),
    "flat": ("<div>{}</div>", "<h2>{}</h2><p>{}</p>"),
    "one line each": ("<ul>{}</ul>", "<li>{}: {}</li>"),
}


def page(content="", top="", side=""):
    return layout_of_markup(
        f'<header><nav><a href="/">Home</a> <a href="/news">News</a></nav>{top}</header>'
        f"<main><h1>Harbour news</h1>{PROSE[0]}{content}{PROSE[1]}</main>"
        f"<aside><p>About us</p>{side}</aside><footer><p>Written for a test</p></footer>"
    )


def compared(old, new, blocks=page_regions):
    return diff(old, blocks(old), new, blocks(new))


def one_block(layout):
    return [Block(0, 0, layout.width, layout.height, "article")]


def listed(form, numbers):
    frame, row = LISTS[form]
    return page(frame.format("".join(row.format(n=n + 1, title=TITLES[n]) for n in numbers)))


def priced(form, goods):
    frame, row = GOODS[form]
    return page(frame.format("".join(row.format(*good) for good in goods)))


@pytest.mark.parametrize("blocks", [page_regions, one_block])
@pytest.mark.parametrize("form", LISTS)
def test_a_list_that_gains_a_post_and_loses_one_has_an_insertion_and_a_deletion(form, blocks):
    result = compared(listed(form, [2, 1, 0]), listed(form, [3, 2, 1]), blocks)
    inserted, deleted = sorted(result.changes, key=lambda change: change.kind, reverse=True)
    assert (inserted.kind, deleted.kind, result.should_keep()) == ("inserted", "deleted", True)
    assert TITLES[3] in inserted.new.text or "number 4" in inserted.new.text
    assert TITLES[0] in deleted.old.text or "number 1" in deleted.old.text


@pytest.mark.parametrize("form", LISTS)
def test_a_post_in_the_place_of_another_is_no_update(form):
    result = compared(listed(form, [0, 1, 2]), listed(form, [0, 4, 2]))
    assert sorted(change.kind for change in result.changes) == ["deleted", "inserted"]


@pytest.mark.parametrize("form", LISTS)
def test_reordered_items_have_only_moved(form):
    result = compared(listed(form, [0, 1, 2, 3]), listed(form, [3, 0, 1, 2]))
    assert ([change.kind for change in result.changes], result.should_keep()) == (["moved"], False)


def test_an_archive_of_dates_gains_and_loses_entries():
    def archive(days):
        return page("<ul>" + "".join(f'<li><a href="/{day}">{day} March 2026</a></li>' for day in days) + "</ul>")

    result = compared(archive([3, 2, 1]), archive([4, 3, 2]))
    assert sorted(change.kind for change in result.changes) == ["deleted", "inserted"]


def test_a_post_with_a_new_title_and_the_same_link_is_updated():
    rows = '<ul><li><a href="/1">{}</a></li><li><a href="/2">A new quay opens</a></li></ul>'
    [change] = compared(page(rows.format("Storm due")), page(rows.format("Ferries stay in port"))).changes
    assert (change.kind, change.old.text, change.new.text) == ("updated", "Storm due", "Ferries stay in port")


def test_cards_that_pass_to_the_next_row_of_a_grid_are_unchanged():
    def grid(numbers):
        cards = [LISTS["cards"][1].format(n=n, title=TITLES[n]) for n in numbers]
        return page(f'<div class="row">{"".join(cards[:2])}</div><div class="row">{"".join(cards[2:])}</div>')

    result = compared(grid([3, 2, 1, 0]), grid([4, 3, 2, 1]))
    assert sorted(change.kind for change in result.changes) == ["deleted", "inserted"]


@pytest.mark.parametrize("values", [("$10", "$25"), ("In stock", "Sold out")])
@pytest.mark.parametrize("form", GOODS)
def test_two_products_that_swap_values_have_both_changed(form, values):
    old, new = (priced(form, zip(("Kettle", "Teapot"), each, strict=True)) for each in (values, values[::-1]))
    result = compared(old, new)
    assert ({change.kind for change in result.changes}, result.should_keep()) == ({"updated"}, True)
    assert sum(len(change.new.changed) for change in result.changes) == 2


@pytest.mark.parametrize("form", GOODS)
def test_products_that_change_places_keep_their_prices(form):
    goods = [("Kettle", "$10"), ("Teapot", "$25"), ("Tray", "$7")]
    result = compared(priced(form, goods), priced(form, goods[::-1]))
    assert ({change.kind for change in result.changes}, result.should_keep()) == ({"moved"}, False)


def test_a_shift_down_the_page_is_no_change():
    assert compared(page(), page(top="<div></div>" * 20)).changes == ()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("$19.99", "$199.90"),
        ("$19.99", "$1,999"),
        ("$20", "€20"),
        ("1.299,00 €", "1.399,00 €"),
        ("980円", "9800円"),
        ("<sup>$</sup><b>19</b><sup>99</sup>", "<sup>$</sup><b>19</b><sup>49</sup>"),
        ("Today only: $5", "Today only: $6"),
        ("4 reviews, from $5", "9 reviews, from $6"),
        ("In stock", "Out of stock"),
        ("Disponible", "Agotado"),
        ("Only 3 left", "Only 1 left"),
        ("Available", "Unavailable"),
        ("Low: 4 °C", "Low: -4 °C"),
        ("From 10 to 20 seats", "From 20 to 10 seats"),
        ("Updated 3 May: 41 cases", "Updated 4 May: 52 cases"),
        ("The motion passed with 312 votes in favour.", "The motion passed with 213 votes in favour."),
        ("The water is safe to drink.", "The water is not safe to drink."),
        ("The water is safe to drink.", "The water is unsafe to drink."),
        ("Population: 1,200", "Population: 12,000"),
        ("The index rose 12 points", "The index rose 120 points"),
        ("Up to 10 downloads per month", "Up to 100 downloads per month"),
        ("Today: 9:00–17:00", "Today: 9:00–12:00"),
        ("Last entry at 16:30", "Last entry at 15:30"),
        ("The plan was approved.", "The plan was rejected."),
        ("The fair opens on 3 May.", "The fair opens on 3 June."),
        ("The concert starts today at 19:30", "The concert starts today at 20:30"),
        ("12 March 2026", "19 March 2026"),
        ("Save 5% on all boats", "Save 50% on all boats"),
        ("Online 20 €", "Online 200 €"),
        ('<span class="now">19.99</span>', '<span class="now">199.90</span>'),
        ("4.5 (120 reviews)", "2.5 (120 reviews)"),
        ("₩20", "₺20"),
        ("Budget: 5 million", "Budget: 5 billion"),
        ("Growth ▲3%", "Growth ▼3%"),
        ("The video reached 1,000 views in a week.", "The video reached 9,000 views in a week."),
        ("Time: 19:30", "Time: 20:15"),
        ("The train leaves at 10:41", "The train leaves at 11:02"),
        ("Winning time 2:03:59", "Winning time 2:01:09"),
        ("The boat is late.", "The boat is late. Nobody was hurt."),
        ("The boat is late. Nobody was hurt.", "The boat is late."),
    ],
)
def test_a_small_change_of_fact_in_the_content_is_kept(old, new):
    result = compared(page(f"<p>{old}</p>"), page(f"<p>{new}</p>"))
    assert ([change.kind for change in result.changes], result.should_keep()) == (["updated"], True)


@pytest.mark.parametrize("label", ["aside", "form", "nav", "header", "footer", None])
def test_a_price_counts_under_a_wrong_label(label):
    old, new = page("<div>$19</div>"), page("<div>$190</div>")
    assert compared(old, new, lambda layout: [Block(0, 0, layout.width, layout.height, label)]).should_keep()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("10:41:07", "10:56:12"),
        ("Last updated 3 May 2026, 09:15", "Last updated 4 May 2026, 11:40"),
        ("3 minutes ago", "an hour ago"),
        ("By Harbour Desk · hace 5 minutos", "By Harbour Desk · hace 2 días"),
        ("il y a 3 heures", "il y a 2 jours"),
        ("5 menit yang lalu", "2 jam yang lalu"),
        ("před 5 minutami", "před 2 hodinami"),
        ("999 views", "1.2K views"),
        ("1 comment", "2 comments"),
        ('<a href="/u/7">skipper</a> 9 replies', '<a href="/u/7">skipper</a> 11 replies'),
        ('<span class="timeago">By Jo, 7 hours ago</span>', '<span class="timeago">By Jo, last week</span>'),
        ("7 min read", "9 min read"),
        ("No comments", "1 comment"),
        ("This page has been accessed 1,200 times.", "This page has been accessed 1,342 times."),
        ("Visitors online now: 12", "Visitors online now: 14"),
        ('<span class="view-count">12 katselua</span>', '<span class="view-count">45 katselua</span>'),
        ("Kello on 10:41", "Kello on 15:02"),
        ("Request ID: a8f3c2d91b", "Request ID: 77e0b1c4fa"),
        ("This page was last updated on 2 March 2026.", "This page was last updated on 3 March 2026."),
        ("1.204 Aufrufe", "1.377 Aufrufe"),
        ('<span class="like-count">7</span>', '<span class="like-count">19</span>'),
        ("We recieve the mail by boat.", "We receive the mail by boat."),
        ('<img src="/quay.jpg?v=1">', '<img src="/quay.jpg?v=2">'),
        ('<a href="/a?PHPSESSID=k1">The plan</a>', '<a href="/a?PHPSESSID=z9">The plan</a>'),
    ],
)
def test_what_passes_by_itself_is_listed_and_not_kept(old, new):
    result = compared(page(f"<p>{old}</p>"), page(f"<p>{new}</p>"))
    assert [change.kind for change in result.changes] == ["updated"]
    assert result.importance < 0.05


@pytest.mark.parametrize(("old", "new", "matters"), [("10,000", "5,000", True), ("9,214", "9,260", False)])
def test_a_round_count_in_a_priced_plan_is_no_counter(old, new, matters):
    plan = "<h2>Starter</h2><p>$9</p><ul><li>One site</li><li>{} visitors</li><li>Help by mail</li></ul>"
    assert compared(page(plan.format(old)), page(plan.format(new))).should_keep() == matters


def test_no_number_of_counters_is_worth_keeping_but_another_column_is():
    def table(head, step):
        rows = "".join(f"<tr><td>Thread {n}</td><td>{n + step}</td></tr>" for n in range(300))
        return page(f"<table><tr><th>Title</th><th>{head}</th></tr>{rows}</table>")

    result = compared(table("Views", 0), table("Views", 1), one_block)
    assert (len(result.changes), result.should_keep()) == (300, False)
    assert compared(table("Seats", 0), table("Seats", 1), one_block).should_keep()


@pytest.mark.parametrize(
    "box",
    [
        '<div class="ad-slot">{}</div>',
        "<div><p>Publicidad</p>{}</div>",
        "<div><h2>You may also like</h2>{}</div>",
        "<h2>Related stories</h2><div>{}</div>",
    ],
)
def test_adverts_and_recommendations_are_not_kept(box):
    def version(numbers):
        return page(box.format("".join(f'<p><a href="/{n}">{TITLES[n]} for ${n}9</a></p>' for n in numbers)))

    result = compared(version([0, 1]), version([2, 3]))
    assert result.changes
    assert not result.should_keep()


@pytest.mark.parametrize(
    "box",
    [
        "<p>Sponsored: {}</p>",
        "<div><p>Advertisement</p><p>{}</p></div>",
        '<div class="banner"><a href="https://shop.example/">{}</a></div>',
        '<p><a href="https://shop.example/?utm_medium=cpc">{}</a></p>',
    ],
)
def test_one_pitch_after_another_is_not_kept(box):
    result = compared(page(box.format("Shoes for $20")), page(box.format("Cheap flights to Rome from $49")))
    assert result.changes
    assert not result.should_keep()


@pytest.mark.parametrize(
    "box",
    [
        '<div class="box-4ad3f">{}</div>',
        '<div class="ad-details">{}</div>',
        '<div id="27d81ab4-84e5-4ad9-b30f-8588ea0bcf8e">{}</div>',
        '<div class="yYag_VAd2NXLTrOBd">{}</div>',
        '<div class="banner"><a href="https://harbour.example/sale">{}</a></div>',
        "<div><p>Advertisement</p></div>{}",
    ],
)
def test_content_is_not_taken_for_an_advert(box):
    assert compared(page(box.format("<p>$5</p>")), page(box.format("<p>$50</p>"))).should_keep()


def test_a_price_under_the_headline_counts_in_a_header():
    old, new = (layout_of_markup(f"<header><h1>Kettle</h1><p>{p}</p></header>{PROSE[0]}") for p in ("$19", "$190"))
    assert compared(old, new).should_keep()


def test_a_session_id_after_a_query_is_no_part_of_an_address():
    assert steady_address("/index.php?/topic/7/;jsessionid=A1#end", "/") == "/index.php?/topic/7/#end"


def test_the_basket_in_the_header_is_not_a_price():
    assert not compared(page(top="<p>Basket: $0</p>"), page(top="<p>Basket: $12</p>")).should_keep()


@pytest.mark.parametrize("address", ["/watch?v={}", "/item?id=1234567890{}", "/image?file={}.jpg", "/{}.jpg"])
def test_an_address_keeps_what_names_its_target(address):
    assert steady_address(address.format(1), "/") != steady_address(address.format(2), "/")


@pytest.mark.parametrize("seed", range(20))
def test_any_turnover_of_a_list_is_told_item_by_item(seed):
    chance = random.Random(seed)
    old, new, form = chance.sample(range(5), 3), chance.sample(range(5), 3), chance.choice(list(LISTS)[3:])
    kinds = [change.kind for change in compared(listed(form, old), listed(form, new), one_block).changes]
    assert [kinds.count(kind) for kind in ("inserted", "deleted", "updated")] == [len({*new} - {*old})] * 2 + [0]


@pytest.mark.parametrize("seed", range(10))
def test_no_clock_or_counter_hides_a_price_or_stands_in_for_one(seed):
    chance = random.Random(seed)
    form, order = chance.choice(list(GOODS)), chance.sample(range(3), 3)

    def version(price):
        frame, row = GOODS[form]
        parts = (
            frame.format(row.format("Kettle", f"${price}") + row.format("Teapot", "$25")),
            f"<p>{chance.randint(2, 9999)} views</p>",
            f"<p>Updated at {chance.randint(10, 23)}:{chance.randint(10, 59)}</p>",
        )
        return page("".join(parts[place] for place in order))

    assert compared(version(10), version(chance.randint(11, 999))).should_keep()
    assert not compared(version(10), version(10)).should_keep()


@settings(max_examples=40, derandomize=True)
@given(any_layouts(), any_layouts())
def test_no_text_comes_or_goes_untold(old, new):
    changes = diff(old, [], new, []).changes
    gained = sum(piece.kind == "text" for change in changes if change.new for piece in change.new.changed)
    assert gained >= sum(node.is_text for node in new.nodes) - sum(node.is_text for node in old.nodes)
