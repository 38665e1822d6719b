"""Execute operators: each gives the requests that lead on from a document."""

from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import urldefrag, urlencode, urljoin

from selectolax.lexbor import LexborNode

from pageseg.errors import InputError
from pageseg.mining.acquisition.document import Document
from pageseg.mining.acquisition.ontology import Step
from pageseg.mining.acquisition.operators import operator
from pageseg.mining.acquisition.regions import find_regions, record_lists
from pageseg.mining.acquisition.text import Element, Run
from pageseg.translation import gettext as _

_TYPED = ("text", "search")
_BUTTONS = ("submit", "button", "image", "reset", "file")


@dataclass(frozen=True)
class Request:
    url: str
    body: str | None = None
    """The encoded fields of a form that is posted."""


def _resolve(document: Document, address: str) -> str | None:
    base = document.dom.css_first("base[href]")
    try:
        url = urljoin(urljoin(document.url, base.attributes["href"] if base else ""), address.strip())
    except ValueError:
        return None
    return urldefrag(url).url if url.lower().startswith(("http://", "https://")) else None


@operator("execute")
def follow_link(document: Document, step: Step, query: str) -> Iterator[Request]:
    for text, address in _listed_links(document) if step.listed else _all_links(document):
        url = _resolve(document, address)
        if url and (not step.text or step.text.occurs_in(text)) and (not step.address or step.address.occurs_in(url)):
            yield Request(url)


def _all_links(document: Document) -> Iterator[tuple[str, str]]:
    for link in document.dom.css("a[href]"):
        attributes = link.attributes
        text = " ".join(link.text().split()) or attributes.get("aria-label") or attributes.get("title") or ""
        yield ("next" if attributes.get("rel") == "next" else text), attributes["href"] or ""


def _listed_links(document: Document) -> list[tuple[str, str]]:
    """The main link of each record in the page's weightiest list. A lone result is the link in a heading or an item."""
    text = document.text
    is_furniture = [region == "a menu or a footer" for region in find_regions(text, ())]

    def links_of(record: Element) -> list[tuple[Run, str]]:
        lines = text.lines[record.first_line : record.end_line]
        return [(run, line.text[run.start : run.end]) for line in lines for run in line.runs if run.element.address]

    def weight(records: list[Element]) -> int:
        lines = (line for record in records for line in text.lines[record.first_line : record.end_line])
        return sum(len(line.text) for line in lines if not is_furniture[line.number])

    lone = [
        [item] for item in text.elements if item.tag in ("li", "article", "tr", "h2", "h3") and item.line_count < 15
    ]
    lists = [records for records in record_lists(text) if weight(records)]
    best = max(
        lists or [records for records in lone if links_of(records[0]) and weight(records)], key=weight, default=[]
    )
    mains = [max(links_of(record), key=lambda link: bool(link[0].element.heading)) for record in best]
    return [(words, run.element.address or "") for run, words in mains]


@operator("execute")
def submit_form(document: Document, step: Step, query: str) -> Iterator[Request]:
    """Fills the form that has the step's fields, or else the search box, and sends it with its own defaults."""
    for form in sorted(document.dom.css("form"), key=lambda form: "search" not in (form.html or "").lower()):
        url = _resolve(document, form.attributes.get("action") or "")
        controls = [control for control in form.css("input, select, textarea") if control.attributes.get("name")]
        typed = [_name(control) for control in controls if _type(control) in _TYPED]
        filled = {name: value.replace("{query}", query) for name, value in step.fields.items()}
        # Without named fields, only a form that looks like a search is sent: never a login or a subscription.
        is_search = bool(typed) and not any(_type(control) in ("password", "email") for control in controls)
        is_search = is_search and (not _is_posted(form) or "search" in (form.html or "").lower())
        fits = filled.keys() <= set(map(_name, controls)) if filled else is_search
        if url and fits and (not step.address or step.address.occurs_in(url)):
            filled = filled or {typed[0]: query}
            defaults = [(_name(control), value) for control in controls if (value := _default(control)) is not None]
            encoded = urlencode(
                [*(pair for pair in defaults if pair[0] not in filled), *filled.items()], errors="replace"
            )
            yield Request(url, encoded) if _is_posted(form) else Request(f"{url.partition('?')[0]}?{encoded}")
            return
    wanted = (
        _("form with the fields %(fields)s") % {"fields": ", ".join(step.fields)} if step.fields else _("search form")
    )
    raise InputError(
        _("The page has no %(wanted)s. Start at a page that has one, or at a list of results.") % {"wanted": wanted}
    )


def _is_posted(form: LexborNode) -> bool:
    return (form.attributes.get("method") or "").lower() == "post"


def _name(control: LexborNode) -> str:
    return control.attributes.get("name") or ""


def _type(control: LexborNode) -> str:
    return (control.attributes.get("type") or "text").lower() if control.tag == "input" else control.tag or ""


def _default(control: LexborNode) -> str | None:
    """What a browser would send for an untouched control."""
    attributes, kind = control.attributes, _type(control)
    if "disabled" in attributes or kind in _BUTTONS:
        return None
    if kind in ("checkbox", "radio"):
        return (attributes.get("value") or "on") if "checked" in attributes else None
    if kind == "select":
        option = control.css_first("option[selected]") or control.css_first("option")
        return None if option is None else option.attributes.get("value", option.text().strip()) or ""
    return control.text() if kind == "textarea" else attributes.get("value") or ""
