"""The greatest sizes that MoB accepts."""

import os
from dataclasses import dataclass, field

from pageseg.errors import InputError

USUAL_NODES = 200_000


def max_nodes() -> int:
    """The most elements of a page, and the most nodes of a layout."""
    value = os.environ.get("MOB_MAX_NODES", "").strip() or str(USUAL_NODES)
    if not value.isdecimal() or int(value) < 1:
        raise InputError(f"MOB_MAX_NODES is {value!r}. Give a whole number of at least 1, in digits only.")
    return int(value)


@dataclass(frozen=True, slots=True)
class Limits:
    blocks: int = 5_000
    width: int = 10_000
    height: int = 100_000
    nodes: int = field(default_factory=max_nodes)
    upload_bytes: int = 100 * 1024 * 1024


DEFAULT_LIMITS = Limits()
