"""Ways to lay out a book."""

import json

from tests.support.shops.catalogue import links, make_book, maybe, money, page, person, prose, some


def others(chance, form, least=0):
    def other():
        book = make_book(chance)
        return form.format(book=book, author=book.authors[0], price=money(chance), date=book.dated("%B %Y"))

    return some(chance, other, least, 6)


def reviews(chance):
    def review():
        written = make_book(chance).dated("%B %d, %Y")
        return f"<div><b>A fine read</b>, {written}<div>By {links([person(chance)])}</div>{prose(chance)}</div>"

    return maybe(chance, f"<div><h2>Customer Reviews</h2>{some(chance, review, 1, 3)}</div>", 0.7)


def label_cells(book, chance):
    book.publisher = maybe(chance, book.publisher, 0.8) or None
    rows = [
        ("Title", book.title),
        ("Series", maybe(chance, f"The {person(chance)} Files", 0.3)),
        ("Author", links(book.authors)),
        ("Illustrator", maybe(chance, person(chance), 0.3)),
        ("Publisher", book.publisher),
        ("Publication Date", book.dated("%Y")),
        ("Binding", book.binding),
        ("ISBN-13", book.isbn),
    ]
    table = "".join(f"<tr><td>{label}</td><td>{value}</td></tr>" for label, value in rows if value)
    return page("Example Shop", f"<h2>Book details</h2><table>{table}</table>{prose(chance)}")


def definition_list(book, chance):
    book.isbn = f"{book.isbn[:3]}-{book.isbn[3]}-{book.isbn[4:8]}-{book.isbn[8:12]}-{book.isbn[12]}"
    return page(
        f"{book.title} | Example Shop",
        f"<main><h1>{book.title}</h1>{maybe(chance, '<p>Signed copy</p>', 0.3)}<dl>"
        f"<dt>Author{'s' * (len(book.authors) > 1)}</dt>{''.join(f'<dd>{name}</dd>' for name in book.authors)}"
        f"{maybe(chance, f'<dt>Translator</dt><dd>{person(chance)}</dd>')}"
        f"<dt>Published</dt><dd>{book.dated('%d %B %Y')}</dd><dt>Publisher</dt><dd>{book.publisher}</dd>"
        f"<dt>EAN</dt><dd>{book.isbn}</dd></dl></main><aside>"
        + others(chance, '<div><a href="/b">{book.title}</a><dl><dt>Author</dt><dd>{author}</dd></dl></div>')
        + "</aside>",
    )


def roles_in_brackets(book, chance):
    book.isbn = f"{book.isbn[:3]}-{book.isbn[3:]}"
    authors = ", ".join(f"{links([name])} (Author)" for name in book.authors)
    edition = maybe(chance, "; 1st edition")
    return page(
        f"Example.com: {book.title} ({book.isbn.replace('-', '')}): {', '.join(book.authors)}: Books",
        f"<div class=buying><h1><span id=t>{book.title} <span>[{book.binding}]</span></span></h1>"
        f"{authors}{maybe(chance, f', {links([person(chance)])} (Illustrator)', 0.3)}</div>"
        "<div>Ships from and sold by <b>Example Shop</b>.</div><h2>Customers Who Bought This Item Also Bought</h2><ul>"
        + others(chance, '<li><a href="/b"><img src=x>{book.title}</a> by {author}<div>{price}</div></li>', 3)
        + f"</ul><h2>From the Publisher</h2>{prose(chance)}<h2>About the Author</h2>{prose(chance)}"
        f"<h2>Product Details</h2><ul>{maybe(chance, '<li><b>Reading level:</b> Young Adult</li>')}"
        f"<li><b>{book.binding}:</b> {chance.randint(90, 900)} pages</li>"
        f"<li><b>Publisher:</b> {book.publisher}{edition} ({book.dated('%B %d, %Y')})</li>"
        f"<li><b>ISBN-10:</b> {book.isbn[4:]}</li><li><b>ISBN-13:</b> {book.isbn}</li></ul>{reviews(chance)}",
    )


def byline_in_heading(book, chance):
    return page(
        f"{book.title}, {book.authors[0]}, ({book.isbn}) {book.binding} - Example Shop",
        f"<div><h1>{book.title} <em>by {links(book.authors)}</em></h1><ul><li>Pub. Date: {book.dated('%B %Y')}</li>"
        f"<li>{chance.randint(90, 900)}pp</li>{maybe(chance, f'<li>Sales Rank: {chance.randint(1, 2500)}</li>')}</ul></div>"
        f"<div><h3>Product Details</h3><ul><li>Publisher: {book.publisher}</li><li>Format: {book.binding}</li>"
        f"<li>ISBN-13: <a>{book.isbn}</a></li></ul></div><div><h3>Other Editions</h3>"
        + others(chance, '<p><a href="/b">{book.binding}</a> Pub. Date: {date} ISBN-13: {book.isbn}</p>')
        + f"</div>{reviews(chance)}",
    )


def inline_run(book, chance):
    return page(
        f"Example Shop - {book.title}",
        f"<table><tr><td width=150><b>Top sellers</b><br>{others(chance, '<a href=/b>{book.title}</a><br>by {author}<br>', 3)}"
        f"</td><td><font size=4><b>{book.title}</b></font><br><font size=2><b>Author:</b> {'; '.join(book.authors)} "
        f"{maybe(chance, f'<b>Edition:</b> {chance.randint(2, 9)} ')}<b>Publisher:</b> {book.publisher} "
        f"<b>Release Date:</b> {book.dated('%m/%d/%Y')}<br><b>ISBN:</b> {book.isbn}</font>{prose(chance)}</td></tr></table>",
    )


def one_text_node(book, chance):
    return page(
        f"{book.title} by {book.authors[0]}",
        f"<h1><a href=/>Example Shop</a></h1><h2>{book.title}</h2><p>Author: {' and '.join(book.authors)} "
        f"Publisher: {book.publisher} Publication Date: {book.dated('%b %Y')} ISBN: {book.isbn} Pages: 300</p>",
    )


def sentence(book, chance):
    return page(
        f"{book.authors[0]}: {book.title} - Example Shop",
        f"<div class=crumbs><a href=/>Home</a> &gt; <a href=/f>Fiction</a> &gt; {book.title}</div>"
        f"<h1>{book.title}</h1><h2>{links(book.authors, ' &amp; ')}</h2><p>{book.binding}, {chance.randint(90, 900)} pages</p>"
        f"<p>Published by {links([book.publisher])}, {book.dated('%Y')}</p><p>ISBN 10: {book.isbn[3:]} / "
        f"ISBN 13: {book.isbn}</p><p>Bookseller since {make_book(chance).dated('%B %d, %Y')}</p>{prose(chance)}",
    )


def class_names_only(book, chance):
    return page(
        f"{book.title} - Example Shop",
        f"<div class=item><div class=itemTitle>{book.title}</div>{maybe(chance, '<div class=flag>Staff Pick</div>')}"
        f"<div class=itemAuthor>{links(book.authors)}</div><div class=facts><span class=publisher>{book.publisher}</span>"
        f" | <span class=pubDate>{book.dated('%Y-%m-%d')}</span> | <span class=isbn>{book.isbn}</span></div></div><div>"
        + others(chance, "<div class=tile><img src=x><a class=itemTitle href=/b>{book.title}</a>"
                 "<div class=itemAuthor>{author}</div><div>{price}</div></div>", 2)
        + "</div>",
    )  # fmt: skip


def label_and_value_boxes(book, chance):
    rows = [
        ("Format", book.binding),
        ("Age range", maybe(chance, f"{chance.randint(5, 12)} and up")),
        ("Publisher", chance.choice([book.publisher, links([book.publisher])])),
        ("Imprint", maybe(chance, "Little Vellum", 0.4)),
        ("Date published", book.dated("%d/%m/%Y")),
        ("ISBN13", book.isbn),
    ]
    boxes = "".join(f"<div class=k>{label}</div><div class=v>{value}</div>" for label, value in rows if value)
    return page(
        f"{book.title} ({book.binding}) : {book.authors[0]} : {book.isbn}",
        f"<h1><span>{book.title}</span> ({book.binding})</h1><p>By (author) {links(book.authors)}"
        f"{maybe(chance, f', Illustrated by {links([person(chance)])}', 0.3)}</p>{prose(chance)}<div>{boxes}</div>",
    )


def column_heads(book, chance):
    return page(
        book.title,
        f"<h3>{book.title}</h3><div>By: {links(book.authors)}</div><table><tr><th>ISBN</th><th>Format</th>"
        f"<th>Publisher</th><th>Released</th></tr><tr><td>{book.isbn}</td><td>{maybe(chance, book.binding, 0.7)}</td>"
        f"<td>{book.publisher}</td><td>{book.dated('%b %d, %Y')}</td></tr></table>{reviews(chance)}",
    )


def stacked_cells(book, chance):
    book.authors = ["{1}, {0}".format(*book.authors[0].rsplit(" ", 1))]
    return page(
        f"Buy {book.title} at Example Shop",
        f"<table><tr><td colspan=2><span class=big>{book.title}</span></td></tr><tr><td>Author:<br>Publisher:<br>Date:<br>"
        f"ISBN:</td><td>{book.authors[0]}<br>{book.publisher}<br>{book.dated('%m/%Y')}<br>{book.isbn}</td></tr></table>",
    )


def slashes(book, chance):
    return page(
        f"{book.title}: {book.authors[0]}: {book.isbn} - Example Shop",
        f"<h1>{book.title}</h1><b>By: {links(book.authors)}</b><div>{links([book.publisher])} / {book.dated('%Y')} / "
        f"{book.binding}</div><div>Expected to ship on {make_book(chance).dated('%m/%d/%Y')}</div>{prose(chance)}"
        f"<table><tr><td><b>Format:</b> {book.binding}<br><b>Vendor:</b> {book.publisher}<br>"
        f"<b>Publication Date:</b> {book.date}</td><td>{maybe(chance, '<b>Dimensions:</b> 8 x 5<br>')}"
        f"<b>ISBN:</b> {book.isbn[3:]}<br><b>ISBN-13:</b> {book.isbn}</td></tr></table>",
    )


def json_ld(book, chance):
    described = {
        "@type": "Book",
        "name": book.title,
        "author": [{"@type": "Person", "name": name} for name in book.authors],
        "isbn": book.isbn,
        "publisher": {"@type": "Organization", "name": book.publisher},
        "datePublished": book.day.isoformat(),
    }
    return page(
        "Example Shop",
        f"<div><p class=a>{book.title}</p><p class=b>{links(book.authors)}</p><p class=c>{book.publisher}</p>"
        f"<p class=d>{book.dated('%d %b %Y')}</p><p class=e>{book.isbn}</p></div>",
        f'<script type="application/ld+json">{json.dumps(described)}</script>',
    )


STYLES = (
    label_cells, definition_list, roles_in_brackets, byline_in_heading, inline_run, one_text_node, sentence,
    class_names_only, label_and_value_boxes, column_heads, stacked_cells, slashes, json_ld,
)  # fmt: skip
