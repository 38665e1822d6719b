"""The list pages of a small tea shop, and the teas' own pages."""

import random

_WORDS = ("Amber", "Misty", "Royal", "Smoky", "Golden", "Wild", "Silver", "Quiet", "Autumn", "Velvet", "Jade", "Early")
_KINDS = ("Oolong", "Sencha", "Assam", "Rooibos", "Pekoe", "Matcha", "Ceylon", "Jasmine", "Darjeeling")
_GROWERS = ("Okafor", "Lindqvist", "Tanaka", "Moreau", "Silva", "Novak", "Haddad")
_STYLE = (
    "<style>body{font:18px sans-serif;margin:30px}ul{display:grid;grid-template-columns:repeat(3,1fr);gap:30px;"
    "list-style:none}li{border:1px solid #999;padding:20px;height:700px}</style>"
)
SLOGAN = "Leaves from small gardens"
PER_PAGE = 6


def teas(page):
    chance = random.Random(page)
    return [
        {
            "number": page * PER_PAGE + index,
            "name": f"{word} {chance.choice(_KINDS)} No. {page * PER_PAGE + index}",
            "grower": f"{chance.choice(_GROWERS)} {chance.choice(_WORDS)} Estate",
            "price": f"{chance.randrange(1, 3)}.{chance.randrange(100, 999)},{chance.randrange(10, 99)} €",
            "code": f"TEA-{chance.randrange(10_000, 99_999)}",
            "harvest": f"{chance.randrange(2019, 2026)}-0{chance.randrange(1, 9)}-1{index}",
        }
        for index, word in enumerate(chance.sample(_WORDS, PER_PAGE))
    ]


def _page(title, main):
    return (
        f'<!doctype html><html lang="de"><meta charset="utf-8"><title>{title}</title>{_STYLE}'
        f"<header><p>{SLOGAN}</p></header><main>{main}</main><footer><p>Open on weekdays</p></footer></html>"
    )


def list_page(page, items=None, more=""):
    cards = "".join(
        f'<li class="card"><h2 class="title"><a href="/tea/{tea["number"]}">{tea["name"]}</a></h2>'
        f'<p class="grower">{tea["grower"]}</p><div class="price">{tea["price"]}</div>'
        f'<address class="code">{tea["code"]}</address><h4 class="harvest">{tea["harvest"]}</h4></li>'
        for tea in (teas(page) if items is None else items)
    )
    return _page(f"Teas, shelf {page}", f'<h1>Shelf {"ABCDEFGH"[page]}</h1><ul class="teas">{cards}</ul>{more}')


def serve_tea_shop(site, pages=2):
    """The list starts at /teas/0."""
    for page in range(pages):
        more = f'<a rel="next" href="/teas/{page + 1}">Next</a>' if page + 1 < pages else ""
        site.add(f"/teas/{page}", list_page(page, teas(page)[:3], more))
        for tea in teas(page)[:3]:
            facts = f"<dl><dt>Weight:</dt><dd>{100 + tea['number']} g</dd><dt>Lot:</dt><dd>L{tea['code']}</dd></dl>"
            site.add(f"/tea/{tea['number']}", _page(tea["name"], f"<h1>{tea['name']}</h1>{facts}"))
