"""A small bookshop on a loopback site: a search form, two pages of results, and a page for each book."""

from urllib.parse import parse_qs, urlsplit

from tests.support.shops import shop
from tests.support.shops.catalogue import page


def serve_bookshop(site, method="get", books=6):
    """Gives the true values of the books. The results are there only for the query `río`."""
    pages = shop("book-byline_in_heading", books)
    for number, (html, _) in enumerate(pages):
        site.add(f"/book/{number}", html)

    def listing(numbers, more=""):
        rows = (
            f'<li><h3><a href="/book/{number}#top">{pages[number][1]["title"]}</a></h3>'
            f'<p>by <a href="/author/{number}">{pages[number][1]["author"]}</a>, in stock at our warehouse</p></li>'
            for number in numbers
        )
        return page("Results", f"<ol>{''.join(rows)}</ol>{more}")

    def results(handler):
        sent = handler.posted.decode() if method == "post" else urlsplit(handler.path).query
        is_found = parse_qs(sent) == {"q": ["río"], "in": ["books"], "token": ["7"]}
        html = listing(range(books // 2), '<a href="/more">Next »</a>') if is_found else page("Results", "Nothing.")
        handler.wfile.write(html.encode())

    site.add("/results", results)
    site.add("/more", listing(range(books // 2, books), '<a href="/more">Next »</a>'))
    forms = (
        '<form action="/login" method="post"><input name="user"><input type="password" name="secret"></form>'
        f'<form action="/results" method="{method}"><input name="q"><input type="hidden" name="token" value="7">'
        '<select name="in"><option>all<option selected>books</select><button>Search</button></form>'
    )
    site.add("/", page("Example Shop", forms))
    return [truth for _, truth in pages]
