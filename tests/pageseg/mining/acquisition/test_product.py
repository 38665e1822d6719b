"""`product.yaml` on the ways in which shops write an offer."""

import json

import pytest

from pageseg.mining.acquisition import Acquirer, Document, read_ontology
from tests.support.data import ROOT

NAME = "Harbour Kettle Deluxe"
BUY = "<button>Add to cart</button>"
OTHERS = "<section><h2>Related products</h2><ul>{}</ul></section>".format(
    "".join(f"<li><a href=/p{n}><img src=x>Mug {n}</a><p class=price>€{n}.50<p>Sold out</li>" for n in (3, 4, 5))
)


@pytest.fixture(scope="module")
def acquirer():
    return Acquirer(read_ontology((ROOT / "examples/ontologies/product.yaml").read_bytes()))


def page(body, head="", lang="en", name=NAME):
    return Document(
        f"<html lang={lang}><title>{name} | Quay</title>{head}<nav><a href=/>Quay</a></nav>"
        f"<main><div><h1>{name}</h1>{body}</div><p>It boils water, and whistles when it is done.</p>{OTHERS}</main>"
    )


def json_ld(*things):
    return f'<script type="application/ld+json">{json.dumps({"@graph": things})}</script>'


def state(**keys):
    return f"<script type=application/json>{json.dumps({'title': NAME, 'id': 1, **keys})}</script>"


def product(**keys):
    return {"@type": "Product", "name": NAME, **keys}


def offer(price, state="InStock", **keys):
    return {"@type": "Offer", "price": price, "availability": f"https://schema.org/{state}", **keys}


@pytest.fixture
def read(acquirer):
    def values(*arguments, **keywords):
        (result,) = acquirer.acquire([page(*arguments, **keywords)])
        return {name: found[0] for name, found in result.normalised.items()}

    return values


@pytest.mark.parametrize(
    ("lang", "body", "price", "currency"),
    [
        ("en", "<p>€47<sup>04</sup>", 47.04, "EUR"),
        ("fr", "<p>47€<sup>04</sup>", 47.04, "EUR"),
        ("de", "<p>1.299<sup>04</sup> <span>€</span>", 1299.04, "EUR"),
        ("de", "<p><span>47</span><span>,</span> <span>04</span> €", 47.04, "EUR"),
        ("pl", "<div><div>47</div><div>04</div><div>zł</div></div>", 47.04, "PLN"),
        ("nl", "<div class=price><span>€</span><span>47</span><span>04</span></div>", 47.04, "EUR"),
        ("nl", "<div class=price>47,<sup>04</sup></div>", 47.04, None),
        ("en", "<p class=price>KSh 4,500", 4500, None),
        ("en", "<p>£9.00<p class=x1 data-testid=product-price>£45.00", 45, "GBP"),
        ("en", "<p class=price--strike-red><s>£60.00</s> <span class=current>£45.00</span>", 45, "GBP"),
        ("sv", "<p>1 299:-", 1299, None),
        ("da", "<p>Før 599,00 kr.<p>449,00 kr.", 449, "DKK"),
        ("en", "<p><del>£60.00</del> <ins>£45.00</ins>", 45, "GBP"),
        ("en", "<p class=old-price><span class=price>£60.00</span><p><span class=price>£45.00</span>", 45, "GBP"),
        ("en", "<p>Save £15.00<p>£4.50 per month<p>£45.00<p>Free delivery over £30.00", 45, "GBP"),
        ("de", "<p>UVP 59,99 €<p>(9,00 € / kg)<p>45,00 € inkl. MwSt. zzgl. Versand<p>4,95 € Versand", 45, "EUR"),
        ("fr", "<p>Dont 0,50 € d'éco-participation<p>45,00 € TTC<p>Livraison offerte dès 39 €", 45, "EUR"),
        ("cs", "<p>372 Kč bez DPH<p>450 Kč<p>Doprava od 59 Kč", 450, "CZK"),
        ("ru", "<p>Скидка 500 ₽<p>4 500 ₽<p>375 ₽/мес", 4500, "RUB"),
        ("el", "<p>Μεταφορικά: 3,50 €<p>Τιμή: 45,00 €", 45, "EUR"),
        ("nl", "<p><span>€ 37,19</span> excl. btw<br><span>€ 45,00</span> incl. btw", 45, "EUR"),
        ("en", "<p><span>£45.00</span> (inc. VAT)<p><span>£37.50</span> (exc. VAT)", 45, "GBP"),
        ("fr", "<p>3 x 15,00 €<p>45,00 €", 45, "EUR"),
        ("pt", "<p>De: R$ 59,00<p>Por: R$ 45,00", 45, "BRL"),
        ("hr", "<p>45,00 kn", 45, "HRK"),
        ("sr", "<p>4500 din", 4500, "RSD"),
        ("en", "<p>₹1,24,990<sup>50</sup>", 124990.5, "INR"),
        ("tr", "<p>1.249,90 TL<p>Kargo 29,90 TL", 1249.9, "TRY"),
    ],
)
def test_the_price_is_what_a_buyer_pays_now(read, lang, body, price, currency):
    values = read(body, lang=lang)
    assert (values["price"], values.get("currency")) == (price, currency)


@pytest.mark.parametrize(
    ("head", "body", "price"),
    [
        (json_ld(product(offers=offer("45.00"))), "", 45),
        (json_ld(product(offers={"@type": "AggregateOffer", "lowPrice": 45, "highPrice": 80})), "", 45),
        (json_ld(product(offers=[offer(30), offer(45)])), "<p>€45.00", 45),
        (json_ld(product(name="Blue Mug", offers=offer(3)), product(offers=offer(45))), "", 45),
        (json_ld(product(offers={"@id": "#offer"}), {"@id": "#offer", **offer(45)}), "", 45),
        (json_ld({"@type": "ProductGroup", "name": NAME, "hasVariant": [product(offers=offer(45))]}), "", 45),
        (
            json_ld(product(offers={"priceSpecification": [{"price": 60, "priceType": "ListPrice"}, {"price": 45}]})),
            "",
            45,
        ),
        (json_ld(product(offers=offer(60))), "<p><s>€60.00</s> €45.00", 45),
        (json_ld(product(offers=offer("37.50"))), "<p>€45.00", 45),
        ('<meta property="product:price:amount" content="45,00">', "", 45),
        ("", "<div itemscope itemtype=https://schema.org/Offer><meta itemprop=price content=45></div>", 45),
        ("", "<div typeof=schema:Offer><span property=schema:price content=45></span></div>", 45),
        (f'<script>window.state = {{"item": {{"title": "{NAME}", "id": 1, "price": "45.00"}}}};</script>', "", 45),
        (f'<script type=application/json>{{"title": "{NAME}", "id": 1, "price": 4500}}</script>', "<p>€9<p>€45", 45),
        (f'<script type=application/json>{{"title": "{NAME}", "id": 1, "price": 4500}}</script>', "", None),
        (state(priceInCents=4500), "", 45),
        (state(price={"value": {"centAmount": 4500}}), "", 45),
        (state(compare_at_price_cents=6000), "", None),
        ('<script type=application/json>{"title": "Harbour Mug", "id": 1, "price": "3.00"}</script>', "", None),
    ],
)
def test_the_page_s_data_gives_the_price_of_its_own_product(read, head, body, price):
    assert read(body, head).get("price") == price


@pytest.mark.parametrize(
    ("head", "body", "sku"),
    [
        ("", "<p>Art.-Nr. 4711-08", "4711-08"),
        ("", "<p>Référence : HK 2040", "HK 2040"),
        ("", "<p>Код товара: 88213", "88213"),
        ("", "<p>ΚΩΔΙΚΟΣ: hk-77", "hk-77"),
        ("", "<dl><dt>Cikkszám<dd>551200<dt>Model<dd>K200</dl>", "551200"),
        (json_ld(product(sku="90017")), "<p>Product code: 141900", "141900"),
        (json_ld(product(sku="90017", mpn="K200")), "<p>Model: K200", "90017"),
        (json_ld(product(sku="HK1", offers=[offer(1, sku="HK1-S"), offer(1, sku="HK1-M")])), "", "HK1"),
        ("<link rel=canonical href=https://quay.example/kettle/7733105>", "<p>Lot<p>7733105", "7733105"),
        ("<link rel=canonical href=/kettle/7733105>", "<input type=hidden name=lot value=7733105>", "7733105"),
        ("<link rel=canonical href=https://quay.example/kettle/7733105>", "", None),
        ("", "<p>Hersteller-Artikelnummer: K200<p>Art.-Nr.: 88120", "88120"),
        ("<link rel=canonical href=/kettle-k200x>", "<p>MPN: K200X<p>Item no: 88120", "88120"),
        ("<link rel=canonical href=https://quay.example/k>", "<p>Réf. fabricant : K200<p>Réf. Quay : 88120", "88120"),
        (json_ld(product(sku="HK 204 XL")), "", "HK 204 XL"),
        ("", "<p>SKU: 2040:12", "2040:12"),
        ("", "<p>SKU: 88120 EAN 4006381333931", "88120"),
        ("", "<p>Promo code: SAVE20<p>Call 555 0100", None),
    ],
)
def test_the_sku_is_the_shop_s_own_code(read, head, body, sku):
    assert read(f"<p>€45.00{body}", head).get("sku") == sku


@pytest.mark.parametrize(
    ("head", "body", "choice"),
    [
        ("", BUY, "InStock"),
        ("", "<p>Derzeit nicht mehr lieferbar", "OutOfStock"),
        ("", "<p><b>Нет</b> в наличии", "OutOfStock"),
        ("", "<p>Produkt niedostępny", "OutOfStock"),
        ("", "<p>In stock: no", "OutOfStock"),
        ("", "<p>Nu op voorraad", "InStock"),
        ("", "<p>Do not wait, in stock", "InStock"),
        ("", "<button disabled>Sold out</button>", "OutOfStock"),
        ("", "<button disabled>Add to cart</button>", "OutOfStock"),
        ("", "<select><option>Size</select><button disabled>Add to cart</button>", "InStock"),
        ("", "<ul class=size-list><li>S<li>M <span>Sold out</span></ul>", "InStock"),
        ("", "<p class='stock d-none'>Out of stock", "InStock"),
        ("", f"<p>Sold out</p>{BUY}", "InStock"),
        ("", "<input type=submit value='Sold out' disabled>", "OutOfStock"),
        ("", "<p>Sold out</p><input type=image alt='Add to cart'>", "InStock"),
        ("", "<input type=text value='Sold out'>", "InStock"),
        ("", "<button>Avvisami quando disponibile</button>", "OutOfStock"),
        ("", f"<p><button>Notify me when available</button><p>{BUY}", "InStock"),
        ("", "<p>Dostępność: 0 szt.", "OutOfStock"),
        ("", "<p>Availability: no minimum order", "InStock"),
        ("", "<p>Not available in stores", "InStock"),
        (json_ld(product(offers=[offer(45, "OutOfStock"), offer(45)])), "", "InStock"),
        (json_ld(product(offers=[offer(45, "OutOfStock"), offer(45, "SoldOut")])), "", "OutOfStock"),
        (json_ld(product(offers=offer(45, "PreOrder"))), "", "InStock"),
        (json_ld(product(offers=offer(45))), "<button disabled>Sold out</button>", "OutOfStock"),
        ('<meta property="product:availability" content="out of stock">', "", "OutOfStock"),
        (
            f'<script type=application/json>{{"title": "{NAME}", "id": 1, "available": false}}</script>',
            "",
            "OutOfStock",
        ),
    ],
)
def test_availability_is_that_of_the_product_as_a_whole(read, head, body, choice):
    assert read(f"<p>€45.00</p>{body}", head)["availability"] == choice


@pytest.mark.parametrize(
    "heading",
    [
        "<div>Harbour</div><div>Kettle Deluxe</div>",
        "Harbour Kettle<br>Deluxe",
        f"<span>All about</span> {NAME}",
        f"<div>{NAME}</div><div>€45.00</div>",
    ],
)
def test_the_name_is_the_whole_headline_without_its_remarks(acquirer, heading):
    (result,) = acquirer.acquire([Document(f"<title>{NAME} | Quay</title><h1 itemprop=name>{heading}</h1>{BUY}")])
    assert result.data["name"] == NAME


@pytest.mark.parametrize(
    ("body", "brand"),
    [
        ("<p>Fabricant : Quayside", "Quayside"),
        ("<p>Référence fabricant : Kettle-200", None),
        ("<p class=manufacturer-tab>From the Manufacturer", None),
        ("<p><button class=brand-new>Join Us</button>", None),
        ("<p class=brand>12/04 (Sunday)", None),
    ],
)
def test_a_caption_or_a_code_is_no_brand(read, body, brand):
    assert read(f"<p>€45.00{body}").get("brand") == brand


def test_a_default_is_shown_as_one_and_needs_its_ground(acquirer):
    (priced,), (bare,) = (acquirer.acquire([page(body)]) for body in ("<p>€45.00", ""))
    assert priced.data == {"name": NAME, "price": "€45.00", "currency": "€", "availability": "InStock"}
    assert priced.evidence["availability"]["values"][0]["reasons"] == [
        {"kind": "default", "weight": 4, "detail": "price"}
    ]
    assert bare.data == {"name": NAME}


def test_the_stated_currency_says_which_dollar_it_is(read):
    values = read("<p>$45.00", json_ld(product(brand={"name": "Quayside"}, offers=offer(45, priceCurrency="CAD"))))
    assert (values["currency"], values["brand"]) == ("CAD", "Quayside")


def test_pages_of_other_shops_change_nothing(acquirer):
    def shops():
        for number in range(9):
            head = f"<link rel=canonical href=https://shop{number}.example/p>"
            body = "<p class=a>€45.00<p class=b>€70.00" if number else "<p class=b>€40.00<p class=a>€45.00"
            yield page(body, head, name=f"Kettle {number} Deluxe")

    alone = [next(acquirer.acquire([each])).data for each in shops()]
    assert [each["price"] for each in alone[:2]] == ["€40.00", "€45.00"]
    assert [result.data for result in acquirer.acquire(shops())] == alone


def test_a_broken_script_is_noted_and_the_rest_is_read(acquirer):
    (result,) = acquirer.acquire([page("<p>€45.00", '<script type="application/ld+json">{"name": "a "b""}</script>')])
    assert result.normalised["price"] == [45]
    assert "JSON-LD script 1 is not valid JSON" in result.notes[0]
