"""The mark of work that began from a segmenter's blocks: the names of those segmenters."""

import json
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from pageseg.errors import InputError
from pageseg.translation import gettext as _

LONGEST_NAME = 100
_MOST_NAMES = 1000

# A format with no place for them puts version and granularity after the name, as in `mob.1a2b3c4d.g5`.
_VERSION_AND_GRANULARITY = re.compile(r"(?<=.)(?:[. @](?:[0-9a-f]{8}\b|v?\d)|[-_]v\d|[. _-]g\d+$).*", re.DOTALL)


def joined(*marks: Iterable[str]) -> tuple[str, ...]:
    """Sorted, with each name once in any letter case."""
    names = {name.casefold(): name for name in sorted((name for mark in marks for name in mark), reverse=True)}
    return tuple(sorted(names.values()))


def read_mark(given: object) -> tuple[str, ...]:
    """From a file: nothing, a list of names, or a single one. Tables and XML write the list as JSON."""
    if isinstance(given, str) and given.lstrip().startswith("["):
        with suppress(ValueError, RecursionError):
            given = json.loads(given)
    names: list[Any] = [] if given is None else given if isinstance(given, list) else [given]
    if len(names) > _MOST_NAMES or not all(isinstance(name, str) and len(name) <= LONGEST_NAME for name in names):
        message = _('"assisted_by" is malformed. Give a list of names of up to %(most)s characters, such as ["vips"].')
        raise InputError(message % {"most": LONGEST_NAME})
    return joined(filter(None, (name.strip() for name in names)))


def is_among(algorithm: str, assisted_by: Iterable[str]) -> bool:
    """Whether it is one of those segmenters, at any version or granularity and in any letter case."""
    return _bare(algorithm) in map(_bare, assisted_by)


def _bare(name: str) -> str:
    return _VERSION_AND_GRANULARITY.sub("", unicodedata.normalize("NFKC", name).casefold().strip()).strip()
