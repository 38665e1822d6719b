"""The file store on disk."""

import os
import shutil
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from django.core.files import File
from django.core.files.storage import FileSystemStorage

_PARTIAL = ".partial"
_ABANDONED_SECONDS = 24 * 3600
_NEARLY_FULL_BYTES = 1024 * 1024


class StoreUnreachable(OSError):
    """The server that holds the files does not answer, or refuses."""


class AtomicFileStorage(FileSystemStorage):
    """A file is whole or absent. Names are content hashes, so a torn file would pass for the real one."""

    def prepare(self) -> None:
        folder = Path(self.location, _PARTIAL)
        folder.mkdir(parents=True, exist_ok=True)
        if not os.access(folder, os.W_OK):
            raise PermissionError(f"{folder} is not writable")
        for partial in folder.iterdir():
            with suppress(FileNotFoundError):
                if partial.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
                    partial.unlink()

    def state(self) -> str:
        try:
            Path(self.location).mkdir(exist_ok=True)
            return "ok" if shutil.disk_usage(self.location).free > _NEARLY_FULL_BYTES else "full"
        except OSError:
            return "down"

    def names(self) -> Iterator[str]:
        def refuse(error: OSError) -> None:
            if not isinstance(error, FileNotFoundError):
                raise error

        for folder, _, files in os.walk(self.location, onerror=refuse, followlinks=True):
            inner = Path(folder).relative_to(self.location)
            if inner.name != _PARTIAL:
                yield from ((inner / name).as_posix() for name in files)

    def delete_all(self, names: Iterable[str]) -> None:
        for name in names:
            Path(self.path(name)).unlink(missing_ok=True)

    def get_available_name(self, name: str, max_length: int | None = None) -> str:
        return name

    def _save(self, name: str, content: File) -> str:
        target, partials = Path(self.path(name)), Path(self.location, _PARTIAL)
        target.parent.mkdir(parents=True, exist_ok=True)
        partials.mkdir(exist_ok=True)
        with whole_file(target, partials) as file:
            file.writelines(content.chunks())
        return name


@contextmanager
def whole_file(target: Path, drafts: Path, prefix: str | None = None) -> Iterator[IO[bytes]]:
    """It is written in `drafts`, and takes its name once it is all on the disk. Only its owner can read it."""
    descriptor, partial = tempfile.mkstemp(_PARTIAL, prefix, drafts)
    try:
        with os.fdopen(descriptor, "w+b") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        Path(partial).replace(target)
    finally:
        Path(partial).unlink(missing_ok=True)
    _sync_folder(target.parent)


def _sync_folder(folder: Path) -> None:
    """Makes a file's new name outlast a power cut. Windows cannot open a folder, and has no need to."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
