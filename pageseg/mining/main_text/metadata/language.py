"""The locale of a page's main text."""

from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser

from pageseg.mining.languages import locale_of, locale_of_tag
from pageseg.mining.main_text.metadata.statements import Statements, clean
from pageseg.mining.outline import Outline

_SAMPLE = 1200


def find_locale(tree: LexborHTMLParser, statements: Statements, outline: Outline, headline: int | None) -> str:
    """Such as `de` or `en-gb`, and empty where it is not known."""
    declared = next(filter(None, map(locale_of_tag, _declared(tree, statements))), "")
    return locale_of(declared, lambda: _sample(outline, headline or 0))


def _declared(tree: LexborHTMLParser, statements: Statements) -> Iterator[str]:
    if tree.root is not None:
        yield clean(tree.root.attrs.get("lang"))
        yield clean(tree.root.attrs.get("xml:lang"))
    yield from statements.tag("content-language", "og:locale", "dc.language", "dcterms.language", "language")
    for thing in statements.works + statements.pages:
        yield from statements.values(thing, "inLanguage")


def _sample(outline: Outline, start: int) -> str:
    """The first paragraphs from the headline on, or on a page of few, its first lines."""
    chunks, texts, length = outline.chunks[start : start + 300], [], 0
    for chunk in chunks:
        if len(chunk.text) > 60 and not chunk.linked and outline.regions[chunk.region].tag != "pre":
            texts.append(chunk.text[: _SAMPLE // 3])
            if (length := length + len(texts[-1])) > _SAMPLE:
                break
    if length < _SAMPLE // 4:
        texts = [chunk.text[:_SAMPLE] for chunk in chunks[:100] if outline.regions[chunk.region].tag != "pre"]
    return " ".join(texts)[:_SAMPLE]
