"""Ways to lay out a camera."""

from tests.support.shops.catalogue import MAKERS, links, make_camera, maybe, menu, money, page, prose, some


def others(chance, form, least=0):
    return some(chance, lambda: form.format(camera=make_camera(chance), price=money(chance, 9, 300)), least, 6)


def specifications(camera, chance, *first):
    rows = [*first, ("Model", camera.code), ("Manufacturer Part Number", str(chance.randrange(10**7)))]
    optional = ["Colour", "Optical Zoom", "Sensor", "Weight", "Manufacturer Warranty", "Flash", "Battery"]
    rows += [
        (label, chance.choice(["Yes", "4x", "1 Year", "None", "CCD"])) for label in optional if chance.random() < 0.7
    ]
    return "<table>" + "".join(f"<tr><td>{label}</td><td>{value}</td></tr>" for label, value in rows) + "</table>"


def price_table(camera, chance):
    camera.price = maybe(chance, camera.price, 0.85) or None
    listed = f"<tr><td>List Price:</td><td><span class=listprice>{camera.list_price}</span></td></tr>"
    asked = f"<b class=priceLarge>{camera.price}</b> &amp; ships free" if camera.price else "<a href=/c>See in cart</a>"
    return page(
        f"Example.com: {camera.model}: Camera &amp; Photo",
        f"<div><h1>{camera.model}</h1><span>by {links([camera.manufacturer])}</span></div><table>"
        f"{listed * bool(camera.list_price)}<tr><td>{chance.choice(['Price', 'Price', 'Sale Price'])}:</td><td>{asked}</td></tr>"
        f"{f'<tr><td>You Save:</td><td class=price>{money(chance)} (9%)</td></tr>' * bool(camera.list_price)}</table>"
        f"<div><a href=/n>12 new</a> from <span class=price>{money(chance, 80, 900)}</span> <a href=/u>3 used</a> from "
        f"<span class=price>{money(chance, 80, 900)}</span></div><h2>Frequently Bought Together</h2>"
        f"<div><b>Price For All Three:</b> <span class=price>{money(chance, 900, 1900)}</span></div>"
        f"<h2>Product Description</h2><h3>From the Manufacturer</h3>{prose(chance)}",
    )


def was_and_now(camera, chance):
    was = f"<span class=was>Was {camera.list_price}</span> <span>Now</span> " * bool(camera.list_price)
    return page(
        f"{camera.model} | Example Shop",
        f"<div class=side><h3>Brands</h3>{menu(*MAKERS)}</div><div class=crumbs>{links(['Home', 'Cameras', camera.manufacturer], ' / ')}"
        f"</div><h1>{camera.model}</h1><p>{was}<strong>{camera.price}</strong></p><p>or {money(chance)} a month</p>"
        f"{prose(chance)}<div>"
        + others(
            chance, "<div><a href=/c><img src=x></a><a href=/c>{camera.model}</a><p><strong>{price}</strong></p></div>"
        )
        + "</div>",
    )


def nested_tables(camera, chance):
    return page(
        f"{camera.manufacturer} {camera.code} - Example Shop",
        "<table><tr><td width=160><table><tr><td><b>Today's specials</b></td></tr>"
        + others(chance, "<tr><td><a href=/c>{camera.model}</a><br>Our Price: <b>{price}</b></td></tr>", 2)
        + f"</table></td><td><table><tr><td><font size=4><b>{camera.model}</b></font></td></tr>"
        f"{maybe(chance, '<tr><td><font color=red>Free shipping this week!</font></td></tr>', 0.4)}"
        f"<tr><td>Mfg: <b>{camera.manufacturer}</b><br>Mfg Part #: <b>{camera.code}</b></td></tr><tr><td>"
        f"{f'Retail: <s>{camera.list_price}</s><br>' * bool(camera.list_price)}Our Price: <font color=red><b>{camera.price}</b></font>"
        f"{maybe(chance, f'<br>Mail-in Rebate: {money(chance)}<br>Price after rebate: {money(chance, 50, 79)}', 0.3)}"
        f"</td></tr><tr><td>{prose(chance)}</td></tr></table></td></tr></table>",
    )


def raised_cents(camera, chance):
    dollars, cents = camera.price[1:].split(".")
    return page(
        f"Example Shop - {camera.model}",
        f"<div id=cart>0 items: $0.00</div><h1>{camera.model}</h1><div class=pricing>"
        f"{f'<div class=original>Original Price: <del>{camera.list_price}</del></div>' * bool(camera.list_price)}"
        f"<div class=current><span>$</span><strong>{dollars}</strong><sup>{cents}</sup></div><div>{money(chance)} Shipping</div>"
        f"</div><label><input type=checkbox> 2 year plan {money(chance)}</label>"
        + specifications(camera, chance, ("Brand", camera.manufacturer)),
    )


def no_heading(camera, chance):
    return page(
        f"{camera.model} {camera.code} at Example Shop",
        f"<h1 class=logo><a href=/>Example Shop</a></h1><h2>Digital Cameras</h2><span id=ctl00_lblName>{camera.model}</span>"
        f"<ul><li>Manufacturer: {links([camera.manufacturer])}</li><li>Item #: {chance.randrange(10**6)}</li>"
        f"<li>Condition: Brand New</li></ul>{maybe(chance, f'<div>MSRP</div><div>{camera.list_price or camera.price}</div>')}"
        f"<div>Your Price</div><div>{camera.price}</div><h2>Accessories</h2><table>"
        + others(chance, "<tr><td><a href=/c>Case for {camera.model}</a></td><td>Your Price</td><td>{price}</td></tr>")
        + "</table>",
    )


def microdata(camera, chance):
    camera.price = f"{camera.price[1:].translate(str.maketrans(',.', '.,'))} €"
    return page(
        "Example Shop",
        f"<div itemscope><p itemprop=brand>{camera.manufacturer}</p><h2 itemprop=name>{camera.model}</h2>"
        f"{maybe(chance, f'<p>{chance.randint(4, 9)},90 € delivery</p>')}<p itemprop=price>{camera.price}</p></div>",
    )


def only_the_name(camera, chance):
    return page(
        f"{camera.model} - Example Shop",
        f"<div><h1>{camera.model}</h1>{maybe(chance, f'<div class=x>Save {money(chance)} today</div>')}"
        f"<div class=y>{camera.price}</div><div>In stock</div></div>{prose(chance)}{specifications(camera, chance)}",
    )


def optional_frame(camera, chance):
    core = (
        f"<div id=product><h2>{camera.model}</h2><p>More from {links([camera.manufacturer])}</p>"
        f"<p class=amount>{f'<strike>{camera.list_price}</strike> ' * bool(camera.list_price)}<span>{camera.price}</span></p></div>"
    )
    framed = f"<table><tr><td>Holiday offer {chance.randint(1, 99)}</td><td>{core}</td></tr></table>"
    return page(
        f"Example Shop: {camera.model}", f"<div>{framed if chance.random() < 0.25 else core}</div>{prose(chance)}"
    )


STYLES = (
    price_table, was_and_now, nested_tables, raised_cents, no_heading, microdata, only_the_name, optional_frame,
)  # fmt: skip
