"""A tea shop's list pages and product pages."""

TEAS = [
    "Assam Harmutty", "Dragon Well", "Earl Grey Blue Flower", "Gyokuro Asahi", "Jasmine Pearls", "Keemun Hao Ya",
    "Lapsang Souchong", "Milk Oolong", "Nilgiri Frost", "Rooibos Vanilla", "Sencha Uji", "Silver Needle",
    "Tie Guan Yin", "Yunnan Gold",
]  # fmt: skip
DESCRIPTION = (
    "<p>" + "It is picked by hand in spring, and gives a bright cup with a long and sweet finish. " * 3 + "</p>"
)

CARDS = {
    "heading": '<li class="card"><a href="{href}"><img src="t.png" alt=""></a><h3><a href="{href}">{name}</a></h3>'
    '<p class="price"><del>£{old}</del> <ins>£{price}</ins></p><a href="/cart?add={number}">Add to basket</a></li>',
    "one link": '<a href="{href}"><img src="t.png" alt=""><span>{name}</span> <span class="price">£{price}</span></a>',
    "bare": '<div><a href="{href}">{name}</a><div>£{price}</div></div>',
    "maker first": '<article><a href="/makers/{number}">Leaf Co</a><div><a href="{href}">{name}</a></div>'
    '<img src="t.png" alt=""><footer><span>£{price}</span> <i>a tin</i></footer></article>',
}


def price_of(number):
    return 4.5 + number


def address_of(number):
    return "/tea/" + TEAS[number].lower().replace(" ", "-")


def card(number, kind="heading"):
    price = price_of(number)
    values = {"name": TEAS[number], "price": f"{price:.2f}", "old": f"{price + 20:.2f}"}
    return CARDS[kind].format(href=address_of(number), number=number, **values)


def grid(numbers, kind="heading", name="grid"):
    return f'<div class="{name}">{"".join(card(number, kind) for number in numbers)}</div>'


def page(main, heading="Teas", head=""):
    menu = "".join(f'<li><a href="/{name}">{name}</a></li>' for name in ("Home", "Teas", "Pots", "About"))
    return (
        f'<!doctype html><html lang="en-GB"><meta charset="utf-8"><title>{heading} | Leaf</title>{head}<body>'
        f"<div>Free delivery over £40</div><nav><ul>{menu}</ul></nav><main><h1>{heading}</h1>{main}</main>"
        '<footer><a href="/terms">Terms</a> <a href="/privacy">Privacy</a></footer>'
    )
