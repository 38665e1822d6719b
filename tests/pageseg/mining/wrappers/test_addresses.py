"""Addresses add fields to the records that the texts make, and change nothing else."""

import jsonschema
import pytest

from pageseg.mining.wrappers import Extractor, edit_fields, json_schema, learn_wrapper
from pageseg.mining.wrappers.wrapper_json import read_wrapper, write_wrapper

NAMES = [f"{look} {thing}" for thing in ("Lamp", "Kettle", "Stool", "Vase") for look in ("Amber", "Quiet", "Misty")]
CARDS = {
    "picture beside the texts": "<li class=card><div><a href=/p/{n}><img src=/{n}.png></a></div>"
    "<div class=info><h3><a href=/p/{n}>{name}</a></h3><p>${n}.50</p></div></li>",
    "link around all": "<a class=tile href=/p/{n}><img src=/{n}.png><h3>{name}</h3><p>${n}.50</p></a>",
    "button": "<div class=card><img src=/{n}.png><h3>{name}</h3><p>${n}.50</p><a href=/p/{n}>Details</a></div>",
    "run that opens with it": "<img src=/{n}.png><h3><a href=/p/{n}>{name}</a></h3><p>${n}.50</p>",
    "run that ends with it": "<h3><a href=/p/{n}>{name}</a></h3><p>${n}.50</p><img src=/{n}.png>",
}


def page(body):
    return f"<nav><a href=/><img src=/logo.png></a><a href=/help>Help</a></nav><main>{body}</main>"


def listing(card, numbers):
    cards = "".join(card.format(n=number, name=NAMES[number]) for number in numbers)
    return page(f"<h1>Shop</h1><div class=grid>{cards}</div>")


def data_of(wrapper, html):
    data = Extractor(read_wrapper(write_wrapper(wrapper))).extract(html).data
    jsonschema.validate(data, json_schema(wrapper))
    return data


@pytest.mark.parametrize("samples", [[range(6)], [range(4), range(4, 8)]])
@pytest.mark.parametrize("card", CARDS.values(), ids=CARDS)
def test_each_row_gains_its_own_link_and_image(card, samples):
    pages, later = [listing(card, numbers) for numbers in samples], listing(card, range(8, 12))
    texts, both = learn_wrapper(pages), learn_wrapper(pages, addresses=True)
    rows = zip(data_of(texts, later)[texts.rows], range(8, 12), strict=True)
    assert both.rows == texts.rows
    assert data_of(both, later) == {both.rows: [row | {"link": f"/p/{n}", "image": f"/{n}.png"} for row, n in rows]}


def test_tiles_with_only_a_picture_make_no_row():
    html = listing(CARDS["button"] + "<div class=card><a href=/ad/{n}><img src=/ad{n}.png></a></div>", range(5))
    wrapper = learn_wrapper([html], addresses=True)
    assert [row["image"] for row in data_of(wrapper, html)[wrapper.rows]] == [f"/{n}.png" for n in range(5)]


def test_addresses_stay_with_their_rows_when_the_texts_are_dropped():
    html = listing(CARDS["picture beside the texts"], range(4))
    wrapper = edit_fields(learn_wrapper([html], addresses=True), keep=["link", "image"])
    assert data_of(wrapper, html) == {wrapper.rows: [{"link": f"/p/{n}", "image": f"/{n}.png"} for n in range(4)]}


def product(n):
    pictures = "".join(f"<img src=/{n}-{view}.png>" for view in range(2 + n % 2))
    tags = "".join(f"<li><a href=/tag/{n}{letter}>Style {n}{letter}</a>" for letter in "abc"[: 2 + n % 2])
    return page(
        f"<h1>{NAMES[n]}</h1><div class=gallery>{pictures}</div><p class=price>${n}.50</p><table>"
        f"<tr><th>Maker<td><a href=/maker/{n}>Works {n}</a><tr><th>Seller<td><a href=/seller/{n}>Stall {n}</a></table>"
        f"<ul class=tags>{tags}</ul>"
    )


def test_a_product_gets_its_pictures_and_the_link_of_each_value():
    wrapper = learn_wrapper(map(product, range(4)), addresses=True)
    data = data_of(wrapper, product(6))
    assert wrapper.rows == "page"
    assert (data["maker_link"], data["seller_link"]) == ("/maker/6", "/seller/6")
    assert data["image"] == ["/6-0.png", "/6-1.png"]
    assert data["tags_list"] == [{"tags": f"Style 6{letter}", "tags_link": f"/tag/6{letter}"} for letter in "ab"]
    assert "/logo.png" not in str(data)
