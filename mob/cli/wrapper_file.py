"""A wrapper's file on disk."""

from pathlib import Path

from mob.cli.out_file import write_file
from mob.cli.page_batch import read_unless_page
from mob.cli.terminal import say
from pageseg.mining.wrappers import Wrapper
from pageseg.mining.wrappers.data_keys import data_keys, kept_fields
from pageseg.mining.wrappers.pattern import PAGE
from pageseg.mining.wrappers.wrapper_json import read_wrapper, write_wrapper


def load_wrapper(path: Path) -> Wrapper:
    return read_wrapper(read_unless_page(path, "the wrapper"), str(path))


def row_in_words(wrapper: Wrapper) -> str:
    return "a page" if wrapper.rows == PAGE else f"a record of {wrapper.rows}"


def save_and_tell(wrapper: Wrapper, path: Path) -> None:
    write_file(path, write_wrapper(wrapper))
    names = wrapper.named_parts()
    fields = sum(key.name in names for key in kept_fields(data_keys(wrapper)))
    say(
        f"Wrote {path} (pages: {wrapper.pages}, fields: {fields}). A row is {row_in_words(wrapper)}. "
        f"See `mob wrapper show {path}`."
    )
