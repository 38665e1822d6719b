"""Turning a data set's labels into a collection's, and back."""

import contextlib
import json
import re
from collections.abc import Iterable, Mapping

from django.core.exceptions import ValidationError
from django.db.models import Q, TextField
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from pageseg.errors import InputError
from pageseg.formats.records import LabelRecord
from repository.labels import ensure_label, label_slug, slug_for_name
from repository.models import Collection, Label, LabelNumber
from segmentations.models import Segmentation

_TEXTS = [f"{field}_{language}" for field in ("name", "description") for language in ("en", "es", "fr")]
_DEFINITION = ("colour", *_TEXTS)
# SQLite refuses a condition of a thousand parts.
_LABELS_AT_ONCE = 200


def parse_label_map(entries: Iterable[str]) -> dict[str, str]:
    """From entries such as `Menu=nav`, or several joined by commas. `Logo=` drops that label."""
    mapping = {}
    for entry in entries:
        for pair in re.split("[,;]", entry) if entry.count("=") > 1 else [entry]:
            old, equals, new = pair.rpartition("=")
            if not pair.strip():
                continue
            if not equals or not old.strip() or "=" in old:
                raise InputError(_("“%(entry)s” is not a mapping. Write it as OLD=NEW.") % {"entry": pair[:100]})
            mapping[old.strip().casefold()] = new.strip() and label_slug(new)
    return mapping


def label_record(label: Label) -> LabelRecord:
    return LabelRecord(label.slug, {field: getattr(label, field) for field in _DEFINITION}, label.number)


def label_records(collection: Collection, also: Iterable[str | None] = ()) -> list[LabelRecord]:
    """Those that it offers, those that its blocks have kept, and `also` these, such as a release's."""
    labels = Label.objects.in_bulk(field_name="slug")
    wanted = {*collection.labels.values_list("slug", flat=True), *filter(None, also)}
    wanted |= kept_labels(collection, labels.keys() - wanted)
    # A release keeps its blocks when an undo deletes their label.
    deleted = [LabelRecord(slug, number=LabelNumber.given_to(slug)) for slug in sorted(wanted - labels.keys())]
    return [label_record(label) for slug, label in labels.items() if slug in wanted] + deleted


def named_label_records(slugs: Iterable[str | None]) -> list[LabelRecord]:
    """Only these, for the export of blocks that are at hand."""
    return [label_record(label) for label in Label.objects.filter(slug__in=set(slugs) - {None})]


def kept_labels(collection: Collection, slugs: Iterable[str]) -> set[str]:
    """Those of them that a block in the collection has."""
    work = Segmentation.objects.filter(capture__page__collection=collection).alias(text=Cast("blocks", TextField()))
    sought, kept = list(slugs), set()
    for start in range(0, len(sought), _LABELS_AT_ONCE):
        found = work.filter(_names_any(sought[start : start + _LABELS_AT_ONCE])).values_list("blocks", flat=True)
        kept |= {block.get("label") for blocks in found.order_by().iterator(chunk_size=100) for block in blocks}
    return kept.intersection(sought)


def _names_any(slugs: Iterable[str]) -> Q:
    """SQLite keeps JSON with its escapes, and PostgreSQL without."""
    spellings = {json.dumps({"label": slug}, ensure_ascii=escaped)[1:-1] for slug in slugs for escaped in (True, False)}
    return Q(*(Q(text__contains=spelling) for spelling in spellings), _connector=Q.OR)


class LabelTranslator:
    def __init__(self, mapping: Mapping[str, str]) -> None:
        self._mapping = mapping
        self._slugs: dict[str, str] = {}
        self._promised: dict[str, str] = {}
        self.definitions: dict[str, LabelRecord] = {}
        self.unused = set(mapping)
        """The mapped names that the data has not had so far."""

    def slug(self, name: str) -> str | None:
        key = name.strip().casefold()
        self.unused.discard(key)
        if key in self._mapping:
            return self._mapping[key] or None
        if name not in self._slugs:
            self._slugs[name] = slug = slug_for_name(name, self._promised)
            if not Label.objects.filter(slug=slug).exists():
                self._promised[slug] = name
        return self._slugs[name]

    def ensure(self, collection: Collection, name: str, slug: str) -> bool:
        """Whether the collection lacked it. A label that the site has keeps its own colour and names."""
        is_unknown = not Label.objects.filter(slug=slug).exists()
        label, is_added = ensure_label(collection, slug if name.strip().casefold() in self._mapping else name, slug)
        if is_unknown and name in self.definitions:
            given = self.definitions[name].definition
            for field in _DEFINITION:
                if isinstance(given.get(field), str) and given[field].isprintable():
                    setattr(label, field, given[field])
            # A faulty definition leaves the label with the defaults that it was made with.
            with contextlib.suppress(ValidationError):
                label.clean_fields()
                label.save()
        return is_added
