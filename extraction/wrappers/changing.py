"""Adding a wrapper to a collection, and editing its fields."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from extraction.runs.lifecycle import add_run
from extraction.runs.selection import checked_selection
from extraction.wrappers.models import StoredWrapper
from extraction.wrappers.reading import ensure_learned
from pageseg.errors import InputError
from pageseg.mining.wrappers import edit_fields
from pageseg.mining.wrappers.wrapper_json import read_wrapper, write_wrapper
from repository.models import Collection

JOB = "wrappers.run"
MAX_FILE_BYTES = 20 * 2**20


def add_wrapper(owner: User, collection: Collection, asked: Mapping[str, Any]) -> StoredWrapper:
    """Queues the learning, or with a `file` only the applying."""
    stored = StoredWrapper(
        collection=collection,
        owner=owner,
        name=asked["name"],
        selection=checked_selection(collection, asked),
        samples=asked["samples"],
        addresses=asked["addresses"],
    )
    if file := asked.get("file"):
        if file.size > MAX_FILE_BYTES:
            message = _("The file is over %(size)d MB. Give a file that `mob wrapper learn` wrote.")
            raise InputError(message % {"size": MAX_FILE_BYTES // 2**20})
        wrapper = read_wrapper(file.read(), file.name)
        stored.dropped = [name for name, parts in wrapper.named_parts().items() if parts[0].dropped]
        stored.learned = write_wrapper(edit_fields(wrapper, restore=stored.dropped)).decode()
    return add_run(stored, JOB, "samples", "addresses", *(["learned", "dropped"] if file else []))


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
    ensure_learned(stored)
    edited = edit_fields(stored.edited, rename=rename, drop=drop, restore=restore)
    pairs = list(zip(read_wrapper(stored.learned).root.walk(), edited.root.walk(), strict=True))
    stored.renamed = {first.name: now.name for first, now in pairs if first.name != now.name}
    stored.dropped = sorted({first.name for first, now in pairs if now.dropped})
    stored.edited = edited
    stored.save(update_fields=["renamed", "dropped"])
    return stored
