"""Naming the people of an annotation tool's export."""

import re
from dataclasses import replace
from typing import Any

from pageseg.formats import fields
from pageseg.formats.records import Annotator, SegmentationRecord, UniqueNames


class AnnotatorNames:
    """For one file."""

    def __init__(self) -> None:
        self._names = UniqueNames()
        self._people: dict[str, str] = {}

    def work_of(self, given: Any, annotation: str = "") -> SegmentationRecord:
        """With no blocks yet. `given` is an id, a mail address, or an object with both."""
        person = given if isinstance(given, dict) else {"email" if "@" in str(given) else "id": given}
        user, email = _whole(fields.text(person, "id")), fields.text(person, "email")
        key, name = user or email, email.partition("@")[0]
        if key not in self._people:
            # Contributors' names are public, and their mail addresses are not.
            self._people[key] = self._names.take(name or f"annotator-{user}".rstrip("-"))
        work = fields.segmentation({}, [], self._people[key])
        return replace(work, annotator=Annotator(user, name, _whole(annotation)))


def listing_name(number: int) -> str:
    """For whoever drew on a COCO file's first, second… listing of an image."""
    return f"coco-{number}"


def annotator_named(name: str) -> Annotator:
    """What a contributor's name alone tells of them."""
    if re.fullmatch(r"coco-\d+|annotator", name):
        return Annotator()
    numbered = re.fullmatch(r"annotator-(.+)", name)
    return Annotator(id=_whole(numbered[1])) if numbered else Annotator(name=name)


def _whole(number: str) -> str:
    """A table that has gaps in a column of ids saves the others as 1.0."""
    return number.removesuffix(".0")
