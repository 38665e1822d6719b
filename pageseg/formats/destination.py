"""Where a data set is written: a folder, a zip file, or one plain file."""

import shutil
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from pageseg.errors import InputError
from pageseg.formats.json_text import json_bytes

_PACKED_ALREADY = (".png", ".gz", ".parquet")
_FILE_ENDINGS = (".json", ".jsonl", ".csv", ".xml", ".html", ".svg", ".png", ".gz", ".tar", ".tgz", ".yaml", ".parquet")


class Destination:
    """One plain file, which holds the main document and nothing beside it."""

    holds_files = False

    def __init__(self, path: Path) -> None:
        self.path = path

    def add(self, name: str, content: bytes) -> None:
        """A file beside the main document."""

    @contextmanager
    def document(self, name: str) -> Iterator[IO[bytes]]:
        """The main document, which can be written while files are added."""
        path = self.path / name if self.holds_files else self.path
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            yield file


class _Folder(Destination):
    holds_files = True

    def add(self, name: str, content: bytes) -> None:
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).write_bytes(content)


class _Zip(Destination):
    holds_files = True

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive

    def add(self, name: str, content: bytes) -> None:
        self._archive.writestr(name, content, zipfile.ZIP_STORED if name.endswith(_PACKED_ALREADY) else None)

    @contextmanager
    def document(self, name: str) -> Iterator[IO[bytes]]:
        with tempfile.TemporaryFile() as file:
            yield file
            file.seek(0)
            with self._archive.open(name, "w", force_zip64=True) as member:
                shutil.copyfileobj(file, member)


@contextmanager
def open_destination(path: Path, suffix: str | None) -> Iterator[Destination]:
    """A zip file if `path` ends in .zip, one file if it ends in `suffix`, else a folder.

    Nothing appears at `path` until all is written.
    """
    ending = path.suffix.lower()
    is_folder = path.is_dir() or ending not in (".zip", suffix)
    if is_folder and not path.is_dir() and (path.exists() or ending in _FILE_ENDINGS):
        choices = f"a folder, a .zip or a {suffix} file" if suffix else "a folder or a .zip file"
        raise InputError(f"This format cannot be written to the file {path}. Name {choices}, or another format.")
    if path.is_dir() and any(path.iterdir()):
        raise InputError(f"The folder {path} is not empty. Name a new folder, or empty this one.")
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".mob-", dir=path if path.is_dir() else path.parent) as temporary:
        draft = Path(temporary) / "draft"
        if is_folder:
            draft.mkdir()
            yield _Folder(draft)
        elif ending == ".zip":
            with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
                yield _Zip(archive)
        else:
            yield Destination(draft)
        if path.is_dir():
            for entry in list(draft.iterdir()):
                entry.replace(path / entry.name)
        else:
            draft.replace(path)


def write_json_list(file: IO[bytes], values: Iterable[Any]) -> None:
    """A JSON list with an item on each line."""
    file.write(b"[")
    for index, value in enumerate(values):
        file.write((b",\n" if index else b"\n") + json_bytes(value))
    file.write(b"\n]")
