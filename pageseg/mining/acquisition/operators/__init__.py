"""The operators that an ontology may name, and the way to add one.

    @operator("check")
    def is_upper_case(fragment, piece, context):
        return fragment.text.isupper()

| Kind | Arguments | Gives |
|---|---|---|
| retrieve | piece, context | fragments |
| check | fragment, piece, context | a truth, or a degree from 0 to 1 |
| relate | fragment, other fragment, context | the same |
| execute | document, step, query | requests |

A package offers operators by naming their module in the entry-point group `pageseg.operators`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from typing import Any, Literal, TypeVar

from pageseg.errors import InputError

ENTRY_POINT_GROUP = "pageseg.operators"
Kind = Literal["retrieve", "check", "relate", "execute"]
F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Operator:
    run: Callable[..., Any]
    is_visual: bool = False
    """It reads the layout. Where it is required, the page is rendered first."""


_REGISTRY: dict[str, dict[str, Operator]] = {"retrieve": {}, "check": {}, "relate": {}, "execute": {}}


def operator(kind: Kind, name: str = "", *, visual: bool = False) -> Callable[[F], F]:
    """Registers a function, under its own name unless another is given."""
    if kind not in _REGISTRY:
        raise InputError(f'There is no kind of operator "{kind}". Choose one of: {", ".join(_REGISTRY)}.')

    def register(function: F) -> F:
        known = _REGISTRY[kind]
        # One's own operator replaces a built-in one of its name, whichever is loaded first.
        if not function.__module__.startswith(__name__) or (name or function.__name__) not in known:
            known[name or function.__name__] = Operator(function, visual)
        return function

    return register


def operators(kind: str) -> Mapping[str, Operator]:
    _load()
    return _REGISTRY[kind]


@cache
def _load() -> None:
    for kind in _REGISTRY:
        import_module(f"{__name__}.{kind}")
    for entry_point in entry_points(group=ENTRY_POINT_GROUP):
        entry_point.load()
