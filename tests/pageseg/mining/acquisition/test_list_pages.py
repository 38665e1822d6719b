import json
import random

import pytest
from rdflib import RDFS

from pageseg.mining.acquisition import Acquirer, Document, read_ontology
from pageseg.mining.acquisition.domain import Domain
from pageseg.mining.acquisition.list_items import list_items
from pageseg.mining.acquisition.table import Table
from tests.support.data import ROOT
from tests.support.shops import shop
from tests.support.shops.lists import CARDS, DESCRIPTION, TEAS, address_of, card, grid, page, price_of

SHOP = "https://leaf.test"
PICTURE = '<img src="blend.png">'
PRICE = '<p class="price">£99.00</p>'


@pytest.fixture(scope="module")
def product():
    return read_ontology((ROOT / "examples/ontologies/product.yaml").read_bytes())


@pytest.fixture
def read(product):
    def run(html, path="/teas", **options):
        return list(Acquirer(product, **options).acquire([Document(html, url=SHOP + path)]))

    return run


def offers(results):
    return [(each.data.get("name"), *each.normalised.get("price", [None]), each.document.url) for each in results]


def expected(numbers):
    return [(TEAS[number], price_of(number), SHOP + address_of(number)) for number in numbers]


def stated(thing):
    return f'<script type="application/ld+json">{json.dumps(thing)}</script>'


def item_list(numbers):
    things = [
        {"@type": "Product", "name": name, "url": url, "sku": f"T-{name[:3]}1", "offers": {"price": str(price)}}
        for name, price, url in expected(numbers)
    ]
    return stated({"@type": "ItemList", "itemListElement": [{"@type": "ListItem", "item": each} for each in things]})


@pytest.mark.parametrize("kind", CARDS)
@pytest.mark.parametrize("count", [1, 2, 3, 9])
def test_each_item_has_its_own_name_price_and_address(read, kind, count):
    results = read(page(grid(range(count), kind)))
    assert offers(results) == expected(range(count))
    assert [(each.document.item, each.document.page.url) for each in results] == [
        (number + 1, f"{SHOP}/teas") for number in range(count)
    ]


@pytest.mark.parametrize("seed", range(12))
def test_all_grids_are_read_however_the_items_are_split(read, seed):
    chance = random.Random(seed)
    kind, cuts = chance.choice(list(CARDS)), [0, *sorted(chance.sample(range(1, 14), chance.randint(1, 4))), 14]
    frame = chance.choice(["{}", "<section><h2>Our choice</h2>{}</section>", "<h2>More</h2>{}"])
    grids = (frame.format(grid(range(cuts[at], cuts[at + 1]), kind)) for at in range(len(cuts) - 1))
    assert offers(read(page("".join(grids)))) == expected(range(14))


@pytest.mark.parametrize("lead", ["<h2>Green teas</h2>", DESCRIPTION, DESCRIPTION + "<h2>All teas</h2>"])
def test_a_short_list_may_have_an_introduction(read, lead):
    assert offers(read(page(lead + grid(range(3))))) == expected(range(3))


@pytest.mark.parametrize(
    ("frame", "row"),
    [
        ("<table>{}</table>", '<tr><td><a href="{2}">{0}</a><td>£{1:.2f}'),
        ("<table><tr>{}</table>", '<td><a href="{2}">{0}</a><br>£{1:.2f}'),
        ("<dl>{}</dl>", '<dt><a href="{2}">{0}</a><dd>£{1:.2f}'),
        ("{}<p>All prices include tax.", '<h3><a href="{2}">{0}</a></h3><p>Loose leaves<p>£{1:.2f}'),
        ("{}", "<div><h2>{0}</h2><p>£{1:.2f}</p></div>"),
    ],
    ids=["rows", "cells", "definitions", "no holder", "no link"],
)
def test_items_need_no_usual_card(read, frame, row):
    results = read(page(frame.format("".join(row.format(*offer) for offer in expected(range(5))))))
    assert offers(results) == [(name, price, url * ("href" in row)) for name, price, url in expected(range(5))]


def test_filters_and_recommendations_are_no_items(read):
    ranges = "".join(f'<li><a href="?to={top}">£{top - 5} - £{top}</a></li>' for top in (10, 15, 20))
    html = page(f"<ul>{ranges}</ul>{grid(range(5))}<h2>Seen before</h2>{grid([8, 9], name='recently-viewed')}")
    assert offers(read(html)) == expected(range(5))


def test_an_item_takes_nothing_from_its_neighbours_or_the_page(read):
    unpriced = f'<li class="card"><a href="/tea/x"><img src="t.png"></a><h3><a href="/tea/x">{TEAS[9]}</a></h3></li>'
    cards = "".join([card(0), card(1), unpriced, card(2), card(3)])
    results = read(page(f"<ul>{cards}</ul>", head='<meta property="product:brand" content="Leaf Ltd">'))
    assert offers(results) == [*expected([0, 1]), (TEAS[9], None, f"{SHOP}/tea/x"), *expected([2, 3])]
    assert not any("brand" in each.data for each in results)


def test_items_may_share_a_price(read):
    cards = "".join(card(number).replace(f"£{price_of(number):.2f}", "£7.00") for number in range(12))
    assert [each.normalised["price"] for each in read(page(f"<ul>{cards}</ul>"))] == [[7]] * 12


def test_a_code_that_every_item_has_is_none_of_theirs(read):
    cards = "".join(card(number).replace("</li>", "<p>Code: SPRING10</p></li>") for number in range(8))
    assert [each.data.get("sku") for each in read(page(f"<ul>{cards}</ul>"))] == [None] * 8


def test_a_value_has_its_place_in_the_list_page(read):
    assert (
        read(page(grid(range(4))))[2]
        .evidence["price"]["values"][0]["xpath"]
        .startswith("/HTML/BODY[1]/MAIN[1]/DIV[1]/LI[3]/P[1]/INS[1]")
    )


def test_structured_data_adds_values_and_the_items_that_a_script_would_draw(read):
    results = read(page(grid([2, 0, 1]), head=item_list(range(5))))
    assert offers(results) == expected([2, 0, 1, 3, 4])
    assert [each.data["sku"] for each in results] == [f"T-{TEAS[number][:3]}1" for number in (2, 0, 1, 3, 4)]
    assert offers(read(page("", head=item_list(range(3))))) == expected(range(3))


VARIANTS = "".join(f'<li><a href="?size={size}">Tin of {size} g</a> <b>£{size}.00</b></li>' for size in (50, 100, 250))
REVIEWS = "".join(f'<li><h3><a href="/people/{n}">Reader no {n}</a></h3><p>Worth £9.</p></li>' for n in range(9))


@pytest.mark.parametrize(
    "main",
    [
        PRICE + grid(range(14)),
        PRICE + DESCRIPTION + "<h2>You may also like</h2>" + grid(range(14)),
        DESCRIPTION + "<p>Sold out</p><h2>Others bought</h2>" + grid(range(14), name="related-products"),
        PICTURE + DESCRIPTION + "<h2>Goes well with</h2>" + grid(range(4)),
        DESCRIPTION + "<h2>Ähnliche Artikel</h2>" + grid(range(4)),
        DESCRIPTION + "<h2>Goes well with</h2>" + grid([0]),
        f"<ul>{VARIANTS}</ul>",
        grid(range(3)) + "<p>Together: <b>£99.00</b></p>",
        PRICE + f"<ul>{REVIEWS}</ul>",
        PRICE + item_list(range(5)),
        stated({"@type": "Product", "name": "Morning Blend", "sku": "M-1"}) + grid(range(14)),
    ],
    ids=[
        "priced",
        "related",
        "sold out",
        "unpriced",
        "aside",
        "one other",
        "variants",
        "bundle",
        "reviews",
        "listed",
        "stated",
    ],
)
def test_a_products_page_gives_one_row(read, main):
    (result,) = read(page(main, "Morning Blend"), "/tea/morning-blend")
    assert (result.document.item, result.data["name"]) == (None, "Morning Blend")


@pytest.mark.parametrize("name", ["camera-computer_reseller", "camera-marketplace"])
def test_a_layouts_columns_and_an_unpriced_pages_suggestions_are_no_items(read, name):
    assert [len(read(html)) for html, _ in shop(name, 6)] == [1] * 6


def test_an_article_gives_no_items(read):
    sections = "".join(
        f'<section><h2><a href="/tea/{name}">{name}</a></h2>{DESCRIPTION * 4}</section>' for name in TEAS
    )
    assert [each.document.item for each in read(page(sections, "The best teas of the year"))] == [None]


def test_a_page_with_no_result_has_no_items_in_its_menu():
    menu = "".join(f'<li><a href="/{name}">{name}</a></li>' for name in ("Home", "Teas", "Pots"))
    assert list_items(Document(f"<ul>{menu}</ul><h1>Results</h1><p>Nothing was found.")) == []


def test_lists_can_be_read_as_pages(read):
    assert [each.document.item for each in read(page(grid(range(5))), lists=False)] == [None]


def test_a_list_without_prices_is_read_with_any_ontology(book):
    rows = "".join(f'<li><h3><a href="/b/{name}">{name}</a></h3><p>by Ada Wren</p></li>' for name in TEAS[:5])
    results = Acquirer(book).acquire([Document(page(f"<ol>{rows}</ol>", "Search results"))])
    assert [each.data for each in results] == [{"title": name, "author": ["Ada Wren"]} for name in TEAS[:5]]


def test_namesakes_on_one_list_are_instances_of_their_own_and_are_found_again(product):
    def filled(known, colours):
        domain = Domain(product, known)
        for colour in colours:
            domain.add({"name": ["Mug"], "brand": ["Leaf"], "price": [len(colour)]}, f"{SHOP}/{colour}", "list.html")
        return domain

    first = filled(b"", ["red", "green", "blue", "red"])
    assert first.size == len(set(first.graph.subject_objects(RDFS.seeAlso))) == 3
    assert set(filled(first.serialize("turtle"), ["blue", "green", "red"]).graph) == set(first.graph)


def test_a_table_has_bare_numbers_guarded_texts_and_no_column_twice():
    table = Table(read_ontology("pieces: {url: {type: string, cardinality: 0..*}, low: {type: number}}"))
    assert table.csv_header() == "file,_url,item,item_url,url,low,_notes,_error\r\n"
    record = {"file": "a.html", "item": 2, "normalised": {"url": ["=1+1", "b"], "low": -3.5}, "notes": ["Why."]}
    assert table.csv_line(record) == 'a.html,,2,,"\'=1+1\nb",-3.5,Why.,\r\n'


BANNERS = PICTURE * 4 + DESCRIPTION


@pytest.mark.parametrize("path", ["/", "/?utm_source=letter", "/collections/green", "/de/produkt-kategorie/tee/"])
def test_a_categorys_or_front_pages_address_speaks_for_a_list(read, path):
    results = read(page(BANNERS + grid(range(6))), path)
    assert offers(results) == expected(range(6))
    assert not any(each.notes for each in results)


@pytest.mark.parametrize("path", ["/?product=7", "/#/tea/7", "/collections/green/products/blend", "/category/7.html"])
def test_a_products_address_does_not(read, path):
    assert len(read(page(BANNERS + grid(range(6))), path)) == 1


@pytest.mark.parametrize("main", [PRICE + BANNERS + grid(range(6)), BANNERS + grid(range(6), name="related")])
def test_a_product_on_the_front_page_keeps_its_row_and_has_no_note(read, main):
    (result,) = read(page(main, "Morning Blend"), "/")
    assert (result.data["name"], result.notes) == ("Morning Blend", [])


@pytest.mark.parametrize("script", ["", '<script type="application/json">{"product": {"price": "4.50"}}</script>'])
def test_a_doubtful_list_says_so_and_takes_nothing_from_its_cards(read, script):
    html = page(PICTURE * 4 + DESCRIPTION * 9 + grid([0, 9, 12]) + script, "Gifts")
    (result,) = read(html)
    assert result.data == {"name": "Gifts"}
    (note,) = result.notes
    assert "3 cards with prices" in note
    (asked,) = read(html, lists=False)
    assert asked.notes == []


@pytest.mark.parametrize(("address", "count"), [("/collections/green", 6), ("/", 1)])
def test_a_saved_page_is_believed_that_it_is_a_category_but_not_the_front_page(product, address, count):
    html = page(BANNERS + grid(range(6)), head=f'<link rel="canonical" href="{SHOP}{address}">')
    assert len(list(Acquirer(product).acquire([Document(html)]))) == count


def cards_of(form):
    cards = (form.format(href=address_of(at), name=TEAS[at], price=f"£{price_of(at):.2f}", at=at) for at in range(5))
    return f"<div>{''.join(f'<div class=card>{PICTURE}{each}</div>' for each in cards)}</div>"


def test_a_name_has_the_part_of_its_heading_that_its_address_has(read):
    heading = '<span class="name">{name}</span> <span class="kind-name">Loose leaf tea, tin number {at}</span>'
    html = cards_of('<h3><a href="{href}-loose-leaf-tea-tin-number-{at}">' + heading + "</a></h3><p>{price}</p>")
    assert read(page(html))[0].data["name"] == "Assam Harmutty Loose leaf tea, tin number 0"


def test_a_name_that_a_card_says_twice_beats_its_buttons_text(read):
    form = '<div>{name}</div><div class="title">{name}</div><a href="{href}">Shop {name} ></a><p>{price}</p>'
    assert offers(read(page(cards_of(form)))) == expected(range(5))


@pytest.mark.parametrize(
    "other", ['<a href="/cart/add?id={at}">Put it in the basket</a>', '<a href="/{at}.jpg"><img src="t.png"></a>']
)
def test_an_items_address_is_no_action_and_no_picture(read, other):
    html = cards_of(other + '<h3>{name}</h3><p>{price}</p><a href="{href}">More</a>')
    assert offers(read(page(html))) == expected(range(5))


def test_a_panel_among_doubtful_cards_keeps_the_pages_facts(read):
    panel = f"<h3>Details</h3><p>SKU: MB-100</p>{DESCRIPTION * 2}<a href='/tin'>In a tin</a><p class=price>£3.00</p>"
    cards = f'<ul>{"".join(map(card, range(8)))}<li class="card">{PICTURE}{panel}</li></ul>'
    (result,) = read(page(PICTURE * 4 + DESCRIPTION * 9 + cards, "Morning Blend"))
    assert "9 cards" in result.notes[0]
    assert result.data["sku"] == "MB-100"


def test_a_blank_is_no_item_on_a_page_that_a_script_reveals(read):
    blank = f'<li class="card">{PICTURE}<h3>Shop with us</h3><p class="price"><ins>£20.00</ins></p></li>'
    html = f"<div hidden><ul>{blank}{''.join(map(card, range(14)))}</ul></div>"
    assert offers(read(page(html))) == expected(range(14))
