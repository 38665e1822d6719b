"""A small German shop whose values are known by heart: its lists, and its products with reviews and a related strip."""

_KINDS = ["Mug", "Teapot", "Ladle", "Skillet", "Whisk", "Grater", "Kettle"]
_COLOURS = ["Amber", "Slate", "Ivory", "Moss", "Coral"]
_CATEGORIES = ["Kitchen", "Gifts", "Outlet", "Garden"]


def name_of(number):
    return f"{_COLOURS[number % 5]} {_KINDS[number % 7]}"


def price_of(number):
    """47,04 € for the first."""
    return f"{47 + 3 * number},{(4 + 7 * number) % 100:02} €"


def _page(title, path, body):
    return (
        f'<html lang=de><title>{title} | Stall</title><link rel=canonical href="https://stall.example{path}">'
        "<nav><a href=/>Home</a> <a href=/help>Help</a></nav>"
        f"<main><h1>{title}</h1>{body}</main><footer>Stall and Daughters</footer>"
    )


def _cards(numbers):
    cards = "".join(
        f'<li class=card><img src="/i/{number}.png"><h3><a href="/p/{number}">{name_of(number)}</a></h3>'
        f"<p class=price>{price_of(number)}</p><p class=stock>{2 + number * 5} in stock</p></li>"
        for number in numbers
    )
    return f"<ul class=cards>{cards}</ul>"


def list_page(number):
    return _page(_CATEGORIES[number], f"/list/{number}", _cards(range(6 * number, 6 * number + 6)))


def item_page(number, related=4):
    reviews = "".join(
        f"<div class=review><h4>Buyer {name_of(9 * number + each)[::-1]}</h4>"
        f"<p>It has served us for {each + number + 2} years, beside our {name_of(each + 3 * number)}.</p></div>"
        for each in range(9)
    )
    return _page(
        name_of(number),
        f"/p/{number}",
        f"<p class=price>{price_of(number)}</p><p>Free returns</p>"
        f"<table><tr><th>Article</th><td>00{71 + number}</td></tr>"
        f"<tr><th>Height</th><td>{12 + number // 2}</td></tr><tr><th>Width</th><td>{12 + number}</td></tr></table>"
        f"<section>{reviews}</section><h2>See also</h2>{_cards(range(number + 1, number + 1 + related))}",
    )
