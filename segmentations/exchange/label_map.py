"""Turning a data set's labels into a collection's."""

import contextlib
import re
from collections.abc import Iterable, Mapping

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from pageseg.errors import InputError
from pageseg.formats.records import LabelRecord
from repository.labels import ensure_label, label_slug, slug_for_name
from repository.models import Collection, Label

_TEXTS = [f"{field}_{language}" for field in ("name", "description") for language in ("en", "es", "fr")]
_DEFINITION = ("colour", *_TEXTS)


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
    return LabelRecord(label.slug, {field: getattr(label, field) for field in _DEFINITION})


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
