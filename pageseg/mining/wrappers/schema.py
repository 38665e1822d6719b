"""The schema of a wrapper's data: as a tree of FiVaTech's types, and as JSON Schema."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from pageseg.mining.wrappers.data_keys import Key, data_keys
from pageseg.mining.wrappers.pattern import ITEM_URL, UNPLACED, FieldType, Kind, Part, Wrapper


@dataclass(frozen=True)
class SchemaNode:
    type: Literal["basic", "tuple", "optional", "set", "disjunction"]
    name: str = ""
    example: str = ""
    dropped: bool = False
    children: tuple[SchemaNode, ...] = ()
    field_type: FieldType = FieldType.TEXT
    is_rows: bool = False
    """Each record of this set is a row of the table."""

    def outline(self, depth: int = 0) -> Iterator[str]:
        """A line for each node, indented."""
        kind = self.type if self.children else "" if self.field_type is FieldType.TEXT else self.field_type
        words = [self.name, f"({kind})" if kind else "", "(dropped)" if self.dropped else ""]
        example = f": {self.example}" if self.example else ""
        yield "  " * depth + " ".join(filter(None, words)) + example
        for child in self.children:
            yield from child.outline(depth + 1)


def schema_tree(wrapper: Wrapper) -> SchemaNode:
    """Parts that share a name show once, where the first of them stands."""
    return SchemaNode("tuple", children=_nodes(wrapper.root.children, wrapper, wrapper.named_parts()))


def _nodes(parts: Sequence[Part], wrapper: Wrapper, unshown: dict[str, list[Part]]) -> tuple[SchemaNode, ...]:
    nodes: list[SchemaNode] = []
    for part in parts:
        if part.name:
            nodes += [_named(same, wrapper, unshown)] if (same := unshown.pop(part.name, None)) else []
            continue
        inner = _nodes(part.children, wrapper, unshown)
        if not inner or part.kind is Kind.ELEMENT or (part.kind is Kind.CHOICE and len(inner) == 1):
            nodes += inner
        elif part.kind is Kind.SET:
            nodes.append(SchemaNode("set", children=inner))
        elif part.kind is Kind.CHOICE:
            options = [node.children[0] if len(node.children) == 1 else replace(node, type="tuple") for node in inner]
            nodes.append(SchemaNode("disjunction", children=tuple(options)))
        elif all(node.type == "optional" for node in inner):
            nodes += inner
        else:
            nodes.append(SchemaNode("optional", children=inner))
    return tuple(nodes)


def _named(same: list[Part], wrapper: Wrapper, unshown: dict[str, list[Part]]) -> SchemaNode:
    part = same[0]
    if part.kind is Kind.FIELD:
        return SchemaNode("basic", part.name, part.example, part.dropped, field_type=part.type)
    members = [child for each in same for child in each.children]
    if wrapper.item and part.name == wrapper.item_set:
        members += wrapper.item.root.children
    inner = _nodes(members, wrapper, unshown)
    return SchemaNode("set", part.name, dropped=part.dropped, children=inner, is_rows=part.name == wrapper.rows)


def json_schema(wrapper: Wrapper) -> dict[str, Any]:
    """Describes the `data` of a page. No key is required, since any page may lack what every sample had.

    `x-type` is a field's type, and `x-rows` says what a row of the table is.
    """
    schema = _object(data_keys(wrapper), is_page=True)
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", "x-rows": wrapper.rows, **schema}


def _object(keys: Mapping[str, Key], *, is_page: bool) -> dict[str, Any]:
    properties = {name: _property(key) for name, key in keys.items() if not key.dropped}
    if is_page:
        properties[UNPLACED] = {
            "description": "Texts of the page for which the wrapper has no field.",
            "type": "array",
            "items": {"type": "string"},
        }
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _property(key: Key) -> dict[str, Any]:
    if key.is_set:
        return {"type": "array", "items": _object(key.members, is_page=ITEM_URL in key.members)}
    value = {"type": "string", "x-type": key.type.value} | ({"examples": [key.example]} if key.example else {})
    return {"type": "array", "items": value} if key.many else value
