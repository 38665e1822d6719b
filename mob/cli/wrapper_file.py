"""A wrapper's file on disk."""

import shutil
import tempfile
from pathlib import Path

from mob.cli.terminal import say
from pageseg.mining.wrappers import Wrapper
from pageseg.mining.wrappers.data_keys import data_keys, kept_fields
from pageseg.mining.wrappers.pattern import PAGE
from pageseg.mining.wrappers.wrapper_json import read_wrapper, write_wrapper


def load_wrapper(path: Path) -> Wrapper:
    return read_wrapper(path.read_bytes(), str(path))


def row_in_words(wrapper: Wrapper) -> str:
    return "a page" if wrapper.rows == PAGE else f"a record of {wrapper.rows}"


def save_and_tell(wrapper: Wrapper, path: Path) -> None:
    _write(wrapper, path)
    names = wrapper.named_parts()
    fields = sum(key.name in names for key in kept_fields(data_keys(wrapper)))
    say(
        f"Wrote {path} (pages: {wrapper.pages}, fields: {fields}). A row is {row_in_words(wrapper)}. "
        f"See `mob wrapper show {path}`."
    )


def _write(wrapper: Wrapper, path: Path) -> None:
    """A full disk or an interruption leaves the old file as it was."""
    content = write_wrapper(wrapper)
    if path.exists() and not path.is_file():
        path.write_bytes(content)  # A pipe must not be replaced.
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".mob-", dir=path.parent) as folder:
        draft = Path(folder) / path.name
        draft.write_bytes(content)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
