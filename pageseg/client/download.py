"""A site's zip file, streamed to a file or unpacked into a folder. Nothing appears there until all has come."""

import filecmp
import tempfile
import zipfile
from pathlib import Path

import urllib3

from pageseg.client.errors import Unreachable
from pageseg.client.progress import Waiter
from pageseg.errors import InputError

_CHUNK = 2**16
_PLAIN_ENDINGS = (".json", ".jsonl", ".csv", ".tar", ".gz")


def check_destination(given: str | Path) -> Path:
    """Before the site does any work for it."""
    path = Path(given).expanduser()
    if not (_is_zip(path) or path.is_dir()) and (path.exists() or path.suffix.lower() in _PLAIN_ENDINGS):
        raise InputError(f"A download cannot be written to the file {path}. Name a .zip file or a folder.")
    return path


def download(waiter: Waiter, source: str, path: Path) -> Path:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".mob-", dir=path.parent) as temporary:
            packed, unpacked = Path(temporary) / "download.zip", Path(temporary) / "unpacked"
            waiter.connection.fetch(source, lambda answer: _save(answer, packed, waiter))
            with zipfile.ZipFile(packed) as archive:
                if not _is_zip(path):
                    unpacked.mkdir()
                    archive.extractall(unpacked)
            if _is_zip(path):
                packed.replace(path)
            else:
                _put_in_place(unpacked, path)
    except zipfile.BadZipFile as error:
        raise Unreachable(f"The download from {waiter.connection.site} is damaged ({error}). Call again.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror or error}. Name another place.") from None
    return path


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not path.is_dir()


def _save(answer: urllib3.BaseHTTPResponse, path: Path, waiter: Waiter) -> None:
    bar = waiter.bar("Downloading", total=answer.length_remaining, unit="B", unit_scale=True)
    with bar, path.open("wb") as file:
        for chunk in answer.stream(_CHUNK):
            bar.update(file.write(chunk))


def _put_in_place(unpacked: Path, folder: Path) -> None:
    """A folder that holds this download stays as it is, with whatever a training has added."""
    if not folder.exists():
        unpacked.replace(folder)
    elif not any(folder.iterdir()):
        for entry in list(unpacked.iterdir()):
            entry.replace(folder / entry.name)
    elif not _holds(folder, unpacked):
        raise InputError(f"The folder {folder} holds other files than this download. Name a new one, or delete it.")


def _holds(folder: Path, unpacked: Path) -> bool:
    """A file of the same kind beside those of the download would be taken for one of its pages."""
    names = {path.relative_to(unpacked) for path in unpacked.rglob("*") if path.is_file()}
    kinds = {(name.parent, name.suffix) for name in names}
    present = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    if {name for name in present if (name.parent, name.suffix) in kinds} != names:
        return False
    return all(filecmp.cmp(folder / name, unpacked / name, shallow=False) for name in names)
