"""The schema of a wrapper's data: as a tree of FiVaTech's types, and as JSON Schema."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pageseg.mining.wrappers.pattern import UNPLACED, Kind, Part, Wrapper


@dataclass(frozen=True)
class SchemaNode:
    type: Literal["basic", "tuple", "optional", "set", "disjunction"]
    name: str = ""
    example: str = ""
    dropped: bool = False
    children: tuple[SchemaNode, ...] = ()

    def outline(self, depth: int = 0) -> Iterator[str]:
        """A line for each node, indented."""
        words = [self.name, f"({self.type})" if self.children else "", "(dropped)" if self.dropped else ""]
        example = f": {self.example}" if self.example else ""
        yield "  " * depth + " ".join(filter(None, words)) + example
        for child in self.children:
            yield from child.outline(depth + 1)


def schema_tree(wrapper: Wrapper) -> SchemaNode:
    return SchemaNode("tuple", children=_nodes(wrapper.root.children, set()))


def _nodes(parts: Sequence[Part], shown: set[str]) -> tuple[SchemaNode, ...]:
    nodes: list[SchemaNode] = []
    for part in parts:
        inner = _nodes(part.children, shown)
        if part.kind is Kind.FIELD and part.name not in shown:
            shown.add(part.name)
            nodes.append(SchemaNode("basic", part.name, part.example, part.dropped))
        elif not inner or part.kind is Kind.ELEMENT or (part.kind is Kind.CHOICE and len(inner) == 1):
            nodes += inner
        elif part.kind is Kind.SET:
            nodes.append(SchemaNode("set", part.name, dropped=part.dropped, children=inner))
        elif part.kind is Kind.CHOICE:
            options = [node.children[0] if len(node.children) == 1 else _tuple(node) for node in inner]
            nodes.append(SchemaNode("disjunction", children=tuple(options)))
        elif all(node.type == "optional" for node in inner):
            nodes += inner
        else:
            nodes.append(SchemaNode("optional", children=inner))
    return tuple(nodes)


def _tuple(option: SchemaNode) -> SchemaNode:
    return SchemaNode("tuple", children=option.children)


def json_schema(wrapper: Wrapper) -> dict[str, Any]:
    """Describes the `data` of a page. No key is required, since any page may lack what every sample had."""
    schema = _object(wrapper.root)
    schema["properties"][UNPLACED] = {
        "description": "Texts of the page for which the wrapper has no field.",
        "type": "array",
        "items": {"type": "string"},
    }
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}


def _object(record: Part) -> dict[str, Any]:
    return {"type": "object", "properties": dict(_properties(record, False)), "additionalProperties": False}


def _properties(parent: Part, in_list: bool) -> Iterator[tuple[str, dict[str, Any]]]:
    for part in parent.children:
        if part.dropped:
            continue
        if part.kind is Kind.FIELD:
            value = {"type": "string", "examples": [part.example]}
            yield part.name, {"type": "array", "items": value} if in_list else value
        elif part.holds_records():
            yield part.name, {"type": "array", "items": _object(part)}
        else:
            yield from _properties(part, in_list or part.kind is Kind.SET)
