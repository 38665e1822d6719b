"""A shop on a loopback site, whose list has several pages, and each of whose products has one of its own."""

_KINDS = ("Lamp", "Kettle", "Basket", "Blanket", "Mirror", "Stool", "Teapot")
_LOOKS = ("Amber", "Nordic", "Quiet", "Rustic", "Velvet", "Copper", "Misty", "Bold", "Slate", "Ivory", "Coral")
_BRANDS = ("Halden & Daughters Workshop", "Morrow Manufacturing Company", "Quill and Anvil Studios")
_DEPARTMENTS = ("Lighting", "Kitchen", "Storage", "Textiles", "Decoration", "Furniture", "Garden", "Bathroom")

CARDS = {
    "title first": '<li class="card"><h3><a href="{url}">{name}</a></h3><span class="price">{price}</span></li>',
    "brand first": '<li class="card"><div><a href="/maker/{maker}">{brand}</a></div><div class="label"><a href="{url}">{name}</a></div><a href="{url}"><img src="/{n}.png"></a><p class="price">{price}</p></li>',
    "wishlist first": '<li class="card"><a href="/wishlist/add/{n}">Add to my list of wishes</a><h3><a href="{url}">{name}</a></h3><p class="price">{price}</p></li>',
    "picture only": '<li class="card"><a href="{url}"><img src="/{n}.png"></a><h3>{name}</h3><p class="price">{price}</p></li>',
    "all a link": '<li class="card"><a href="{url}"><img src="/{n}.png"><h3>{name}</h3><p class="price">{price}</p></a></li>',
    "button": '<li class="card"><h3>{name}</h3><p class="price">{price}</p><a href="{url}">Details</a></li>',
}  # fmt: skip


def product(n):
    return {
        "n": n,
        "url": f"/p/{n}",
        "name": f"{_LOOKS[n % 11]} {_KINDS[n % 7]}",
        "price": f"${11 + 3 * n}.50",
        "sku": f"HG-{4100 + 7 * n}",
        "maker": n % 3,
        "brand": _BRANDS[n % 3],
    }


def _page(title, body):
    menu = "".join(f'<li><a href="/c/{name}">{name}</a></li>' for name in _DEPARTMENTS)
    return (
        f'<!doctype html><html lang="en-US"><title>{title}</title><nav><ul>{menu}</ul></nav>{body}'
        "<footer><p>Home Goods, 4 Mill Lane</p><p>Open every day but Sunday</p></footer>"
    )


def list_page(numbers, pager="", card="title first", grids=1):
    filters = "".join(
        f'<li><a href="/filter/{name}">{name} for every room of the house</a><p>Chosen by our own buyers</p></li>'
        for name in _DEPARTMENTS
    )
    cards = [CARDS[card].format(**product(n)) for n in numbers]
    size = max(1, -(-len(cards) // grids))
    sections = "".join(
        f'<section><ul class="grid">{"".join(cards[first : first + size])}</ul></section>'
        for first in range(0, len(cards), size)
    )
    return _page("All goods", f'<h1>All goods</h1><div class="refine"><ul>{filters}</ul></div>{sections}{pager}')


def list_path(number):
    return f"/goods/page/{number}" if number > 1 else "/goods"


def next_link(path):
    return f'<div><a href="{path}">Weiter ›</a></div>'


def serve_paged_shop(site, sizes=(8, 8, 3), **style):
    """Gives the products. `sizes` says how many each page of the list at /goods has."""
    first = 0
    for number, size in enumerate(sizes, 1):
        pager = next_link(list_path(number + 1)) if number < len(sizes) else ""
        site.add(list_path(number), list_page(range(first, first + size), pager, **style))
        first += size
    products = [product(n) for n in range(first)]
    for each in products:
        facts = f"<dl><dt>SKU:</dt><dd>{each['sku']}</dd><dt>Weight:</dt><dd>{200 + each['n']} g</dd></dl>"
        body = (
            f'<main><h1>{each["name"]}</h1><p class="price">{each["price"]}</p>{facts}<p>Returns are free.</p></main>'
        )
        site.add(each["url"], _page(each["name"], body))
    return products
