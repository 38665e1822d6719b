"""Shops that only measure: no rule or weight is chosen by looking at them."""

from tests.support.shops.catalogue import MAKERS, NOUNS, day, isbn, links, maybe, menu, money, page, person, prose, some
from tests.support.shops.crowded_styles import books, cameras, specification_rows, trail


def textbooks(book, chance):
    edition = maybe(chance, f"<tr><td align=right>Edition:</td><td>{chance.randint(2, 9)}th</td></tr>")
    return page(
        f"{book.isbn} | {book.title} | Rent or buy at Example Shop",
        f"{trail(chance)}<div class=top><strong class=headline>{book.title}</strong></div><table><tr><td align=right>Author(s):</td><td>{'; '.join(book.authors)}</td></tr>"
        f"{edition}<tr><td align=right>ISBN10:</td><td>{book.isbn[3:]}</td></tr><tr><td align=right>ISBN13:</td><td>{book.isbn}</td></tr>"
        f"<tr><td align=right>Pub. Date:</td><td>{book.dated('%m/%d/%Y')}</td></tr><tr><td align=right>Publisher(s):</td><td>{book.publisher}</td></tr></table>"
        f"<div>Rent until {day(chance):%m/%d/%Y} for {money(chance)}</div>{maybe(chance, f'<div>A newer edition exists: ISBN {isbn(chance)}</div>', 0.3)}{prose(chance)}",
    )


def independent(book, chance):
    return page(
        f"{book.title} ({book.binding}) | Example Shop",
        f"<div id=events><h2>Upcoming Events</h2>{some(chance, lambda: f'<p><a href=/e>{person(chance)}</a> reads on {day(chance):%B %d, %Y}</p>', 1, 4)}</div>"
        f"<div id=node><h1 class=page-title>{book.title}</h1><div class=credit>By {links(book.authors)}</div><div class=sell>{money(chance)}</div>"
        f"{maybe(chance, f'<fieldset><legend>Staff Reviews</legend>{prose(chance)}<i>{person(chance)}</i></fieldset>', 0.4)}"
        f"<fieldset><legend>Product Details</legend>ISBN: {book.isbn}<br>Publisher: {book.publisher}<br>Publication Date: {book.dated('%B %d, %Y')}<br>"
        f"{maybe(chance, f'Pages: {chance.randint(90, 900)}<br>', 0.8)}Language: English</fieldset></div>",
    )


def antiquarian(book, chance):
    return page(
        f"{book.title} by {book.authors[0]} - Used - Example Shop",
        f"<div class=work><h2>{book.title}</h2><h3>by {links(book.authors)}</h3>{prose(chance)}</div><div class=copy><h4>About this copy</h4><p>"
        f"<em>{book.binding}</em>, {links([book.publisher])}, <span>{book.dated('%Y')}</span></p><p>ISBN-13: <a href=/i>{book.isbn}</a></p>"
        f"<p>Sold by {links([chance.choice(NOUNS) + ' Rare Books'])}, member since {chance.randint(1998, 2009)}</p></div>",
    )


def tabs(book, chance):
    facts = [("Publish Date", book.dated("%b %Y")), ("Series", maybe(chance, chance.choice(NOUNS), 0.3)), ("Publisher", book.publisher), ("EAN/UPC", book.isbn)]  # fmt: skip
    return page(
        f"Example Shop: {book.title}: {', '.join(book.authors)}",
        f"<div><h2>New this week</h2>{books(chance, '<a href=/b>{book.title}</a> ', 2)}</div><div><div style='font-size:20px'>{book.title}</div>"
        f"<div>{links(book.authors)} <small>(Author)</small></div></div>{menu('Description', 'Details', 'About the Author')}<div style='display:none'>{prose(chance)}</div>"
        f"<div style='display:none'>{''.join(f'<div><b>{a}</b><div>{b}</div></div>' for a, b in facts if b)}</div>",
    )


def photo_specialist(camera, chance):
    return page(
        f"{camera.model} {camera.code} Example Shop",
        f"{trail(chance, camera.manufacturer)}<div id=h><h1><span>{camera.manufacturer}</span> <span>{camera.model.partition(' ')[2]}</span></h1></div>"
        f"<ul class=pl>{f'<li><span>Price:</span><span>{camera.list_price}</span></li><li><span>Savings:</span><span>{money(chance)}</span></li>' * bool(camera.list_price)}"
        f"<li class=hi><span>You Pay:</span><span>{camera.price}</span></li></ul>{maybe(chance, f'<p>Offer ends {day(chance):%b %d}</p>')}{prose(chance)}"
        f"<table>{specification_rows(chance, '<tr><th>{}</th><td>{}</td></tr>')}</table>",
    )


def office_supplies(camera, chance):
    return page(
        f"{camera.model} by Example Shop",
        f"<div id=f><h3>Narrow by</h3>{menu(*MAKERS)}{menu('Under $100', '$100 to $200')}</div><div id=s><h1>{camera.model}</h1><div>Item # {chance.randrange(10**6)}</div>"
        f"<table><tr><th>Unit</th><th>Availability</th><th>Your price</th></tr><tr><td>each</td><td>{chance.choice(['In stock', '3-5 days'])}</td><td>{camera.price}</td></tr></table>"
        f"<table>{specification_rows(chance, '<tr><td>{}</td><td>{}</td></tr>', ('brand name', camera.manufacturer), ('model name', camera.code))}</table></div>",
    )


def daily_deals(camera, chance):
    return page(
        f"{camera.model} - Example Shop",
        f"<div class=strip>{cameras(chance, '<div class=d><img src=x><a href=/c>{camera.model}</a><b>{price}</b></div>', 3)}</div>"
        f"<div class=deal><h2>{camera.model}</h2><h3>{camera.price}</h3>{f'<div>{chance.randint(10, 60)}% off {camera.list_price}</div>' * bool(camera.list_price)}"
        f"<div>+ $5 shipping</div><dl><dt>Condition</dt><dd>{chance.choice(['New', 'Refurbished'])}</dd><dt>Warranty</dt><dd>1 Year {camera.manufacturer}</dd></dl>{prose(chance)}</div>",
    )


def discounter(camera, chance):
    return page(
        f"{camera.manufacturer} - {camera.model.partition(' ')[2]} - {camera.code}",
        f"<table width=100%><tr><td class=pt><b>{camera.model}</b></td></tr><tr><td><table><tr><td><img src=x></td><td>Manufactured by: {links([camera.manufacturer])}<br>"
        f"Mfr. Part#: {camera.code}<br>{maybe(chance, f'UPC: {chance.randrange(10**12)}<br>')}</td><td>{f'MSRP: {camera.list_price}<br>' * bool(camera.list_price)}"
        f"<span class=bigred>{camera.price}</span><br>{maybe(chance, f'after {money(chance)} savings<br>', 0.4)}Bill me later: {money(chance)}/month</td></tr></table></td></tr>"
        f"<tr><td>{prose(chance)}</td></tr></table>",
    )


BOOK_STYLES = (textbooks, independent, antiquarian, tabs)
CAMERA_STYLES = (photo_specialist, office_supplies, daily_deals, discounter)
