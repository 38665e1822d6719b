"""Telling apart names that give one slug, such as “C++” and “C#”."""

import itertools
import re
import unicodedata
from collections.abc import Iterator

from django.utils.text import slugify


def plain(name: str) -> str:
    """Names that differ only in case, spaces and hyphens are one name."""
    return re.sub(r"[\s-]+", "-", unicodedata.normalize("NFKC", name).strip().casefold())


def numbered(slug: str, most: int) -> Iterator[str]:
    """`c`, `c-2`, `c-3` and so on, none longer than `most`."""
    yield slug[:most]
    for number in itertools.count(2):
        yield f"{slug[: most - len(str(number)) - 1]}-{number}"


def is_called(name: str, its_name: str, its_slug: str) -> bool:
    """Whether `name` means the thing with this name and slug. A slug counts unless it is only the name cut down."""
    if plain(name) == plain(its_name):
        return True
    is_cut_down = its_slug in (slugify(its_name), slugify(its_name, allow_unicode=True))
    return plain(name) == its_slug and not is_cut_down
