"""Shops of particular trades: mail order, wholesale, auctions and more."""

from tests.support.shops.catalogue import (
    MAKERS,
    NOUNS,
    PUBLISHERS,
    day,
    isbn,
    links,
    maybe,
    menu,
    money,
    page,
    person,
    prose,
    some,
)  # fmt: skip
from tests.support.shops.crowded_styles import books, cameras, specification_rows, trail


def worldwide(book, chance):
    rows = [("Publisher", links([book.publisher])), ("Published", book.dated("%d %B %Y")), ("Format", f"{book.binding} <span>{chance.randint(90, 900)} pages</span>"), ("Categories", maybe(chance, links(chance.sample(NOUNS, 2), " | "))), ("ISBN 13", book.isbn), ("ISBN 10", book.isbn[3:]), ("Sales rank", maybe(chance, str(chance.randint(1, 9999))))]  # fmt: skip
    return page(
        f"{book.title} : {book.binding} : {book.authors[0]} : {book.isbn}",
        f"<div class=ticker>Someone in {chance.choice(NOUNS)}land bought {books(chance, '<a href=/b>{book.title}</a>', 1, 1)}</div>"
        f"<div class=intro><h1><span property=dc:title>{book.title}</span> ({book.binding})</h1><p>By (author) {links(book.authors, ', By (author) ')}"
        f"{maybe(chance, f', Translated by {links([person(chance)])}', 0.2)}</p></div>{maybe(chance, f'<div class=short><b>Short Description for {book.title}</b>{prose(chance)}</div>', 0.7)}"
        f"<ul class=facts>{''.join(f'<li><strong>{a}: </strong><span>{b}</span></li>' for a, b in rows if b)}</ul>"
        f"<h2>People who viewed this bought</h2>{books(chance, '<div class=m><h3><a href=/b>{book.title}</a></h3><p>By {author}</p><p>{price}</p></div>')}",
    )


def mail_order(book, chance):
    return page(
        f"{book.title} - By: {book.authors[0]} - Example Shop",
        f"<table><tr><td>{menu('Fiction', 'Bestsellers', 'Shop by Author')}</td><td><table><tr><td><img src=x></td><td><font size=3><b>{book.title}</b></font><br>"
        f"<font size=2>By: {links(book.authors)}<br>More in {links([chance.choice(NOUNS) + ' Series']) }<br>{links([book.publisher])} / {book.dated('%Y')} / {book.binding}</font>"
        f"{maybe(chance, '<br><font color=red>Slightly imperfect</font>', 0.2)}</td></tr></table><b>Product Description</b>{prose(chance)}"
        f"<b>Product Information</b><table><tr><td><font size=1><b>Format:</b> {book.binding}<br>{maybe(chance, f'<b>Number of Pages:</b> {chance.randint(90, 900)}<br>', 0.7)}"
        f"<b>Vendor:</b> {book.publisher}<br><b>Publication Date:</b> {book.date}<br></font></td><td><font size=1><b>ISBN:</b> {book.isbn[3:]}<br><b>ISBN-13:</b> {book.isbn}<br>"
        f"{maybe(chance, '<b>Ages:</b> 9-12<br>', 0.3)}</font></td></tr></table>{maybe(chance, f'<b>Author Bio</b>{prose(chance)}')}</td></tr></table>",
    )  # fmt: skip


def university_press(book, chance):
    return page(
        f"{book.title} | Example Shop",
        f"<header><h1><a href=/>Example Shop</a></h1></header><article><h1>{book.title}</h1>{maybe(chance, f'<h2>Essays on the {chance.choice(NOUNS)}</h2>', 0.4)}"
        f"<p class=contributors>{links(book.authors, ' and ')}</p>{maybe(chance, f'<p class=contributors>Foreword by {person(chance)}</p>', 0.3)}{prose(chance)}"
        f"<section><h3>{book.binding}</h3><p>{money(chance)}</p><p>ISBN: {book.isbn}</p><p>Pub date: {book.dated('%B %d, %Y')}</p><p>Publisher: {book.publisher}</p></section>"
        f"{maybe(chance, f'<section><h3>eBook</h3><p>{money(chance)}</p><p>ISBN: {isbn(chance)}</p><p>Pub date: {day(chance):%B %d, %Y}</p><p>Publisher: {book.publisher}</p></section>')}</article>",
    )


def price_comparison(book, chance):
    return page(
        f"Compare prices for {book.isbn} - {book.title}",
        f"<div id=q><form>Search by title, author or ISBN: <input name=q></form></div><div id=b><div class=n>{book.title}</div>"
        f"<div><i>Author(s):</i> {', '.join(book.authors)}</div><div><i>ISBN:</i> {book.isbn[3:]} <i>EAN:</i> {book.isbn}</div>"
        f"<div><i>Publisher:</i> {book.publisher} &nbsp; <i>Date:</i> {book.dated('%Y-%m')}</div></div><table><tr><th>Store</th><th>Condition</th><th>Date</th><th>Price</th></tr>"
        + some(chance, lambda: f"<tr><td>{chance.choice(PUBLISHERS)}</td><td>Used</td><td>{day(chance)}</td><td>{money(chance)}</td></tr>", 1)
        + "</table>",
    )  # fmt: skip


def component_grid(book, chance):
    def tile(label, value):
        return f"<div class='css-{len(label)}a'><div class=css-x1><span>{label}</span></div><div class=css-i><svg></svg></div><div class=css-x2><span>{value}</span></div></div>"

    return page(
        f"{book.title} by {book.authors[0]}, {book.binding} | Example Shop",
        f"<div id=root><div>{maybe(chance, '<div class=css-b>Editors pick</div>', 0.3)}<h1>{book.title}</h1><div><span>by</span>{links(book.authors)}</div></div><div>"
        f"{maybe(chance, tile('Reading age', '8 - 12 years'), 0.3)}{tile('Language', 'English')}{tile('Publisher', book.publisher)}"
        f"{tile('Publication date', book.dated('%B %d, %Y'))}{tile('ISBN-13', book.isbn)}</div>{prose(chance)}</div>",
    )


def audio_and_video(camera, chance):
    return page(
        f"{camera.model} - {camera.code} - Example Shop",
        f"<table><tr><td>{menu(*MAKERS)}</td><td>{trail(chance)}<h1 class=nm>{camera.model}</h1><table><tr><td><b>Mfr:</b></td><td>{links([camera.manufacturer])}</td></tr>"
        f"<tr><td><b>SKU:</b></td><td>{camera.code}</td></tr>{f'<tr><td><b>Retail Price:</b></td><td><strike>{camera.list_price}</strike></td></tr>' * bool(camera.list_price)}"
        f"<tr><td><b>Your Price:</b></td><td><span class=hot>{camera.price}</span></td></tr><tr><td><b>Shipping:</b></td><td>{chance.choice(['Free', money(chance)])}</td></tr></table>"
        f"{maybe(chance, f'<div>Get it used for {money(chance, 60, 79)}</div>', 0.3)}<table>{specification_rows(chance, '<tr><td>{}</td><td>{}</td></tr>')}</table></td></tr></table>",
    )


def department_store(camera, chance):
    return page(
        f"{camera.manufacturer} {camera.code} Digital Camera: Buy online at Example Shop",
        f"<div class=hd>Basket: 0 items, £0.00</div>{trail(chance)}<div id=pd><div class=r><p class=now>{camera.price}</p>"
        f"{f'<p class=prev>Previously {camera.list_price}</p>' * bool(camera.list_price)}<p>Delivery from {money(chance, 3, 9)}</p></div>"
        f"<div class=l><h1>{camera.model}</h1><p>Catalogue number {chance.randrange(10**6)}</p>{prose(chance)}</div></div>"
        f"<div><h2>Essential extras</h2>{cameras(chance, '<div><a href=/c>Battery for {camera.code}</a><p class=now>{price}</p></div>', 1, 3)}</div>",
    )


def auction(camera, chance):
    return page(
        f"{camera.model} | Example Shop",
        f"<h1><span class=sr>Details about</span> {camera.model}</h1><div><div>Condition:</div><div>{chance.choice(['Brand New', 'Used'])}</div></div>"
        f"<div><div>{chance.choice(['Price:', 'Buy It Now:'])}</div><div><span id=prc>{camera.price}</span></div></div><div><div>Postage:</div><div>{money(chance)}</div></div>"
        f"<div>Sold by {links([chance.choice(NOUNS) + ' Photo'])}</div><h2>Item specifics</h2><table><tr><td>Brand:</td><td>{camera.manufacturer}</td><td>MPN:</td><td>{camera.code}</td></tr>"
        f"{maybe(chance, '<tr><td>Type:</td><td>Compact</td><td>Colour:</td><td>Black</td></tr>')}</table>",
    )


def wholesale(camera, chance):
    return page(
        f"Example Shop - {camera.code} {camera.manufacturer.upper()}",
        f"<form id=aspnetForm><span id=ctl00_c_lblDesc class=style4>{camera.model}</span><table><tr><td>Part #</td><td>Manufacturer</td><td>In Stock</td><td>Price</td></tr>"
        f"<tr><td>{camera.code}</td><td>{camera.manufacturer}</td><td>{chance.randint(0, 99)}</td><td><span id=ctl00_c_lblPrice>{camera.price}</span></td></tr></table>"
        f"{prose(chance)}{maybe(chance, '<b>Alternatives</b>' + cameras(chance, '<p><a href=/c>{camera.model}</a> {price}</p>', 1))}</form>",
    )


def bundle_offers(camera, chance):
    return page(
        f"Buy the {camera.model} for only {camera.price}",
        f"<div class=w><div class=c1><h2 class=pn>{camera.model}</h2><small>by {camera.manufacturer} | Item {camera.code}</small>{prose(chance)}</div><div class=c2>"
        f"{f'<span>List: {camera.list_price}</span><br><span>Instant rebate: {money(chance)}</span><br>' * bool(camera.list_price)}<span class=big>Today: {camera.price}</span>"
        f"{some(chance, lambda: f'<label><input type=radio>With {chance.choice(NOUNS)} kit {money(chance, 1400, 1900)}</label><br>', 0, 3)}</div></div>",
    )


BOOK_STYLES = (worldwide, mail_order, university_press, price_comparison, component_grid)
CAMERA_STYLES = (audio_and_video, department_store, auction, wholesale, bundle_offers)
