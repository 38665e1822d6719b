"""Reading an acquisition ontology from YAML."""

import re
from collections.abc import Callable, Collection
from typing import Any

import regex

from pageseg.mining.acquisition.ontology import Default, DocumentKind, Meaning, Ontology, Pattern, Piece, Relation, Step
from pageseg.mining.acquisition.operators import operators
from pageseg.mining.acquisition.values import FORMATS
from pageseg.mining.acquisition.wordnet import SYNSET_NAME
from pageseg.mining.acquisition.yaml_entry import Entry
from pageseg.translation import gettext as _
from pageseg.translation import grouped

MAX_PIECES = 200
MAX_RELATIONS = 500
_LONGEST_PATTERN = 2_000
_MOST_REPEATS = 100_000
_CARDINALITY = re.compile(r"(\d{1,6})(?:\s*(?:\.\.\.?|-)\s*(\d{1,6}|[*nN]))?")
_CARDINALITY_WORDS = {"?": "0..1", "optional": "0..1", "one": "1", "*": "0..*", "many": "0..*", "+": "1..*"}
_TOP_KEYS = ("name", "description", "pieces", "relations", "documents", "asides", "options", "domain")
_NAME = re.compile(r"\w[\w -]{0,79}")
_IRI = re.compile(r"[a-z][a-z0-9+.-]*:[^\s<>\"{}|\\^`]+")
_PREFIXES = {
    "schema": "https://schema.org/",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "dc": "http://purl.org/dc/elements/1.1/",
    "dcterms": "http://purl.org/dc/terms/",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "gr": "http://purl.org/goodrelations/v1#",
}
_SCHEMES_WITHOUT_HOST = ("urn", "tag", "info", "doi", "did", "mailto")
_ONLY_FOR = {
    **dict.fromkeys(("minimum", "maximum", "integer"), ("number", "price")),
    "meaning": ("meaning",),
    "choices": ("string",),
}


def read_ontology(data: bytes | str, file: str = "") -> Ontology:
    """A mistake raises `InputError` with its line. `file` is how messages call the input."""
    root = Entry.parse(data, file or _("The ontology"))
    top = root.mapping(_TOP_KEYS, ["pieces"])
    described = top["pieces"].pairs()
    if not 0 < len(described) <= MAX_PIECES:
        raise top["pieces"].error(
            _("there are %(count)s pieces. Describe from 1 to %(limit)s.")
            % {"count": len(described), "limit": MAX_PIECES}
        )
    names = [_name(key) for key, _entry in described]
    pieces = {name: _piece(name, entry, names) for name, (_key, entry) in zip(names, described, strict=True)}
    relations = top["relations"].items() if "relations" in top else []
    if len(relations) > MAX_RELATIONS:
        raise top["relations"].error(
            _("there are over %(limit)s relations. Keep those that matter.") % {"limit": MAX_RELATIONS}
        )
    domain = top["domain"].mapping(("class", "keys")) if "domain" in top else {}
    keys = domain["keys"].items() if "keys" in domain else []
    return Ontology(
        name=_name(top["name"]) if "name" in top else "thing",
        pieces=pieces,
        relations=tuple(_relation(entry, pieces) for entry in relations),
        documents=_documents(top["documents"], pieces) if "documents" in top else {},
        asides=top["asides"].texts() if "asides" in top else (),
        options=top["options"].texts() if "options" in top else (),
        entity=_iri(domain["class"]) if "class" in domain else "",
        keys=tuple(tuple(item.choice(pieces, _("piece")) for item in key.items()) for key in keys),
    )


def _name(entry: Entry) -> str:
    if not _NAME.fullmatch(entry.text()):
        raise entry.error(
            _('"%(text)s" cannot be a name. Use up to 80 letters, digits and underscores.') % {"text": entry.text()}
        )
    return entry.text()


def _iri(entry: Entry) -> str:
    iri = entry.text()
    prefix, _colon, rest = iri.partition(":")
    if not _IRI.fullmatch(f"{prefix.lower()}:{rest}"):
        raise entry.error(
            _('"%(text)s" is not an IRI. Write a full address, or a name such as schema:Book.') % {"text": iri}
        )
    if rest.startswith("//") or prefix in _SCHEMES_WITHOUT_HOST:
        return iri
    if prefix not in _PREFIXES:
        raise entry.error(
            _('there is no prefix "%(prefix)s". Write a full address, or use one of: %(choices)s.')
            % {"prefix": prefix, "choices": ", ".join(_PREFIXES)}
        )
    return _PREFIXES[prefix] + rest


def _pattern(entry: Entry) -> Pattern:
    source = entry.text()
    # The compiler unrolls counted repeats, so nested ones take memory by their product.
    copies = 1
    for least in re.findall(r"\)\{(\d+)|\{(\d{4,})", source):
        copies *= max(1, int("".join(least)[:9]))
    if len(source) > _LONGEST_PATTERN or copies > _MOST_REPEATS:
        raise entry.error(
            _("the pattern is over %(limit)s characters, or repeats too often. Simplify it.")
            % {"limit": grouped(_LONGEST_PATTERN)}
        )
    try:
        return Pattern(regex.compile(source), entry.place)
    except (regex.error, RecursionError) as error:
        raise entry.error(
            _("the pattern is not a regular expression (%(error)s). Correct it.") % {"error": error}
        ) from error


def _meaning(entry: Entry) -> Meaning:
    given = entry.mapping(("synset", "synonyms", "hyponyms"), ["synset"]) if entry.is_mapping else {"synset": entry}
    synset = given.pop("synset")
    if not SYNSET_NAME.fullmatch(synset.text().lower()):
        raise synset.error(
            _('"%(text)s" is not the name of a synset. Write word.n.01: word, class and sense.')
            % {"text": synset.text()}
        )
    return Meaning(synset.text().lower(), place=synset.place, **{key: value.truth() for key, value in given.items()})


def _cardinality(entry: Entry) -> tuple[int, int | None]:
    match = _CARDINALITY.fullmatch(_CARDINALITY_WORDS.get(entry.text().lower(), entry.text()))
    if match:
        least, limit = int(match[1]), match[2] or match[1]
        most = int(limit) if limit.isdigit() else None
        if most is None or most >= max(1, least):
            return least, most
    raise entry.error(
        _('"%(text)s" is not a cardinality. Write 1, 0..1, 1..* or a range such as 2..5.') % {"text": entry.text()}
    )


def _operator_names(entry: Entry, kind: str) -> tuple[str, ...]:
    return tuple(item.choice(operators(kind), _("%(kind)s operator") % {"kind": kind}) for item in entry.items())


_PIECE_KEYS: dict[str, Callable[[Entry], Any]] = {
    "type": lambda entry: entry.choice(("string", "number", "price", "meaning"), _("type")),
    "description": Entry.text,
    "cardinality": _cardinality,
    "pattern": _pattern,
    "minimum": Entry.number,
    "maximum": Entry.number,
    "integer": Entry.truth,
    "meaning": _meaning,
    "format": lambda entry: entry.choice(FORMATS, _("format")),
    "cues": Entry.texts,
    "weak_cues": Entry.texts,
    "cue_meanings": lambda entry: tuple(map(_meaning, entry.items())),
    "against": Entry.texts,
    "against_after": Entry.texts,
    "names": Entry.texts,
    "against_names": Entry.texts,
    "stated_as": lambda entry: {key.text(): weight.number() for key, weight in entry.pairs()},
    "choices": lambda entry: {key.text(): () if words.is_empty else words.texts() for key, words in entry.pairs()},
    "negations": Entry.texts,
    "default": lambda entry: entry.mapping(("choice", "given"), ("choice", "given")),
    "known": Entry.texts,
    "distinctive": Entry.truth,
    "retrieve": lambda entry: _operator_names(entry, "retrieve"),
    "require": lambda entry: _operator_names(entry, "check"),
    "prefer": lambda entry: {
        key.choice(operators("check"), _("check operator")): weight.number() for key, weight in entry.pairs()
    },
    "property": _iri,
    "class": _iri,
}


def _piece(name: str, entry: Entry, pieces: Collection[str]) -> Piece:
    given = entry.mapping(_PIECE_KEYS, ["type"])
    values = {key: _PIECE_KEYS[key](value) for key, value in given.items()}
    for key, wanted in _ONLY_FOR.items():
        if key in given and values["type"] not in wanted:
            raise given[key].error(
                _('"%(key)s" is for a piece of type %(wanted)s. Remove it, or change the type.')
                % {"key": key, "wanted": wanted[0]}
            )
    if values["type"] == "meaning" and "meaning" not in values:
        raise given["type"].error(
            _('"%(name)s" lacks its "meaning". Add a WordNet synset, such as color.n.01.') % {"name": name}
        )
    if values.get("minimum", -float("inf")) > values.get("maximum", float("inf")):
        raise given["minimum"].error(_("the minimum is above the maximum. Swap them."))
    for key in ("default", "negations"):
        if key in given and not values.get("choices"):
            raise given[key].error(_('"%(key)s" is for a piece with "choices". Add them, or remove it.') % {"key": key})
    if default := values.get("default"):
        others = [other for other in pieces if other != name]
        choice = default["choice"].choice(values["choices"], _("choice"))
        values["default"] = Default(choice, default["given"].choice(others, _("other piece")))
    values.pop("description", None)
    least, most = values.pop("cardinality", (0, 1))
    implied = {
        "is_integer": values.pop("integer", False),
        "in_range": "minimum" in values or "maximum" in values,
        "has_meaning": "meaning" in values,
    }
    values["require"] = (*values.get("require", ()), *(check for check, applies in implied.items() if applies))
    return Piece(name, least=least, most=most, entity=values.pop("class", ""), **values)


def _relation(entry: Entry, pieces: Collection[str]) -> Relation:
    given = entry.mapping(("from", "relation", "to", "weight"), ("from", "relation", "to"))
    piece, other = given["from"].choice(pieces, _("piece")), given["to"].choice(pieces, _("piece"))
    if piece == other:
        raise given["to"].error(_('the relation joins "%(piece)s" to itself. Name another piece.') % {"piece": piece})
    operator = given["relation"].choice(operators("relate"), _("relation"))
    return Relation(piece, operator, other, given["weight"].number() if "weight" in given else None)


def _documents(entry: Entry, pieces: Collection[str]) -> dict[str, DocumentKind]:
    described = {_name(key): value for key, value in entry.pairs()}
    kinds = {}
    for name, value in described.items():
        given = value.mapping(("pieces", "steps", "scripts"))
        listed = given["pieces"].items() if "pieces" in given else []
        takes_all = [item.text() for item in listed] == ["all"]
        kinds[name] = DocumentKind(
            name,
            tuple(pieces) if takes_all else tuple(item.choice(pieces, _("piece")) for item in listed),
            tuple(_step(item, described) for item in given["steps"].items()) if "steps" in given else (),
            "scripts" in given and given["scripts"].truth(),
        )
    if not any(kind.pieces for kind in kinds.values()):
        raise entry.error(_("no document holds a piece. Add `pieces: all` to the one that has the data."))
    return kinds


def _step(entry: Entry, documents: Collection[str]) -> Step:
    given = entry.mapping(("do", "to", "text", "address", "listed", "next", "fields"), ("do", "to"))
    listed, is_next = (key in given and given[key].truth() for key in ("listed", "next"))
    if listed and is_next:
        raise given["next"].error(_("a step follows either the list's items or its next page. Make two steps."))
    fields = given["fields"].pairs() if "fields" in given else []
    return Step(
        operator=given["do"].choice(operators("execute"), _("execute operator")),
        target=given["to"].choice(documents, _("document")),
        text=_pattern(given["text"]) if "text" in given else None,
        address=_pattern(given["address"]) if "address" in given else None,
        listed=listed,
        next=is_next,
        fields={key.text(): "" if value.is_empty else value.text() for key, value in fields},
    )
