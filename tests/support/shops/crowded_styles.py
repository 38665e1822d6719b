"""Shops with crowded pages, whose parts come and go with the product's state."""

from tests.support.shops.catalogue import (
    MAKERS,
    NOUNS,
    PUBLISHERS,
    day,
    isbn,
    links,
    make_book,
    make_camera,
    maybe,
    menu,
    money,
    page,
    person,
    prose,
    some,
)  # fmt: skip


def books(chance, form, least=0, most=6):
    def one():
        book = make_book(chance)
        return form.format(book=book, author=book.authors[0], price=money(chance), date=book.dated("%B %Y"))

    return some(chance, one, least, most)


def cameras(chance, form, least=0, most=6):
    return some(chance, lambda: form.format(camera=make_camera(chance), price=money(chance, 9, 900)), least, most)


def trail(chance, *last):
    return f"<div>{links(['Home', *chance.sample(NOUNS, chance.randint(1, 3)), *last], ' &gt; ')}</div>"


def specification_rows(chance, form, *first):
    names = ["Product Type", "Effective Resolution", "Optical Zoom", "Product Line", "Colour", "Lens Mount", "Weight"]
    rows = [
        *first,
        *((name, f"{chance.choice(NOUNS)} {chance.randint(1, 9)}") for name in names if chance.random() < 0.7),
    ]
    return "".join(form.format(*row) for row in rows if row[1])


def used_book_market(book, chance):
    offers = some(
        chance,
        lambda: f"<tr><td><a href=/o><img src=x></a></td><td><a href=/o><b>{book.title}</b></a> (ISBN: {book.isbn[3:]})<br>"
        f"<b>{book.authors[0].upper()}</b><br>Bookseller: <a href=/s>{chance.choice(NOUNS)} Books</a><p><b>Book Description:</b> "
        f"{chance.choice(PUBLISHERS)}, {day(chance).year}. Book Condition: Good.</p></td><td>Price: {money(chance)}</td></tr>",
        1, 8,
    )  # fmt: skip
    return page(
        f"{book.isbn}: {book.title} - Example Shop - {book.authors[0]}: {book.isbn[3:]}",
        f"{trail(chance)}<div id=plp><div id=head><h1>{book.title}</h1><h2>{links(book.authors, '; ')}</h2></div><div id=biblio>"
        f"<b>ISBN 10:</b> <a href=/i>{book.isbn[3:]}</a> / <a href=/i>0-{book.isbn[4:]}</a><br><b>ISBN 13:</b> <a href=/i>{book.isbn}</a><br>"
        f"<b>Publisher:</b> <span>{book.publisher}</span><br><b>Publication Date:</b> <span>{book.dated('%Y')}</span><br>"
        f"{maybe(chance, f'<b>Binding:</b> <span>{book.binding}</span>', 0.8)}</div>{maybe(chance, f'<h3>Synopsis:</h3>{prose(chance)}')}"
        f"<h3>Search Results</h3><table>{offers}</table></div>",
    )


def reading_club(book, chance):
    series = maybe(chance, f" <a class=grey href=/s>({chance.choice(NOUNS)}, #{chance.randint(1, 9)})</a>", 0.4)
    first = maybe(chance, f" <nobr class=grey>(first published {chance.randint(1900, 1994)})</nobr>", 0.6)
    reviews = some(
        chance,
        lambda: (
            f"<div class=entry><a class=day href=/r>{day(chance):%b %d, %Y}</a> <a class=user href=/u>{person(chance)}</a> rated it{prose(chance)}</div>"
        ),
    )
    rows = [("original title", maybe(chance, book.title, 0.7)), ("ISBN13", book.isbn), ("characters", maybe(chance, links([person(chance), person(chance)])))]  # fmt: skip
    return page(
        f"Example Shop | {book.title} by {book.authors[0]} - Reviews, Discussion, Bookclubs, Lists",
        f"<div id=meta><h1 id=bookPageTitle>{book.title}{series}</h1><div id=bookAuthors><span class=by>by</span> "
        f"{links(book.authors)}{maybe(chance, ' <span class=grey>(Club Author)</span>', 0.3)}</div><div>{chance.randint(30, 49) / 10} avg rating</div>"
        f"{prose(chance)}<div id=details><div class=row>{book.binding}, {chance.randint(90, 900)} pages</div>"
        f"<div class=row>Published <span>{book.dated('%B %Y')}</span> by <span>{book.publisher}</span>{first}</div>"
        + "".join(
            f"<div class=clear><div class=rowTitle>{a}</div><div class=rowItem>{b}</div></div>" for a, b in rows if b
        )
        + f"</div></div><div class=right><h2><a href=/a>About {book.authors[0]}</a></h2>{prose(chance)}<h2><a href=/m>Readers Also Enjoyed</a></h2>"
        + books(chance, "<div><a href=/b>{book.title}</a> by <a href=/a>{author}</a></div>")
        + f"</div><h2>Community</h2>{reviews}",
    )


def high_street(book, chance):
    name, book.title = book.title, f"{book.title} ({book.binding})"
    stock = chance.choice(["<p class=in>In stock</p>", "<p class=out>Awaiting publication</p><p>Due <b>soon</b></p>"])
    return page(
        f"{name} by {book.authors[0]} - Example Shop",
        f"<div id=left><h2>Browse by</h2>{menu('Author', 'Title', 'Publisher', 'Price')}</div><div id=centre>{trail(chance)}"
        f"<div class=pack><h1>{book.title}</h1><p class=by>by {links(book.authors)}</p>"
        f"<p class=format><strong>Format:</strong> {book.binding} {chance.randint(90, 900)} pages</p>{stock}</div>"
        f"{maybe(chance, f'<div class=box><h2>Synopsis</h2>{prose(chance)}</div>', 0.8)}<div class=box><h2>Book details</h2>"
        f"<div><p><strong>Published</strong><br>{book.dated('%d/%m/%Y')}</p><p><strong>Publisher</strong><br>{links([book.publisher])}</p>"
        f"<p><strong>ISBN</strong><br>{book.isbn}</p></div></div><div class=box><h2>Other books by this author</h2>"
        + books(chance, "<div class=p><a href=/b><img src=x></a><h3><a href=/b>{book.title}</a></h3><p>{author}</p><p>{price}</p></div>")
        + "</div></div>",
    )  # fmt: skip


def media_store(book, chance):
    book.authors = ["{1}, {0}".format(*name.rsplit(" ", 1)) for name in book.authors]
    book.publisher = book.publisher.upper()
    rows = [("Author", " / ".join(book.authors)), ("Edition", maybe(chance, "Reprint")), ("Format", book.binding), ("ISBN", book.isbn), ("Publisher", book.publisher), ("Release Date", book.dated("%m/%d/%Y"))]  # fmt: skip
    return page(
        f"{book.title} Books at Example Shop",
        f"<h1 id=site>Example Shop, for less</h1>{trail(chance)}<div class=col><h2>{book.title.upper()}</h2>"
        f"{maybe(chance, '<div class=promo><h2>Two for one this week</h2></div>', 0.3)}<ul>"
        + "".join(f"<li><span class=l>{a}</span><span class=v>{b}</span></li>" for a, b in rows if b)
        + f"</ul></div><div class=col><h2>Shoppers liked</h2>{books(chance, '<p><a href=/b>{book.title}</a><br>Release Date: {date}<br>{price}</p>', 2)}</div>",
    )


def superstore(book, chance):
    def bullet(label, value):
        return f"<li><b>{label}:</b> {value}</li>"

    credits = links(book.authors) + maybe(chance, f", {links([person(chance)])} (Illustrator)", 0.2)
    core = (
        f"<div class=head><h1>{book.title}</h1>{maybe(chance, f'<h3>Book {chance.randint(1, 9)} of the saga</h3>', 0.3)}<h3>{credits}</h3></div>"
        f"<div class=facts>{book.binding}<br>{book.dated('%B %d, %Y')}</div>"
    )
    return page(
        f"Example Shop - {book.title} - {book.authors[0]} - {book.isbn}",
        f"{maybe(chance, f'<div class=alert>Order by {day(chance):%B %d, %Y} for the holidays</div>', 0.3)}<div class={chance.choice(['new', 'new', 'used'])}>{core}</div>"
        f"<div class=tab><h4>Other formats</h4><table>{some(chance, lambda: f'<tr><td><a href=/f>Large Print</a></td><td>{isbn(chance)}</td><td>{money(chance)}</td></tr>', 0, 3)}</table></div>"
        f"<div class=tab><h4>Details</h4><ul>{bullet('ISBN', book.isbn[3:])}{bullet('ISBN-13', book.isbn)}"
        f"{maybe(chance, bullet('Original Publication Date', chance.randint(1900, 1990)), 0.3)}{bullet('Published by', book.publisher)}{bullet('Published', book.date)}</ul></div>"
        f"<div class=tab><h4>Publishers Weekly</h4>{prose(chance)}</div>",
    )


def library_record(book, chance):
    book.authors = book.authors[:1]
    rows = [("Main title", book.title), ("Personal name", book.authors[0]), ("Published by", book.publisher), ("Year", book.dated("%Y")), ("Subjects", maybe(chance, links(chance.sample(NOUNS, 2), "<br>"))), ("ISBN", f"{book.isbn[3:]}<br>{book.isbn}")]  # fmt: skip
    return page(
        "Catalogue - Full record",
        f"<h1>Catalogue</h1><h2>{book.title} / {book.authors[0]}</h2><table>"
        + "".join(f"<tr><td></td><th>{a}</th><td>{b}</td></tr>" for a, b in rows if b)
        + "</table>",
    )


def computer_reseller(camera, chance):
    price = chance.choice(["Price:", "Price:", "Price:", "Sale:"])
    return page(
        f"{camera.manufacturer} {camera.code} {camera.model.partition(' ')[2][:30]} - Digital Cameras - Example Shop",
        f"<table><tr><td valign=top><b>Shop by Brand</b><br>{links(MAKERS, '<br>')}<br><b>Price</b><br>{links(['$50 - $100', '$100 - $250'], '<br>')}</td><td valign=top>{trail(chance)}"
        f"<table><tr><td class=t1>{camera.model}</td></tr></table><table><tr><td><img src=x></td><td><table>"
        f"<tr><td>Manufacturer:</td><td>{camera.manufacturer}</td></tr><tr><td>Mfg Part#:</td><td>{camera.code}</td></tr>"
        f"{f'<tr><td>List:</td><td>{camera.list_price}</td></tr>' * bool(camera.list_price)}<tr><td>{price}</td><td class=t2>{camera.price}</td></tr>"
        f"{maybe(chance, f'<tr><td colspan=2>Lease for as low as {money(chance)}/mo</td></tr>')}</table></td></tr></table>"
        f"<table>{specification_rows(chance, '<tr><td class=s>{}</td><td>{}</td></tr>')}</table></td><td valign=top><b>Hot Deals</b>"
        + cameras(chance, "<table><tr><td><a href=/c>{camera.model}</a></td></tr><tr><td>Price: <span class=t2>{price}</span></td></tr></table>", 1, 4)
        + "</td></tr></table>",
    )  # fmt: skip


def rebate_outlet(camera, chance):
    saving = maybe(chance, f"<dt>Instant Savings:</dt><dd>-{money(chance)}</dd>", 0.4)
    name = camera.model
    return page(
        f"Example Shop: {name}",
        f"<div class=deal>Deal of the day: <a href=/d>Memory card</a> only <span class=price>{money(chance)}</span></div>{trail(chance, camera.manufacturer)}"
        f"<div class=main><div class=info><h1>{name}</h1><h2>{chance.choice(NOUNS)} mode, face detection and more</h2><a href=/m><img alt='{camera.manufacturer}' src=x></a>"
        f"<p>Item#: {chance.randrange(10**6)} | Model#: {camera.code}</p>{prose(chance)}</div><div class=buy><dl>"
        f"{f'<dt>Price:</dt><dd class=was>{camera.list_price}</dd>{saving}' * bool(camera.list_price)}"
        f"<dt>{'Final Price' if camera.list_price else 'Price'}:</dt><dd class=final>{camera.price}</dd></dl>"
        f"<h3>Protect your purchase</h3><p><input type=radio> 1 Year: <span class=price>{money(chance)}</span></p></div></div>"
        f"<div>{specification_rows(chance, '<dl><dt>{}</dt><dd>{}</dd></dl>', ('Brand', maybe(chance, camera.manufacturer, 0.8)), ('Model', camera.code))}</div>",
    )


def data_feed(camera, chance):
    rows = [("Manufacturer", camera.manufacturer), ("Manufacturer Part Number", camera.code), ("Manufacturer Website Address", f"www.{camera.manufacturer.lower()}.example"), ("Product Name", camera.model), ("Marketing Information", prose(chance))]  # fmt: skip
    offer = f"<div class=p1>{camera.price}</div>" if chance.random() < 0.7 else f"<div class=p0>{money(chance, 1500, 1900)}</div><div class=p2><b>On sale</b> <span>{camera.price}</span></div>"  # fmt: skip
    return page(
        f"{camera.code} - {camera.model} - Lowest price at Example Shop",
        f"<div id=c><div id=ph><h1>{camera.model}</h1></div><div id=pb>{offer}<div>+ {money(chance)} S&amp;H</div></div>"
        f"<div id=pa><h3>Don't forget</h3>{cameras(chance, '<div><input type=checkbox>Bag for {camera.code} <div class=p1>{price}</div></div>')}</div>"
        f"<table><tr><th colspan=2>General Information</th></tr>{specification_rows(chance, '<tr><td>{}:</td><td>{}</td></tr>', *rows)}</table></div>",
    )


def split_heading(camera, chance):
    camera.model = camera.model.partition(" ")[2]
    return page(
        f"{camera.manufacturer} {camera.model} in Digital Cameras | Example Shop",
        f"{trail(chance)}<div class=g><h2>{links([camera.manufacturer])}</h2><h1>{camera.model}</h1><p>MFR # {camera.code}</p></div>"
        f"<div class=g>{f'<p>Reg. Price {camera.list_price}</p>' * bool(camera.list_price)}<p><span>Example Shop Price</span> <em>{camera.price}</em></p>"
        f"{maybe(chance, f'<p>No payments for 6 months on orders of {money(chance, 199, 499)} or more</p>')}</div>{prose(chance)}"
        f"<div class=g><h2>Compare with</h2><table><tr>{cameras(chance, '<td><a href=/c>{camera.model}</a><br><em>{price}</em></td>', 2, 4)}</tr></table></div>",
    )


def storefront(camera, chance):
    sale = f'<span class="money compare">{camera.list_price}</span><span class=tag>Sale</span>' * bool(
        camera.list_price
    )
    return page(
        f"{camera.model} – Example Shop",
        f"<header><div>Subtotal <span class=money>$0.00</span></div></header><main><section><div class=vendor>{camera.manufacturer}</div><h1>{camera.model}</h1>"
        f"<div class='price {'price--sale' * bool(sale)}'><span class=sr-only>{'Sale' if sale else 'Regular'} price</span><span class=money>{camera.price}</span>{sale}</div>"
        f"<p>4 interest-free payments of {money(chance, 20, 70)}</p>{prose(chance)}</section><section><h2>Complete the kit</h2><ul>"
        + cameras(chance, "<li><img src=x><h3><a href=/c>{camera.model}</a></h3><div class=price><span class=sr-only>Regular price</span><span class=money>{price}</span></div></li>")
        + "</ul></section></main>",
    )  # fmt: skip


def marketplace(camera, chance):
    state = chance.choices(["own", "sale", "others"], [5, 3, 2])[0]
    camera.price = camera.price if state != "others" else None
    block = {
        "own": f"<table class=product><tr><td class=label>Price:</td><td><b class=large>{camera.price}</b></td></tr></table>",
        "sale": f"<table class=product><tr><td class=label>List Price:</td><td class=list>{money(chance, 1500, 1900)}</td></tr><tr><td class=label>Price:</td>"
        f"<td><b class=large>{camera.price}</b> &amp; this item ships for <b>FREE</b>. <a href=/d>Details</a></td></tr><tr><td class=label>You Save:</td><td>{money(chance)}</td></tr></table>",
        "others": "<span class=green>Available from <a href=/s>these sellers</a>.</span>",
    }[state]
    return page(
        f"Example.com: {camera.model}: Electronics",
        f"<form><table class=side><tr><td><b>More Buying Choices</b>{some(chance, lambda: f'<div><b>{chance.choice(NOUNS)} Photo</b><br><span class=price>{money(chance, 80, 900)}</span> + Free Shipping</div>', 0, 3)}</td></tr></table>"
        f"{maybe(chance, '<div class=buying>A newer model of this item is available</div>', 0.2)}<div class=buying><h1><span id=name>{camera.model}</span></h1>"
        f"<span>{chance.choice(['by', 'by', 'Other products by'])} {links([camera.manufacturer])}</span></div><div class=buying id=priceBlock>{block}</div></form>"
        f"<h2>Technical Details</h2><ul>{specification_rows(chance, '<li><b>{}</b>: {}</li>', ('Brand Name', maybe(chance, camera.manufacturer)), ('Model', camera.code))}</ul>"
        f"<h2>What Do Customers Ultimately Buy After Viewing This Item?</h2>{cameras(chance, '<div>{camera.code}% buy <a href=/c>{camera.model}</a> <span class=price>{price}</span></div>')}",
    )


BOOK_STYLES = (used_book_market, reading_club, high_street, media_store, superstore, library_record)
CAMERA_STYLES = (computer_reseller, rebate_outlet, data_feed, split_heading, storefront, marketplace)
