"""The words in which the log is shown. Each app adds its own in its `audit_names.py`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from django.db.models import Q

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Name:
    text: str
    url: str = ""


Namer = Callable[[set[str]], Mapping[str, Name]]
"""Names many stored values at once. A value that it leaves out is shown as it is stored."""


def as_stored(values: set[str]) -> dict[str, Name]:
    return {}


def unnamed(values: set[str]) -> dict[str, Name]:
    """For an id that means nothing to people."""
    return dict.fromkeys(values, Name(""))


def one_of(choices: Iterable[tuple[object, StrOrPromise]]) -> Namer:
    labels = {str(value): label for value, label in choices}
    return lambda values: {value: Name(str(labels[value])) for value in values & labels.keys()}


@dataclass(frozen=True)
class Detail:
    label: StrOrPromise
    namer: Namer = as_stored


@dataclass(frozen=True)
class Change:
    title: StrOrPromise
    target: Namer = as_stored
    details: Mapping[str, Detail] = field(default_factory=dict)
    """Those that mean something else here than in `DETAILS`."""


CHANGES: dict[str, Change] = {}
"""By action."""

DETAILS: dict[str, Detail] = {}

SEARCHES: list[Callable[[str], Q]] = []
"""Each gives the entries about the things that the typed text names."""
