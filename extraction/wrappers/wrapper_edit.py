"""Setting a wrapper up, and editing its fields."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from extraction.wrappers.models import StoredWrapper
from pageseg.errors import InputError
from pageseg.mining.wrappers import edit_fields
from pageseg.mining.wrappers.wrapper_json import read_wrapper, write_wrapper

MAX_FILE_BYTES = 20 * 2**20


def set_up_wrapper(stored: StoredWrapper, asked: Mapping[str, Any]) -> None:
    """With a `file`, there is nothing left to learn."""
    stored.samples, stored.addresses = asked["samples"], asked["addresses"]
    if file := asked.get("file"):
        if file.size > MAX_FILE_BYTES:
            message = _("The file is over %(size)d MB. Give a file that `mob wrapper learn` wrote.")
            raise InputError(message % {"size": MAX_FILE_BYTES // 2**20})
        wrapper = read_wrapper(file.read(), file.name)
        stored.dropped = [name for name, parts in wrapper.named_parts().items() if parts[0].dropped]
        stored.learned = write_wrapper(edit_fields(wrapper, restore=stored.dropped)).decode()


@transaction.atomic
def edit_wrapper(
    wrapper: StoredWrapper,
    *,
    rename: Mapping[str, str] | None = None,
    drop: Iterable[str] = (),
    restore: Iterable[str] = (),
) -> StoredWrapper:
    """All three go by the names that the wrapper shows now."""
    if (stored := StoredWrapper.objects.select_for_update().filter(pk=wrapper.pk).first()) is None:
        raise InputError(_("The wrapper has just been deleted."))
    edited = edit_fields(stored.edited, rename=rename, drop=drop, restore=restore)
    pairs = list(zip(read_wrapper(stored.learned).root.walk(), edited.root.walk(), strict=True))
    stored.renamed = {first.name: now.name for first, now in pairs if first.name != now.name}
    stored.dropped = sorted({first.name for first, now in pairs if now.dropped})
    stored.edited = edited
    stored.save(update_fields=["renamed", "dropped"])
    return stored
