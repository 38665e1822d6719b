"""What a page says about itself: its titles, its address, meta tags, JSON-LD, microdata and RDFa."""

from dataclasses import dataclass

from selectolax.lexbor import LexborHTMLParser

from pageseg.dom.resources import own_address
from pageseg.mining.acquisition.microdata import marked_things
from pageseg.mining.acquisition.own_things import Subject, own_things, path_of, things_in
from pageseg.mining.acquisition.statements import Source, Statement, statements_of, text_of
from pageseg.mining.json_ld import json_ld

_TITLE_KEYS = ("og:title", "twitter:title", "title")
_SUMMARY_KEYS = ("description", "og:description", "keywords")
_MOST_HEADINGS = 3
_MOST_OWN = 30


@dataclass(frozen=True)
class Metadata:
    titles: tuple[str, ...]
    summary: str
    """The description and the keywords."""
    address: str
    site_name: str
    subject: Subject
    statements: tuple[Statement, ...]
    notes: tuple[str, ...]
    """On the scripts that could not be read."""


def read_metadata(dom: LexborHTMLParser, url: str = "") -> Metadata:
    tags: dict[str, str] = {}
    statements = []
    for meta in dom.css("meta[content]"):
        attributes = meta.attributes
        key = attributes.get("property") or attributes.get("name") or ""
        content = text_of(attributes.get("content"))
        tags.setdefault(key.lower(), content)
        # A plain `author` or `publisher` tag is about the site.
        if content and ":" in key and key.lower() not in _TITLE_KEYS:
            statements.append(Statement(_tag_key(key), content, Source.TAG))
    title = dom.css_first("title")
    titles = [" ".join(title.text().split()) if title else "", *(tags.get(key, "") for key in _TITLE_KEYS)]
    titles = list(dict.fromkeys(text[:500] for text in titles if text))
    # A canonical link may be relative, or lead to the home page.
    links = [link.attrs.get("href") for link in dom.css("link[rel=canonical], base")[:2]]
    addresses = [address for address in (own_address(dom), tags.get("og:url"), url, *links) if address]
    headings = [heading.text(separator=" ").strip()[:2000] for heading in dom.css("h1")[:_MOST_HEADINGS]]
    subject = Subject(titles, headings, addresses)
    notes: list[str] = []
    for source, values in ((Source.JSON_LD, list(json_ld(dom, notes.append))), (Source.MICRODATA, marked_things(dom))):
        things = list(things_in(values))
        by_id = {thing["@id"]: thing for thing in things if isinstance(thing.get("@id"), str) and len(thing) > 2}
        for thing in own_things(things, subject)[:_MOST_OWN]:
            statements += statements_of(thing, source, by_id)
    return Metadata(
        titles=tuple(titles),
        summary=" ".join(tags.get(key, "") for key in _SUMMARY_KEYS),
        address=next(filter(path_of, addresses), addresses[0] if addresses else ""),
        site_name=tags.get("og:site_name", ""),
        subject=subject,
        statements=tuple(statements),
        notes=tuple(notes[:5]),
    )


def _tag_key(key: str) -> tuple[str, ...]:
    """`og:price:amount` and `product:price` are `price`."""
    parts = [part for part in key.replace(".", ":").split(":")[1:] if part not in ("amount", "product", "")]
    return tuple(parts) or (key,)
