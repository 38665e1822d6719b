"""The domain ontology: an RDF graph that holds the known instances and receives the new ones."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import islice
from typing import Any
from urllib.parse import quote

from rdflib import RDF, RDFS, XSD, Graph, Literal, Namespace, URIRef
from rdflib.term import Node
from w3lib.url import safe_url_string

from pageseg.mining.acquisition.ontology import Ontology, Piece
from pageseg.mining.acquisition.rdf_text import SCHEMA, read_triples
from pageseg.mining.acquisition.values import Normalised, read_value, words_of
from pageseg.mining.values import MACHINE, AmbiguousValueError
from pageseg.translation import gettext as _

_DATE_TYPES = {4: XSD.gYear, 7: XSD.gYearMonth, 10: XSD.date}
_MOST_NAMESAKES = 50

Identity = Mapping[str, frozenset[str]]


class Domain:
    def __init__(self, ontology: Ontology, known: bytes = b"", name: str = "") -> None:
        """`known` is Turtle or JSON-LD, and `name` is how messages call it."""
        self._ontology = ontology
        self._own = Namespace(f"urn:mob:{quote(ontology.name)}:")
        self._class = URIRef(ontology.entity) if ontology.entity else self._own["Thing"]
        self._keys = ontology.keys or (tuple(ontology.pieces),)
        self.graph = Graph(bind_namespaces="core")
        self.graph.bind("schema", SCHEMA)
        self.graph.bind("own", self._own)
        self.graph += read_triples(known, name or _("The domain ontology"))
        self._entities = {
            (piece.entity, self._comparable(piece, text)): node
            for piece in ontology.pieces.values()
            if piece.entity
            for node in sorted(self.graph.subjects(RDF.type, URIRef(piece.entity)), key=str)
            if (text := self._text(node))
        }
        self._by_value: defaultdict[tuple[str, str], list[Node]] = defaultdict(list)
        self._identities: dict[Node, Identity] = {}
        self._listed: dict[tuple[str, Node], str] = {}
        """For a list page and an instance, the address of the item that gave it."""
        for instance in sorted(self.graph.subjects(RDF.type, self._class), key=str):
            self._index(instance)

    @property
    def size(self) -> int:
        """The number of instances of the ontology's class."""
        return len(self._identities)

    def known_values(self) -> dict[str, set[str]]:
        """For each piece, the values that the check `in_domain` knows."""
        known = {}
        for name, piece in self._ontology.pieces.items():
            nodes: list[Node] = list(self.graph.objects(None, self._property(piece)))
            nodes += self.graph.subjects(RDF.type, URIRef(piece.entity)) if piece.entity else ()
            known[name] = {self._normalised(piece, text) for node in nodes if (text := self._text(node))}
        return known

    def add(self, values: Mapping[str, Sequence[Normalised]], source: str = "", listed_on: str = "") -> bool:
        """Completes the known instance that the values describe, or makes one. True if it is new.

        A known value is never overwritten. A page that lacks a piece which must be there adds nothing.
        `listed_on` names an item's list page. Its items with different sources are different, whatever their keys.
        """
        pieces = self._ontology.pieces
        if not values or any(piece.least and name not in values for name, piece in pieces.items()):
            return False
        identity = {
            name: frozenset(self._comparable(pieces[name], str(v)) for v in found) for name, found in values.items()
        }
        is_address = source.startswith(("http://", "https://"))
        link = URIRef(quote(safe_url_string(source), safe="%/:?#[]@!$&'()*+,;=")) if is_address else None

        def is_free(instance: Node) -> bool:
            return self._listed.get((listed_on, instance), source) == source

        free = list(islice(filter(is_free, self._matches(identity)), _MOST_NAMESAKES if listed_on else 1))
        linked = (each for each in free if link and (each, RDFS.seeAlso, link) in self.graph)
        known = next(linked, free[0] if free else None)
        key = next((key for key in self._keys if identity.keys() >= set(key)), tuple(identity))
        named = [[name, sorted(identity[name])] for name in key]
        instance = known or self._mint("item", named)
        instance = instance if is_free(instance) else self._mint("item", [named, source])
        if listed_on:
            self._listed[listed_on, instance] = source
        is_new = instance not in self._identities
        self.graph.add((instance, RDF.type, self._class))
        for name, found in values.items():
            piece, present = pieces[name], self._identities.get(instance, {}).get(name, frozenset())
            fresh = [value for value in found if self._comparable(piece, str(value)) not in present]
            for value in fresh[: None if piece.most is None else max(0, piece.most - len(present))]:
                self.graph.add((instance, self._property(piece), self._term(piece, value)))
        if link:
            self.graph.add((instance, RDFS.seeAlso, link))
        self._index(instance)
        return is_new

    def serialize(self, format_name: str) -> bytes:
        """`format_name` is `turtle` or `json-ld`."""
        context = {"schema": str(SCHEMA), "own": str(self._own), "rdfs": str(RDFS), "xsd": str(XSD)}
        options: dict[str, Any] = {"context": context} if format_name == "json-ld" else {}
        return self.graph.serialize(format=format_name, encoding="utf-8", **options)

    def _matches(self, identity: Identity) -> Iterator[Node]:
        """Agreement on a key makes two one, unless a surer key tells them apart: two editions share a title."""
        for rank, key in enumerate(self._keys):
            named = [name for name in key if name in identity] if not self._ontology.keys else list(key)
            for value in sorted(identity.get(named[0], ())) if named else ():
                for instance in self._by_value.get((named[0], value), ()):
                    other = self._identities[instance]
                    agrees = all(identity.get(name, set()) & other.get(name, set()) for name in named)
                    surer = [
                        name for earlier in self._keys[:rank] for name in earlier if name in identity and name in other
                    ]
                    if agrees and all(identity[name] & other[name] for name in surer):
                        yield instance

    def _index(self, instance: Node) -> None:
        before = self._identities.get(instance, {})
        identity = {}
        for name, piece in self._ontology.pieces.items():
            texts = filter(None, map(self._text, self.graph.objects(instance, self._property(piece))))
            if values := frozenset(self._comparable(piece, text) for text in texts):
                identity[name] = values
                for value in values - before.get(name, frozenset()):
                    self._by_value[name, value].append(instance)
        self._identities[instance] = identity

    def _property(self, piece: Piece) -> URIRef:
        return URIRef(piece.property) if piece.property else self._own[quote(piece.name)]

    def _text(self, node: Node) -> str:
        if isinstance(node, Literal):
            return str(node)
        return str(self.graph.value(node, SCHEMA.name) or self.graph.value(node, RDFS.label) or "")

    def _normalised(self, piece: Piece, text: str) -> str:
        try:
            value = read_value(piece, text, MACHINE)
        except AmbiguousValueError:
            return text
        return text if value is None else str(value)

    def _comparable(self, piece: Piece, text: str) -> str:
        text = self._normalised(piece, text)
        return text.removesuffix(".0") if piece.is_numeric() else " ".join(words_of(text)) or text

    def _mint(self, kind: str, identity: object) -> URIRef:
        return self._own[f"{kind}-{hashlib.sha256(json.dumps(identity).encode()).hexdigest()[:16]}"]

    def _term(self, piece: Piece, value: Normalised) -> Node:
        if not isinstance(value, str):
            return Literal(value if isinstance(value, int) else Decimal(str(value)))
        if not piece.entity:
            return Literal(
                value, datatype=_DATE_TYPES.get(len(value)) if piece.format == "date" else None, normalize=False
            )
        key = (piece.entity, self._comparable(piece, value))
        if key not in self._entities:
            entity = self._entities[key] = self._mint("entity", key)
            self.graph.add((entity, RDF.type, URIRef(piece.entity)))
            self.graph.add((entity, SCHEMA.name, Literal(value)))
        return self._entities[key]
