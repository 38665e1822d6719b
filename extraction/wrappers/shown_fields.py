"""A wrapper's fields as the list that its page shows."""

from collections import Counter
from dataclasses import dataclass

from django.utils.translation import pgettext_lazy

from extraction.wrappers.field_identity import unnumbered
from extraction.wrappers.models import StoredWrapper
from pageseg.mining.wrappers.data_keys import Key, data_keys, record_sets, walk_keys
from pageseg.mining.wrappers.pattern import PAGE, FieldType

TYPE_NAMES = {
    FieldType.TEXT.value: pgettext_lazy("type of a field", "Text"),
    FieldType.NUMBER.value: pgettext_lazy("type of a field", "Number"),
    FieldType.PRICE.value: pgettext_lazy("type of a field", "Price"),
    FieldType.DATE.value: pgettext_lazy("type of a field", "Date"),
    FieldType.ADDRESS.value: pgettext_lazy("type of a field", "Address"),
}
# Django reads 1,000 values of a form, and each line sends a type and perhaps a tick.
_MOST_SENT_TYPES = 450


@dataclass(frozen=True)
class FieldLine:
    key: str
    """The name under which it was learned."""
    field: Key
    within: str
    """The set that holds it, if any."""
    suggestion: str
    needs_scripts: bool
    """Without them, its type is changed in its name box."""


@dataclass(frozen=True)
class ShownFields:
    lines: list[FieldLine]
    total: int
    kept: int
    sets: list[FieldLine]
    """Those whose records may be made the rows."""
    likelier_rows: tuple[str, str] | None
    """Where the picked fields point to other rows than there are: their key and name."""


def shown_fields(stored: StoredWrapper) -> ShownFields:
    wrapper, firsts = stored.edited, stored.learned_names
    names = wrapper.named_parts()
    found = [(path, key) for path, key in walk_keys(data_keys(wrapper)) if key.name in names]
    free = {firsts.get(key.name, key.name) for _path, key in found} - {key.name for _path, key in found if key.chosen}

    def suggestion(key: Key) -> str:
        """The learning numbers the fields that it would name alike, and a person keeps one of them."""
        return stem if not key.chosen and (stem := unnumbered(key.name)) in free else key.name

    lines = [
        FieldLine(firsts.get(key.name, key.name), key, "".join(path[-1:]), suggestion(key), number >= _MOST_SENT_TYPES)
        for number, (path, key) in enumerate(found)
    ]
    fields, sets = [key for _path, key in found if not key.is_set], record_sets(wrapper)
    picked = [path for path, key in found if key.chosen and not (key.dropped or key.is_set)]
    likelier = None
    if stored.only_picked and picked and not any(wrapper.rows in path for path in picked):
        [(home, _count)] = Counter(path[-1] if path else PAGE for path in picked).most_common(1)
        likelier = None if home == wrapper.rows else (PAGE if home == PAGE else firsts.get(home, home), home)
    return ShownFields(
        lines,
        len(fields),
        sum(not key.dropped for key in fields),
        [line for line in lines if line.field.is_set and (stored.only_picked or line.field.name in sets)],
        likelier,
    )
