import random

import pytest

from pageseg.dom.parser import parse_html
from pageseg.mining.next_page import goes_on_by_script, next_page

SITE = "https://shop.example"


def found(html, path="/lamps"):
    url = next_page(parse_html(html), SITE + path)
    return url and url.removeprefix(SITE)


def numbers(*pages, href="/lamps?page={}"):
    return "".join(f'<li><a href="{href.format(page)}">{page}</a></li>' for page in pages)


@pytest.mark.parametrize(
    "words",
    [
        "Next »", "Nächste Seite", "Page suivante", "Siguiente", "Próxima página", "Pagina successiva", "Volgende",
        "Nästa", "Næste side", "Seuraava", "Następna strona", "Další", "Ďalšia", "Következő oldal", "Următoarea",
        "ΕΠΟΜΕΝΗ", "Следующая", "Наступна", "Напред", "Sljedeća", "Järgmine", "Nākamā", "Kitas", "Sonraki",
        "Older posts", "Load more",
    ],
)  # fmt: skip
def test_words_say_it_whatever_the_address(words):
    assert found(f'<a href="/about">About</a> <a href="/x7Kq">{words}</a>') == "/x7Kq"


@pytest.mark.parametrize(
    "html",
    [
        '<link rel="next" href="?page=2">',
        '<a rel="nofollow Next" href="?page=2"></a>',
        '<a href="?page=2" aria-label="Zur nächsten Seite"><svg></svg></a>',
        '<a href="?page=2" title="Suivant"><i></i></a>',
        '<a href="?page=2"><img alt="Next" src="a.png"></a>',
        '<li class="pager-next"><a href="?page=2"></a></li>',
        '<a href="?page=2"><i class="icon-chevron-right"></i></a>',
        '<a href="?page=9">»</a> <a href="?page=2">›</a>',
        '<a href="?page=2">Mehr Produkte anzeigen</a>',
        '<button data-url="/lamps?page=2">Voir plus</button>',
        f'<ul><li><b>1</b></li>{numbers(2, 3, 40)}<li><a href="?page=40">»</a></li></ul>',
        '<div class="carousel"><a href="/offers">Next</a></div><a href="?page=2">→</a>',
        '<a class="disabled:opacity-50" href="?page=2">Next</a>',
        '<base href="/lamps"><a href="?page=2#list">Next 20 lamps</a>',
    ],
)
def test_the_ways_to_link_to_page_two(html):
    assert found(html) == "/lamps?page=2"


@pytest.mark.parametrize(
    ("path", "html", "expected"),
    [
        ("/lamps?page=3", f"<ul>{numbers(1, 2, 3, 4, 5)}</ul>", "/lamps?page=4"),
        ("/lamps/3", f"<ul>{numbers(1, 2, href='/lamps/{}')}<li>3</li>{numbers(4, href='/lamps/{}')}</ul>", "/lamps/4"),
        ("/lamps", '<p><a aria-current="page" href="?page=0">1</a><a href="?page=1">2</a></p>', "/lamps?page=1"),
        ("/lamps?start=20", '<a href="?start=0">‹</a><a href="?start=40">›</a>', "/lamps?start=40"),
        ("/lamps?after=ab", '<a href="?after=cd">More</a>', "/lamps?after=cd"),
        ("/lamps/", '<a class="more-next" href="/lamps/2/">See more</a>', "/lamps/2/"),
    ],
)
def test_a_pager_goes_on_from_the_current_page(path, html, expected):
    assert found(html, path) == expected


@pytest.mark.parametrize(
    "html",
    [
        '<a href="/lamp-8">Next product</a>',
        '<a href="/lamp-8" rel="next">Produit suivant</a>',
        '<a href="/a-walk" rel="next">A walk in the woods</a>',
        '<div class="swiper"><a href="/offers/2" aria-label="Next">›</a></div>',
        '<a href="#slides">Next</a><a href="javascript:go()">Next</a>',
        '<li class="disabled"><a href="?page=4">Next</a></li>',
        '<a aria-disabled="true" href="?page=4">Next</a>',
        '<a href="?page=9">Last »</a>',
        '<a href="?p=412">Read more</a> <a href="?p=415">The next big thing</a>',
        '<li><a href="/oak">Weiter »</a></li><li><a href="/ash">Weiter »</a></li>',
        '<a href="?page=3">Next</a>',
        '<a href="?page=1">Next</a>',
        f'<ul>{numbers(1, 2)}<li>3</li><li><a href="?page=3">»</a></li></ul>',
        '<a href="/delivery">Next day delivery</a> <a href="/story">Read more</a>',
        '<p>The shades of the <a href="/old">older</a> lamps are made of glass.</p>',
        f"<p>Sizes: <b>37</b></p><ul>{numbers(38, 39, href='/lamps?size={}')}</ul>",
        f"<ul>{numbers(2, 3, 4, href='/thread-7/page-{}')}</ul>",
    ],
)
def test_what_is_no_next_page(html):
    assert found(html, "/lamps?page=3") is None


def test_the_pager_of_another_thread_is_not_this_one_s():
    assert found(f"<ul>{numbers(2, 3, href='/show?t=8&page={}')}</ul>", "/show?t=7") is None


def test_a_button_with_no_address_is_noticed():
    assert goes_on_by_script(parse_html("<button>Mehr laden</button>"))
    assert not goes_on_by_script(parse_html("<button disabled>Load more</button><button>Read more</button>"))


def test_any_addresses_give_a_web_address_or_none():
    draw = random.Random(21)
    pieces = ["/", "?", "&", "=", "page", "2", "9" * 5000, "//[", "http:", "#", "%", "²", "٣", ".html", " ", "after"]
    for _ in range(300):
        links = (
            f'<a href="{"".join(draw.choices(pieces, k=5))}">{draw.choice([*pieces, "Next", "»"])}</a>'
            for _ in range(6)
        )
        url = next_page(parse_html("".join(links)), f"{SITE}/{''.join(draw.choices(pieces[:7], k=4))}")
        assert url is None or url.startswith("http")
