import random

import pytest

from pageseg.dom.struck import is_struck, names_old_price
from pageseg.mining.wrappers import Extractor, MisfitError, learn_wrapper
from pageseg.mining.wrappers.tree import read_tree
from pageseg.mining.wrappers.wrapper_json import read_wrapper, write_wrapper

NAMES = ["Lamp", "Tent", "Rope", "Kite", "Stove", "Flask", "Torch", "Chair", "Knife", "Boots", "Gloves", "Map"]
PLAIN = "<p class=price>{0}</p>"
UNSEEN = "<span class=visually-hidden>{}</span>".format
STYLES = {
    "del and ins": (PLAIN, "<p class=price><del>{1}</del> <ins>{0}</ins></p>"),
    "struck last": (PLAIN, "<p class=price>{0} <s>{1}</s></p>"),
    "style": (PLAIN, "<p class=price><span style='text-decoration: line-through'>{1}</span> <b>{0}</b></p>"),
    "utility": (
        "<div class=mt-2><span class=text-gray-900>{0}</span></div>",
        "<div class=mt-2><span class='text-sm line-through'>{1}</span><span class=text-red-600>{0}</span></div>",
    ),
    "sale and regular": (
        "<span class=regular>{0}</span>",
        "<span class=regular>{1}</span><span class=sale>{0}</span>",
    ),
    "only by looks": (
        "<div class=flex><p class=text-gray-800>{0}</p></div>",
        "<div class=flex><p class='relative text-gray-400'>{1}</p><p class=text-gray-800>{0}</p></div>",
    ),
    "deeper": (PLAIN, "<div class=offer><div><p class=was>{1}</p></div><div><div><b>{0}</b></div></div></div>"),
    "compare at": ("<div class=cost>{0}</div>", "<div class=cost>{0}</div><div class=compare-at-price>{1}</div>"),
    "labels in a box": (
        "<div class=price-box><span class=price>{0}</span></div>",
        "<div class=price-box><p><b>Regular Price:</b> <i>{1}</i></p><p><b>Special Price:</b> <i>{0}</i></p></div>",
    ),
    "labels": ("<p><b>Price:</b> {0}</p>", "<p><b>Was:</b> {1}</p><p><b>Now:</b> {0}</p>"),
    "badge": (PLAIN, "<div class=prices><span class=tag>Hurry</span><s>{1}</s><span>{0}</span><i>-20%</i></div>"),
    "twins": (
        f"<div><div>{UNSEEN('Vanlig')}<span>{{0}}</span></div><div><s>{{0}}</s>{UNSEEN('Pris')}{{0}}</div></div>",
        f"<div><div>{UNSEEN('Vanlig')}<span>{{0}}</span></div><div><s>{{1}}</s>{UNSEEN('Pris')}{{0}}</div></div>",
    ),
    "sentences for screen readers": (
        PLAIN,
        f"<p><del>{{1}}</del>{UNSEEN('It used to cost {1}.')}<ins>{{0}}</ins>{UNSEEN('Today it costs {0}.')}</p>",
    ),
}


def prices(number):
    return f"${number + 10}.{number + 20}", f"${number + 40}.00" if number % 3 == 1 else None


def offer(style, number):
    price, old = prices(number)
    return STYLES[style][bool(old)].format(price, old)


def card(style, number):
    return f"<li class=card><h3><a href=/{number}>{NAMES[number]}</a></h3>{offer(style, number)}</li>"


def listing(style, numbers):
    return f"<h1>Camping</h1><ul class=grid>{''.join(card(style, number) for number in numbers)}</ul>"


def product(style, number):
    return f"<h1>{NAMES[number]}</h1>{offer(style, number)}<p class=maker>{NAMES[-number]} Works</p><p>Thank you.</p>"


def stored(pages):
    return read_wrapper(write_wrapper(learn_wrapper(pages)))


@pytest.mark.parametrize("style", STYLES)
def test_a_list_has_one_column_for_the_price_and_one_for_the_old(style):
    wrapper = stored([listing(style, range(8))])
    records = Extractor(wrapper).extract(listing(style, range(12))).data[wrapper.rows]
    assert [(record["price"], record.get("old_price")) for record in records] == list(map(prices, range(12)))


@pytest.mark.parametrize("style", STYLES)
def test_product_pages_have_one_field_for_the_price_and_one_for_the_old(style):
    extractor = Extractor(stored([product(style, number) for number in range(6)]))
    pages = [extractor.extract(product(style, number)).data for number in range(12)]
    assert [(data["price"], data.get("old_price")) for data in pages] == list(map(prices, range(12)))


@pytest.mark.parametrize("style", sorted(STYLES.keys() - {"labels"}))
def test_a_sale_that_no_sample_had_gives_the_price_to_pay_and_reports_the_other(style):
    wrapper = stored([listing(style, [0, 2, 3, 5, 6])])
    data = Extractor(wrapper).extract(listing(style, range(4))).data
    assert [record["price"] for record in data[wrapper.rows]] == [prices(number)[0] for number in range(4)]
    assert prices(1)[1] in data["_unplaced"]


def test_a_label_names_another_sum():
    def page(number):
        return f"<h1>{NAMES[number]}</h1><p><b>Shipping:</b> ${number}.50</p><p class=x9f2>${number}9.00</p>"

    data = Extractor(learn_wrapper(map(page, range(1, 5)))).extract(page(7)).data
    assert data == {"heading": "Chair", "shipping": "$7.50", "price": "$79.00"}


@pytest.mark.parametrize(
    ("html", "texts"),
    [
        ("<span>$</span><span>47</span><sup>04</sup>", ["$47.04"]),
        ("<bdi><span>£</span>12.00</bdi>", ["£12.00"]),
        ("<bdi>12,00&nbsp;<span>€</span></bdi>", ["12,00 €"]),
        ("47<span>,04 €</span>", ["47,04 €"]),
        ("<a href=/>$<b>669</b><sup>.99</sup></a>", ["$669.99"]),
        ("<span>1.299</span><sup>95</sup> <span>€</span>", ["1.299,95 €"]),
        ("47<span>€</span><sup>04</sup>", ["47,04 €"]),
        ("<span>CHF</span><span>1’299</span><span>.–</span>", ["CHF 1’299.–"]),
        ("<span>997</span> <span>zł</span>", ["997 zł"]),
        ("<div><div>$</div><div>47</div><div class=cents>04</div></div>", ["$47.04"]),
        ("<i class=sr-only>$47.04</i><i aria-hidden=true><i>$</i><i>47<i>.</i></i><i>04</i></i>", ["$47.04"]),
        ("<i><i>$</i>5</i> – <i><i>$</i>9</i>", ["$5 – $9"]),
        ("<i>$5</i><i> - $9</i>", ["$5 - $9"]),
        ("<i>$5</i> <i>to</i> <i>$9</i>", ["$5 to $9"]),
        ("<del>299<i>€</i></del><ins>199<i>€</i></ins>", ["199€", "299€"]),
        ("<b>4.5</b><i><i>$</i>47</i>", ["4.5", "$47"]),
        ("<b>$47</b> <i>12</i> <i>left</i>", ["$47", "12", "left"]),
        ("<b>$47.50</b><sup>12</sup>", ["$47.50", "12"]),
        ("<b>$47</b><sup>1</sup>", ["$47", "1"]),
        ("<table><tr><td>47<td>EUR</table>", ["47", "EUR"]),
    ],
)
def test_a_price_in_pieces_is_one_text_with_its_sign(html, texts):
    assert list(read_tree(f"<div>{html}</div>").texts()) == texts


def test_version_1_reads_a_price_in_its_pieces():
    tree = read_tree("<p><s>9 zł</s><i>$</i>47<sup>04</sup>", first_version_tags=frozenset({"body", "p"}))
    assert [(leaf.text, leaf.shape) for leaf in tree.leaves()] == [("9 zł", "text"), ("47", "number"), ("04", "number")]


def test_no_amount_is_lost_and_the_tree_keeps_its_sizes():
    chance = random.Random(5)
    tags = ["s", "ins", "p", "div class=price", "div class=old", "span class=sale", "li", "b class=sr-only", "sup"]

    def markup(depth, amounts):
        if not depth or chance.random() < 0.3:
            amounts.append(str(100 + len(amounts)))
            return (
                chance.choice(["${}", "{} €", "Was: ${}", "<i>$</i>{}", "Sale <i>{}</i>"]).format(amounts[-1])
                + "<!---->"
            )
        tag = chance.choice(tags)
        return f"<{tag}>{''.join(markup(depth - 1, amounts) for _ in range(chance.randint(1, 3)))}</{tag.split()[0]}>"

    for _ in range(300):
        amounts = []
        tree = read_tree(markup(3, amounts))
        assert tree.size == len(tree.leaves())
        assert [" ".join(tree.texts()).count(amount) for amount in amounts] == [1] * len(amounts)


def test_a_class_says_struck_only_of_the_element_itself():
    assert is_struck("span", {"class": "Price_strikeThrough__x8Yz"})
    assert not is_struck("span", {"class": "hover:line-through no-strike"})
    assert names_old_price("price--old")
    assert not names_old_price("has-old-price bold sold-out")


def test_a_price_in_a_box_that_no_sample_had_finds_its_field():
    def page(number, form):
        return f"<h1>{NAMES[number]}</h1><div id=offer><p>Ships today.</p>{form.format(f'${number}.50')}</div>"

    extractor = Extractor(learn_wrapper(page(number, PLAIN) for number in range(1, 4)))
    data = extractor.extract(page(7, "<section><p>Last one</p><p>{}</p></section>")).data
    assert (data["price"], data["_unplaced"]) == ("$7.50", ["Last one"])
    with pytest.raises(MisfitError):
        extractor.extract(page(7, "<section><b>Gift wrap:</b> {}</section>"))
