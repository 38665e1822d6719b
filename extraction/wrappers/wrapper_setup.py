"""Filling in a new wrapper from what was asked."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from extraction.wrappers.models import StoredWrapper
from pageseg.errors import InputError
from pageseg.mining.wrappers.field_edit import without_drops
from pageseg.mining.wrappers.wrapper_json import read_wrapper, write_wrapper

MAX_FILE_BYTES = 20 * 2**20


def set_up_wrapper(stored: StoredWrapper, asked: Mapping[str, Any]) -> None:
    """With a `file`, there is nothing left to learn. What it drops is read all the same, so that it can come back."""
    stored.samples, stored.addresses, stored.joins_items = asked["samples"], asked["addresses"], asked["items"]
    if not (file := asked.get("file")):
        return
    if file.size > MAX_FILE_BYTES:
        message = _("The file is over %(size)d MB. Give a file that `mob wrapper learn` wrote.")
        raise InputError(message % {"size": MAX_FILE_BYTES // 2**20})
    wrapper = read_wrapper(file.read(), file.name)
    parts = wrapper.named_parts()
    stored.dropped = [name for name, same in parts.items() if same[0].dropped]
    stored.picked = [name for name, same in parts.items() if same[0].chosen]
    stored.learned, stored.came_as_file = write_wrapper(without_drops(wrapper)).decode(), True
