"""Reading Turtle and JSON-LD, with nothing fetched."""

import json
from collections.abc import Iterator
from typing import Any

from rdflib import RDF, Graph, Namespace
from rdflib.plugins.parsers.notation3 import BadSyntax
from rdflib.term import Node

from pageseg.errors import InputError
from pageseg.formats.json_text import parse_json
from pageseg.translation import gettext as _

SCHEMA = Namespace("https://schema.org/")
MAX_BYTES = 50 * 2**20

_OLD_SCHEMA = "http://schema.org/"
_BASE = "http://file.invalid/"


def read_triples(data: bytes, name: str) -> Iterator[tuple[Node, Node, Node]]:
    for subject, predicate, value in _parse(data, name) if data.strip() else ():
        yield subject, _current(predicate), _current(value) if predicate == RDF.type else value


def _current(term: Node) -> Node:
    """schema.org's terms are written with http and with https."""
    return SCHEMA[str(term).removeprefix(_OLD_SCHEMA)] if str(term).startswith(_OLD_SCHEMA) else term


def _parse(data: bytes, name: str) -> Graph:
    if len(data) > MAX_BYTES:
        raise InputError(
            _("%(name)s is over %(megabytes)s MB. Give the part that this ontology is about.")
            % {"name": name, "megabytes": MAX_BYTES // 2**20}
        )
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(_("%(name)s is not UTF-8 text. Save it as UTF-8.") % {"name": name}) from error
    is_json = "".join(text[:200].split()).startswith(("{", "[{", "[]"))
    try:
        if is_json:
            return Graph().parse(data=json.dumps(_offline(parse_json(text, name), name)), format="json-ld", base=_BASE)
        return Graph().parse(data=text, format="turtle", publicID=_BASE)
    except InputError:
        raise
    except Exception as error:  # rdflib's parsers raise errors of many kinds, assertions among them.
        line = _(", line %(line)s") % {"line": error.lines + 1} if isinstance(error, BadSyntax) else ""
        language = "JSON-LD" if is_json else "Turtle"
        raise InputError(
            _("%(name)s%(line)s is not valid %(language)s. Correct it there.")
            % {"name": name, "line": line, "language": language}
        ) from error


def _offline(node: Any, name: str, is_context: bool = False) -> Any:
    """The document with schema.org's context written out. rdflib would fetch any other, around the guard."""
    if isinstance(node, list):
        return [_offline(item, name, is_context) for item in node]
    if isinstance(node, dict) and "@import" not in node:
        return {key: _offline(value, name, key == "@context") for key, value in node.items()}
    if is_context and node in ("https://schema.org", "http://schema.org", str(SCHEMA), _OLD_SCHEMA):
        return {"@vocab": str(SCHEMA)}
    if isinstance(node, dict) or (is_context and isinstance(node, str)):
        raise InputError(
            _("%(name)s refers to a context elsewhere, which MoB does not fetch. Put the context in the file.")
            % {"name": name}
        )
    return node
