"""Small pages of several templates that share a header and a footer, in markup with classes and without."""

import re

THINGS = ["Lamp", "Tent", "Rope", "Kite", "Stove", "Flask", "Torch", "Chair", "Knife", "Boots", "Gloves", "Map"]
MENU = "".join(f"<li><a href=/{name}>{name}</a>" for name in ("Home", "Shop", "Journal", "People", "Help"))


def _words(number, count):
    return " ".join(THINGS[(number + step * step) % 12].lower() for step in range(count)) + f" no. {number}."


def product(number):
    offer = f"<p class=price>${number + 9}.50</p>" if number % 5 != 4 else "<p class=gone>Sold out</p>"
    return f"""<h1>{THINGS[number]}</h1>{offer}<p class=about>{_words(number, 14)}</p>
    <ul class=facts><li><b>Weight:</b> {number + 2} kg<li><b>Maker:</b> {THINGS[-number]} Works</ul>"""


def post(number):
    body = "".join(f"<p>{_words(number + part, 20 + number)}</p>" for part in range(2 + number % 3))
    return f"""<h1>Notes on the {THINGS[number]}</h1><p class=day>May {number + 1}, 2024</p>
    <p class=writer>By <a href=/w>Ann {THINGS[-number]}</a></p><div class=story>{body}</div>"""


def person(number):
    books = "".join(f"<li><a href=/b>The {THINGS[number - part]} Book</a>" for part in range(1 + number % 3))
    return f"""<h1>Ann {THINGS[number]}</h1><p class=life>{_words(number, 11)}</p>
    <h2>Books</h2><ol class=books>{books}</ol>"""


def contact(number):
    return f"""<h1>Shop {number}</h1><p>Write to us, or call {number}55 0100.</p>
    <address>{number} Mill Lane<br>Town {number}</address>"""


def shelf(number, size=6, grids=1):
    def cards(grid):
        names = (f"{THINGS[(number + place) % 12]} {grid}{place}" for place in range(size))
        return "".join(f"<li class=card><h3>{name}</h3><p class=price>${len(name)}{name[-1]}.00</p>" for name in names)

    return f"<h1>Shelf {number}</h1>" + "".join(f"<ul class=grid>{cards(grid)}</ul>" for grid in range(grids))


TEMPLATES = (product, post, person, contact, shelf)


def page(template, number, *, bare=False, **options):
    body = template(number, **options)
    return f"""<title>{template.__name__} {number} | Camp</title>
    <header class=top><a class=logo href=/>Camp</a><nav><ul class=menu>{MENU}</ul></nav></header>
    <main>{re.sub(r" class=[a-z]+", "", body) if bare else body}</main>
    <footer class=end><p>Camp Ltd, since 1990</p><a href=/terms>Terms</a></footer>"""
