from pageseg.dom.parser import parse_html
from pageseg.mining.values import Conventions, conventions_of


def of(html, url=""):
    return conventions_of(parse_html(html), url)


def test_a_page_that_says_nothing_has_no_conventions():
    assert of("<p>1,299</p>") == Conventions()


def test_the_host_counts_for_more_than_a_themes_country():
    assert of('<html lang="en-US"><p>Hat', "https://hats.example.co.uk/a").region == "en-gb"
    assert of('<html lang="en-US"><p>Hat', "https://hats.example.io/a").region == "en-us"
    assert of('<link rel="canonical" href="https://example.ch/a"><p>Hut').region == "de-ch"
    assert of('<html lang="es"><meta property="og:locale" content="es_MX"><p>Gorra').region == "es-mx"


def test_the_words_count_for_more_than_a_themes_english():
    text = "Der Hut ist nicht nur für den Regen, und die Mütze ist mit dem Schal auch eine Freude für sich."
    assert of(f'<html lang="en"><p>{text}').locale == "de"


def test_its_own_prices_and_dates_show_their_notation():
    found = of('<html lang="en"><p><b>€</b><i>19,99</i><p>25/03/2024<script>p = "$1.50 $2.50 12/31/2020"</script>')
    assert (found.decimal, found.date_order) == (",", "dm")
    assert of("<p>€19,99<p>€5.50").decimal == ""


def test_the_stated_currency():
    assert of('<script type="application/ld+json">{"offers": {"priceCurrency": "cad"}}</script>').currency == "CAD"
    assert of('<meta property="product:price:currency" content="SEK">').currency == "SEK"


def test_any_doctype_will_do():
    assert of('<!DOCTYPE html SYSTEM "HTML"><p>€5,50').decimal == ","
