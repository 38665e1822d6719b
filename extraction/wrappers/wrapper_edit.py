"""Editing a stored wrapper: its fields' names and types, which of them are kept, and what a row is."""

import copy
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from extraction.wrappers.kept_edits import EDITS, renamed_data, unpicked
from extraction.wrappers.models import ExtractedPage, StoredWrapper
from pageseg.errors import InputError
from pageseg.mining.wrappers import edit_fields
from pageseg.mining.wrappers.data_keys import data_keys, kept_fields, walk_keys
from pageseg.mining.wrappers.examples import example_fields
from pageseg.mining.wrappers.field_edit import name_fields, without_drops
from pageseg.mining.wrappers.field_values import PageData
from pageseg.mining.wrappers.pattern import PAGE, Kind, Part
from pageseg.mining.wrappers.wrapper_json import read_wrapper


class Edit:
    """Changes to one wrapper, which are stored together or not at all. They go by the names that it has then."""

    def __init__(self, stored: StoredWrapper) -> None:
        self.stored, self.wrapper = stored, copy.deepcopy(stored.edited)
        self._learned = read_wrapper(stored.learned)

    def present_names(self, keys: Iterable[str]) -> list[str]:
        """A page asks by the names that were learned, which no other tab can have changed."""
        names = {first.name: now.name for first, now in self._pairs()}
        try:
            return [names[key] for key in keys]
        except KeyError:
            raise InputError(_("The wrapper has no such field any more. Reload the page.")) from None

    def change(
        self,
        *,
        rename: Mapping[str, str] | None = None,
        drop: Iterable[str] = (),
        restore: Iterable[str] = (),
        keep: Iterable[str] | None = None,
        types: Mapping[str, str] | None = None,
        rows: str | None = None,
    ) -> None:
        """As `edit_fields`."""
        if self.stored.only_picked and keep is None and rows in (PAGE, *self._set_names()):
            self.wrapper = replace(self.wrapper, rows=str(rows))
            self._drop_unpicked()
        was_dropped = [part.dropped for part in self.wrapper.parts()]
        self.wrapper = edit_fields(
            self.wrapper, rename=rename, drop=drop, restore=restore, keep=keep, types=types, rows=rows
        )
        self.stored.only_picked |= keep is not None
        if self.stored.only_picked:
            # A set's name stands for its fields.
            for part, dropped in zip(self.wrapper.parts(), was_dropped, strict=True):
                part.chosen |= part.kind is Kind.FIELD and not part.dropped and (dropped or keep is not None)
        if not kept_fields(data_keys(self.wrapper)):
            raise InputError(_("This would leave no field. Keep at least one."))

    def pick(self, names: Mapping[str, str]) -> None:
        """Names and keeps fields. While none is dropped, it also drops those that nobody picked."""
        parts = self.wrapper.named_parts()
        for field, name in names.items():
            holder = parts.get(name.strip())
            if holder and holder[0].chosen and not holder[0].dropped and holder[0].name not in (field, *names):
                raise InputError(
                    _('You have a field named "%(name)s" already. Type another name, or drop that field.')
                    % {"name": name.strip()}
                )
        self.stored.only_picked |= not any(part.dropped for part in self.wrapper.parts())
        self.wrapper = name_fields(self.wrapper, names)
        if self.stored.only_picked:
            self._drop_unpicked()

    def keep_all(self) -> None:
        self.wrapper, self.stored.only_picked = without_drops(self.wrapper), False
        self.stored.shelved = {key: edit | {"dropped": False} for key, edit in self.stored.shelved.items()}

    def store(self) -> None:
        stored, pairs = self.stored, self._pairs()
        stored.renamed = {first.name: now.name for first, now in pairs if first.name != now.name}
        stored.dropped = sorted({first.name for first, now in pairs if now.dropped})
        stored.types = {
            first.name: now.type.value for first, now in pairs if first.name in stored.types or first.type != now.type
        }
        stored.picked = sorted({first.name for first, now in pairs if now.chosen and not now.dropped})
        rows = self.wrapper.rows
        stored.row_unit = PAGE if rows == PAGE else next(first.name for first, now in pairs if now.name == rows)
        stored.edited = self.wrapper
        stored.save(update_fields=EDITS)

    def _pairs(self) -> list[tuple[Part, Part]]:
        """Each named part as it was learned, and as it is."""
        return [pair for pair in zip(self._learned.parts(), self.wrapper.parts(), strict=True) if pair[0].name]

    def _set_names(self) -> list[str]:
        return [key.name for _path, key in walk_keys(data_keys(self.wrapper)) if key.is_set]

    def _drop_unpicked(self) -> None:
        parts = self.wrapper.named_parts()
        picked = [name for name, same in parts.items() if same[0].chosen and not same[0].dropped]
        dropped = set(unpicked(self.wrapper, picked, self.wrapper.rows))
        for name, same in parts.items():
            for part in same:
                part.dropped = name in dropped


@contextmanager
def edit_of(wrapper: StoredWrapper) -> Iterator[Edit]:
    with transaction.atomic():
        if (stored := StoredWrapper.objects.select_for_update().filter(pk=wrapper.pk).first()) is None:
            raise InputError(_("The wrapper has just been deleted."))
        edit = Edit(stored)
        yield edit
        edit.store()


def names_by_examples(
    stored: StoredWrapper, examples: Mapping[str, str], rows: Iterable[ExtractedPage]
) -> dict[str, str]:
    """The name that each example asks for its field, by the field's learned name. It takes no lock while it seeks."""
    firsts = stored.learned_names
    pages = [PageData(renamed_data(row.data, stored.renamed), *row.reading) for row in rows]
    found = example_fields(stored.edited, examples.items(), pages)
    return {firsts.get(field, field): name for field, name in found.items()}
