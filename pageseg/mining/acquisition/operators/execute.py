"""Execute operators: each gives the requests that lead on from a document."""

from collections.abc import Iterable, Iterator
from urllib.parse import urlencode

from selectolax.lexbor import LexborNode

from pageseg.dom.resources import base_address
from pageseg.errors import InputError
from pageseg.mining.acquisition.document import Document
from pageseg.mining.acquisition.listed_links import ListedLinks
from pageseg.mining.acquisition.ontology import Step
from pageseg.mining.acquisition.operators import operator
from pageseg.mining.links import link_address
from pageseg.mining.next_page import next_page
from pageseg.mining.site_walk import Request
from pageseg.translation import gettext as _

_TYPED = ("text", "search")
_BUTTONS = ("submit", "button", "image", "reset", "file")


@operator("execute")
def follow_link(document: Document, step: Step, query: str, listed: ListedLinks | None = None) -> Iterator[Request]:
    """`listed` has seen the list's earlier pages."""
    links: Iterable[tuple[str, str | None]]
    if step.next:
        links = [("next", next_page(document.dom, document.url))]
    else:
        links = (listed or ListedLinks()).of(document) if step.listed else _all_links(document)
    for text, url in links:
        if url and (not step.text or step.text.occurs_in(text)) and (not step.address or step.address.occurs_in(url)):
            yield Request(url)


def _all_links(document: Document) -> Iterator[tuple[str, str | None]]:
    base = base_address(document.dom, document.url)
    for link in document.dom.css("a[href]"):
        attributes = link.attributes
        text = " ".join(link.text().split()) or attributes.get("aria-label") or attributes.get("title") or ""
        is_next = "next" in (attributes.get("rel") or "").lower().split()
        yield ("next" if is_next else text), link_address(base, attributes["href"] or "")


@operator("execute")
def submit_form(document: Document, step: Step, query: str) -> Iterator[Request]:
    """Fills the form that has the step's fields, or else the search box, and sends it with its own defaults."""
    base = base_address(document.dom, document.url)
    for form in sorted(document.dom.css("form"), key=lambda form: "search" not in (form.html or "").lower()):
        url = link_address(base, (form.attributes.get("action") or "").partition("#")[0].strip() or base)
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
