"""The one file that a command writes."""

import re
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

from pageseg.errors import InputError

_SNIFFED = 2**12
_SIGNS = {
    "a backup": rb"\APK\x03\x04.{26}tables/",
    "a model": rb"\APK\x03\x04.{26}model\.json",
    "a wrapper": rb'"format"\s*:\s*"mob-wrapper"',
    "a file of templates": rb'"format"\s*:\s*"mob-site-templates',
}


def ensure_replaceable(path: Path, kind: str) -> None:
    """With its name forgotten, `--out shop/*.html` would replace a page. A damaged file of this kind may go."""
    if not path.is_file():
        return
    with path.open("rb") as file:
        start = file.read(_SNIFFED)
    if start and not re.search(_SIGNS[kind], start, re.DOTALL):
        raise InputError(f"{path} exists, and is not {kind}. Give another name to write to, or delete that file.")


def write_file(path: Path, content: bytes) -> None:
    write_chunks(path, [content])


def write_chunks(path: Path, chunks: Iterable[bytes]) -> None:
    """A full disk or an interruption leaves the old file as it was."""
    if path.exists() and not path.is_file():
        _write(path, chunks)  # A pipe must not be replaced.
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".mob-", dir=path.parent) as folder:
        draft = Path(folder) / path.name
        _write(draft, chunks)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)


def _write(path: Path, chunks: Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines(chunks)
