"""Labels as the numbers that detectors know: COCO's category ids from 1, and classes, which are one less."""

from collections.abc import Iterable

from pageseg.errors import InputError
from pageseg.formats.records import LabelRecord, UniqueNames
from pageseg.translation import gettext as _

UNLABELLED = 13
UNLABELLED_NAME = "unlabelled"
# Trained models depend on these. A later default label takes a number as any other label does.
_DEFAULTS = "header nav article section aside footer ad form media comments other item"
DEFAULT_NUMBERS = {label: number for number, label in enumerate(_DEFAULTS.split(), 1)}


class Categories:
    """The default labels and None, for no label, always have their numbers. Any without one takes the next."""

    def __init__(self, labels: Iterable[LabelRecord] = ()) -> None:
        labels = list(labels)
        self._labels: dict[int, str | None] = {number: label for label, number in DEFAULT_NUMBERS.items()}
        self._labels[UNLABELLED] = None
        self._numbers = {label: number for number, label in self._labels.items()}
        for label in labels:
            if label.number is not None:
                self._add(label.name, label.number)
        self._listed: set[int] = set()
        for label in labels:
            self.id_of(label.name)

    def id_of(self, label: str | None) -> int:
        label = label or None
        if label not in self._numbers:
            self._add(label, max(self._labels) + 1)
        self._listed.add(self._numbers[label])
        return self._numbers[label]

    def class_of(self, label: str | None) -> int:
        return self.id_of(label) - 1

    def has_id(self, category_id: int) -> bool:
        return category_id in self._labels

    def label_of_id(self, category_id: int) -> str | None:
        if category_id not in self._labels:
            message = _("No label has the category id %(id)s. Use the ids of MoB's export of this collection.")
            raise InputError(message % {"id": category_id})
        return self._labels[category_id]

    def listed(self) -> list[tuple[int, str | None]]:
        """The id and the label of those that were given or asked for."""
        return [(number, self._labels[number]) for number in sorted(self._listed)]

    def names(self) -> list[str]:
        """A different one for every id from 0 to the last. Another collection's label is only `unused-ID`."""
        names = UniqueNames()
        known = {number: names.take(label or UNLABELLED_NAME) for number, label in sorted(self._labels.items())}
        return [known.get(number) or names.take(f"unused-{number}") for number in range(max(known) + 1)]

    def _add(self, label: str | None, number: int) -> None:
        if number < 1 or self._labels.get(number, label) != label or self._numbers.get(label, number) != number:
            message = _(
                "The label “%(name)s” cannot have the number %(number)s. Leave it out, or give each of your own "
                "labels a different one from 14."
            )
            raise InputError(message % {"name": label, "number": number})
        self._labels[number], self._numbers[label] = label, number
