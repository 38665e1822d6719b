"""Shop pages whose 24 cards are marked up as today's sites do it. `data-card` marks them, and no layout keeps it."""

_STYLE = """body { margin: 0; font: 14px/18px sans-serif } ul, h2, h3, p { margin: 0; padding: 0; list-style: none }
header, footer { padding: 10px } header ul, footer ul, [data-row] { display: flex; gap: 10px }
#grid { display: grid; grid-template-columns: repeat(6, 150px); gap: 10px; padding: 20px; width: 950px }
[data-row], [data-wide] { grid-column: 1 / -1 } [data-row] > * { width: 150px }
[data-card] { position: relative; display: block; padding: 8px; box-sizing: border-box; background: #eef }
img { display: block; width: 100%; height: 40px; background: #99c } em { position: absolute; top: 0; right: 0 }"""
_PICTURE = (
    """<img alt="" src="data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='4' height='4'/%3E">"""
)


def _inside(number):
    """The first card is the oddest."""
    picture, badge = ("" if number % 7 == 0 else _PICTURE), ("<em>New</em>" if number % 5 == 0 else "")
    return f"{picture}{badge}<h3>Lamp {number}</h3><p><a href='/a'>Brass</a> <a href='/b'>Oak</a></p><b>€{number}</b>"


def _cards(markup):
    return [markup.format(n=number, inside=_inside(number), odd=number % 3 or "") for number in range(24)]


def _between(cards, *strangers):
    return "".join([*cards[:6], *strangers, *cards[6:]])


def _rows(cards, length):
    return "".join(f"<div data-row>{''.join(cards[at : at + length])}</div>" for at in range(0, len(cards), length))


_HEADING = "<div data-wide><h2>More lamps</h2></div>"
_BANNER = f"<div><a href='/boots'>{_PICTURE}</a></div>"
GRIDS = {
    "modifiers": _between(
        _cards("<div data-card class='card card--v{odd} is-{n}'>{inside}</div>"),
        _HEADING,
        f"<div class='card sponsored'>{_inside(1)}</div>",
    ),
    "no classes": _between(_cards("<div data-card>{inside}</div>"), _HEADING, _BANNER, "<div><p>Buy boots</p></div>"),
    "rows": _rows(_cards("<div data-card>{inside}</div>"), 5),
    "a last row of one": _rows(_cards("<a data-card class='tile'><h3>Lamp {n}</h3><b>€{n}</b></a>")[:18], 6)
    + _rows(_cards("<a data-card class='tile'><h3>Lamp {n}</h3><b>€{n}</b></a>")[18:], 5),
    "a class each": "".join(_cards("<article data-card class='post-{n} tag-ads{odd}'>{inside}</article>")),
    "utilities": _between(
        _cards("<div data-card class='flex flex-col p-4 rounded'>{inside}</div>"),
        "<div data-wide class='flex p-4'><h2>More lamps</h2></div>",
        f"<div class='flex flex-col p-4 rounded'>{_PICTURE}<p>Advertisement</p></div>",
    ),
    "wrappers": "".join(_cards("<li style='display: grid'><div data-card><div>{inside}</div></div></li>")),
}


def shop_page(grid=GRIDS["modifiers"]):
    links = "".join(f"<li><a href='/{name}'>{name}</a></li>" for name in ("Lamps", "Chairs", "Rugs", "Beds"))
    return f"""<!doctype html><html lang="en"><meta charset="utf-8"><title>Lamps</title><style>{_STYLE}</style>
<header><ul>{links}</ul></header><main><div id="grid">{grid}</div>
<div><div><h3>Delivery</h3><p>In two days.</p></div></div></main><footer><ul>{links}</ul></footer>"""
