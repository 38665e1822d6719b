"""A wrapper's file on disk."""

import shutil
import tempfile
from pathlib import Path

from pageseg.mining.wrappers import Wrapper
from pageseg.mining.wrappers.wrapper_json import read_wrapper, write_wrapper


def load_wrapper(path: Path) -> Wrapper:
    return read_wrapper(path.read_bytes(), str(path))


def save_wrapper(wrapper: Wrapper, path: Path) -> None:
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
