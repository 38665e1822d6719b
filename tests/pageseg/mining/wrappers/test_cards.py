"""Cards of one kind are the records of one set, wherever they stand."""

import jsonschema
import pytest

from pageseg.mining.wrappers import UNPLACED, Extractor, json_schema, learn_wrapper
from pageseg.mining.wrappers.pattern import PAGE
from pageseg.mining.wrappers.wrapper_json import read_wrapper, write_wrapper

LOOKS = ("Amber", "Nordic", "Quiet", "Rustic", "Velvet", "Copper", "Misty")
THINGS = ("Lamp", "Kettle", "Basket", "Blanket", "Mirror", "Stool", "Teapot", "Bench", "Vase")
ROOMS = ("Hall", "Kitchen", "Garden", "Study", "Cellar", "Porch")


def name(number):
    return f"{LOOKS[number % 7]} {THINGS[number % 9]}"


def price(number):
    return f"${10 + number}.50"


def plain(number):
    return f"<div class=card><h3><a href=/p/{number}>{name(number)}</a></h3><p class=price>{price(number)}</p></div>"


def bare(number):
    return f"<div><h3>{name(number)}</h3><p>{price(number)}</p></div>"


def linked(number):
    return f"<a class=tile href=/p/{number}><img src=/{number}.png><b>{name(number)}</b> <i>{price(number)}</i></a>"


def varied(number):
    own = name(number).lower().replace(" ", "-")
    badge = "<span class=badge>New</span>" * (number % 3 == 0)
    rating = f"<div class=rating>{3 + number % 3}.{number % 10}</div>" * (number % 4 != 1)
    former = f"<del>${90 + number}.00</del>" * (number % 5 == 2)
    action = "<p class=gone>Sold out</p>" if number % 6 == 4 else "<button>Add to basket</button>"
    return (
        f'<article id={own} class="item item-{own} {"reduced" if former else ""}"><div class=media>{badge}</div>'
        f"<div class=body><h3 class=name><a href=/p/{number}>{name(number)}</a></h3>{rating}"
        f"<div class=cost>{former} <span class=now>{price(number)}</span></div>{action}</div></article>"
    )


def page(body, title="Shop"):
    menu = "".join(f"<li><a href=/{room}>{room}</a>" for room in ROOMS)
    return f"<nav><ul>{menu}</ul></nav><main><h1>{title}</h1>{body}</main><footer><p>Open all week.</p></footer>"


def grids(sizes, card=plain, first=0):
    """Each grid lies in boxes of its own."""
    frames = (
        "<section class=top><h2>{}</h2><div class=grid>{}</div></section>",
        "<div class=band><header><h2>{}</h2></header><div class=slider><div class=track>{}</div></div></div>",
        "<h2>{}</h2><div class=row>{}</div>",
    )
    starts = [first + sum(sizes[:index]) for index in range(len(sizes))]
    return "".join(
        frames[index % 3].format(f"For the {ROOMS[index]}", "".join(map(card, range(start, start + size))))
        for index, (start, size) in enumerate(zip(starts, sizes, strict=True))
    )


def read(wrapper, html):
    data = Extractor(read_wrapper(write_wrapper(wrapper))).extract(html).data
    jsonschema.validate(data, json_schema(wrapper))
    return data[wrapper.rows], data.get(UNPLACED, [])


def has_column(rows, values):
    values = list(values)
    return any([row.get(key) for row in rows] == values for key in {key for row in rows for key in row})


def assert_products(rows, numbers):
    assert has_column(rows, map(name, numbers))
    assert has_column(rows, map(price, numbers))


@pytest.mark.parametrize("addresses", [False, True])
@pytest.mark.parametrize("card", [plain, bare, linked, varied])
def test_all_grids_of_a_page_give_one_table(card, addresses):
    html = page(grids((5, 6, 3), card))
    rows, unplaced = read(learn_wrapper([html], addresses=addresses), html)
    assert_products(rows, range(14))
    assert [row["section"] for row in rows] == ["For the Hall"] * 5 + ["For the Kitchen"] * 6 + ["For the Garden"] * 3
    assert unplaced == []


@pytest.mark.parametrize("card", [plain, bare, linked, varied])
@pytest.mark.parametrize("samples", [[(9,)], [(5, 6, 3)], [(4, 4), (3, 5, 3)]])
def test_a_later_page_may_have_any_number_of_grids_and_cards(card, samples):
    wrapper = learn_wrapper(page(grids(sizes, card, 20 * index)) for index, sizes in enumerate(samples))
    for sizes in ((1,), (3,), (2, 1, 4, 3, 2)):
        assert_products(read(wrapper, page(grids(sizes, card, 40)))[0], range(40, 40 + sum(sizes)))


def test_what_only_some_cards_say_is_a_column():
    html = page(grids((7, 7), varied))
    rows, _ = read(learn_wrapper([html]), html)
    assert has_column(rows, ("New" if number % 3 == 0 else None for number in range(14)))
    assert has_column(rows, ("Sold out" if number % 6 == 4 else None for number in range(14)))
    assert has_column(rows, (f"${90 + number}.00" if number % 5 == 2 else None for number in range(14)))


def test_a_grid_that_all_samples_share_is_records_too():
    pages = [page(grids((4,)) + grids((5,), first=10 * n), f"Page {n}") for n in (1, 2, 3)]
    assert_products(read(learn_wrapper(pages), pages[1])[0], [*range(4), *range(20, 25)])
    pages = [page(grids((4, 5)), f"Page {n}") for n in (1, 2, 3)]
    assert_products(read(learn_wrapper(pages), pages[1])[0], range(9))


@pytest.mark.parametrize("frame", ["advert", '"card promo"'])
def test_an_advert_among_the_cards_is_reported_and_no_row(frame):
    advert = f"<div class={frame}><h3>Join our club</h3><p>Members save on every order</p></div>"
    html = page(f"<div>{plain(0)}{plain(1)}{advert}{plain(2)}{plain(3)}</div>")
    rows, unplaced = read(learn_wrapper([html]), html)
    assert_products(rows, range(4))
    assert unplaced == ["Join our club", "Members save on every order"]


def test_a_title_in_other_markup_stays_in_its_column():
    html = page(grids((5,)) + grids((4,), first=5).replace("h3", "h4"))
    assert_products(read(learn_wrapper([html]), html)[0], range(9))


def test_a_card_that_no_sample_had_is_a_row_and_its_news_is_reported():
    odd = plain(30).replace("<h3>", "<div class=ribbon><b>Last one</b></div><h3>").replace("card", '"card last"')
    rows, unplaced = read(learn_wrapper([page(grids((6,)))]), page(grids((2,), first=28) + odd))
    assert_products(rows, range(28, 31))
    assert unplaced == ["Last one"]


def test_a_featured_product_of_another_build_is_not_taken_for_template():
    html = page("<div class=hero><span>Grand Piano</span><em>$999.00</em></div>" + grids((6,)))
    data = Extractor(learn_wrapper([html])).extract(html).data
    assert {"Grand Piano", "$999.00"} <= {value for value in data.values() if isinstance(value, str)}


def test_bestsellers_beside_a_product_do_not_become_the_rows():
    def product(number):
        facts = f"<dl><dt>Code:<dd>K-{number}<dt>Weight:<dd>{number} g</dl>"
        return page(f"<p class=cost>{price(number)}</p>{facts}" + grids((4,)), name(number))

    wrapper = learn_wrapper(map(product, range(20, 25)))
    assert wrapper.rows == PAGE
    assert Extractor(wrapper).extract(product(30)).data["code"] == "K-30"


def test_a_product_without_reviews_fits_where_the_samples_had_many():
    def product(number, reviews):
        said = "".join(
            f"<li class=review><h4>{name(n)} fan</h4><p>I have had it for {n} weeks, and it still works as new.</p>"
            for n in range(7 * number, 7 * number + reviews)
        )
        code = f"<p class=code>K-{number}</p>" * bool(reviews)
        return page(f"<p class=cost>{price(number)}</p>{code}<ul>{said}</ul>", name(number))

    data = Extractor(learn_wrapper(product(number, 6) for number in range(4))).extract(product(9, 0)).data
    assert data["price"] == price(9)


def test_offers_of_another_build_are_rows_of_the_same_table_in_the_order_of_the_page():
    html = page(grids((5,)) + grids((6, 3), varied, 5))
    assert_products(read(learn_wrapper([html]), html)[0], range(14))


@pytest.mark.parametrize(
    ("frame", "record"), [("<table>{}</table>", "<tr><td>{}<td>{}"), ("{}", "<h3>{}</h3><p class=price>{}</p>")]
)
def test_lists_of_rows_or_of_siblings_that_are_built_alike_are_one(frame, record):
    first, second = ("".join(record.format(name(n), price(n)) for n in run) for run in (range(5), range(5, 9)))
    html = page(f"<section>{frame.format(first)}</section><div><div>{frame.format(second)}</div></div>")
    assert_products(read(learn_wrapper([html]), html)[0], range(9))


def test_a_lone_page_gives_all_that_a_featured_item_says():
    featured = (
        "<div class=hero><div class=about><h4>Made of old sails</h4><p>Praised by 412 owners</p></div>"
        "<div class=offer><b>Harbour Hammock</b><p>$80.00</p></div></div>"
    )
    html = page(featured + grids((5,)))
    assert "Praised by 412 owners" in str(Extractor(learn_wrapper([html])).extract(html).data)


def test_a_lone_page_gives_a_group_of_an_index_that_is_unlike_its_peers():
    def group(letter, names):
        links = "".join(f"<li><a href=/{each}>{each}</a>" for each in names.split())
        return f'<div class="group {letter}"><b>{letter}</b><ul>{links}</ul></div>'

    odd = '<div class="group D"><h4>D</h4><p><a href=/dies>Dies</a></p></div>'
    html = page(group("A", "Awls Axes Augers Anvils Arbors") + group("C", "Cams Caps Clips Coils Cords") + odd)
    assert "Dies" in str(Extractor(learn_wrapper([html])).extract(html).data)


def test_flat_runs_of_one_length_are_a_list():
    def run(first, count):
        return page("".join(f"<h3>{name(number)}</h3><p>{price(number)}</p>" for number in range(first, first + count)))

    assert_products(read(learn_wrapper([run(0, 10), run(10, 10)]), run(20, 13))[0], range(20, 33))


def test_a_list_fits_without_the_introduction_of_its_lone_sample():
    advice = "".join(f"<div class=on-{room}><p>How to furnish the {room}.</p></div>" for room in (*ROOMS, *THINGS))
    later = page("".join(map(varied, range(20, 26))), "Sale").replace("Open all week.", "Shut today.")
    wrapper = learn_wrapper([page(advice[: advice.index("<div class=on-Cellar")] + "".join(map(varied, range(9))))])
    assert_products(read(wrapper, later)[0], range(20, 26))


def test_a_long_table_is_the_rows_of_the_article_around_it():
    sections = "".join(
        f"<section class=part><h2><a href=/{room}>About the {room}</a></h2><p>{f'{room} is big. ' * 9}</p></section>"
        for room in ROOMS
    )
    cells = "".join(f"<tr><td>{number}<td>{THINGS[number % 9]}<td>{number * 7}" for number in range(40))
    html = page(f"{sections}<table><tr><th>Rank<th>Thing<th>Sold{cells}</table>")
    assert len(read(learn_wrapper([html]), html)[0]) == 40
