from pageseg.mining.acquisition import Acquirer, Document

PAGE = """<title>Tide | Example Shop</title><h1>Tide</h1><p>by <a href=/a>Marsh, Ada</a>
<ul><li>ISBN-13: 978-0-306-40615-7<li>Published: June 3, 2010<li>First published: 1999</ul>"""


def test_a_value_is_as_the_page_writes_it_with_its_evidence_and_runners_up(book):
    (result,) = Acquirer(book).acquire([Document(PAGE)])
    assert result.data == {
        "title": "Tide",
        "author": ["Marsh, Ada"],
        "isbn_13": "978-0-306-40615-7",
        "publication_date": "June 3, 2010",
    }
    (date,), (rival, *_) = result.evidence["publication_date"].values()
    assert (date["normalised"], date["xpath"]) == ("2010-06-03", "/HTML/BODY[1]/UL[1]/LI[2]/text()[1]")
    assert date["reasons"][0] == {"kind": "cue", "weight": 5, "detail": "Published"}
    assert rival["value"] == "1999"
    assert rival["plausibility"] < date["plausibility"] <= 1
    assert result.evidence["publisher"]["values"] == []


def test_a_page_about_something_else_gives_no_implausible_value(book):
    html = "<p>Our office opened in 1999, and is closed on Sundays. Call 555 0100.</p><a href=/>Home</a>"
    assert next(Acquirer(book).acquire([Document(html)])).data == {}


def test_the_other_pages_of_a_site_show_where_a_value_stands(book):
    def page(title, publisher):
        return Document(f"<title>{title}</title><h1>{title}</h1><p class=x>{publisher}</p>")

    acquirer = Acquirer(book, known={"publisher": ["Vellum", "Heron", "Larkspur"]})
    pages = [page("Tide", "Vellum"), page("Ember", "Heron"), page("Atlas", "Larkspur"), page("River", "Northgate")]
    assert "publisher" not in next(acquirer.acquire(pages[-1:])).data
    assert list(acquirer.acquire(pages))[-1].data["publisher"] == "Northgate"


def test_json_ld_gives_only_text_that_can_be_stored(book):
    html = r'<script type="application/ld+json">{"@type": "Book", "name": "Ti\u0000de \ud800"}</script><p>Buy it'
    title = next(Acquirer(book).acquire([Document(html)])).data["title"]
    assert title.startswith("Ti")
    assert b"\0" not in title.encode()
