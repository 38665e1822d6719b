"""The backup's file: a zip archive whose comment is the SHA-256 of every byte before it."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from mob.storage import whole_file
from pageseg.errors import InputError

FORMAT = 1
FILES = "files/"

_MANIFEST = "manifest.json"
_SEAL_BYTES = 64
_CHUNK_BYTES = 1024 * 1024


@dataclass(frozen=True)
class Manifest:
    made_at: str
    migrations: list[list[str]]
    """The app and name of each one that the database had applied."""
    columns: dict[str, list[str]]
    """By table, in the order of its rows' values."""
    rows: int
    files: int
    secret_key: str
    """The one that MoB generated. Empty where the operator gave one."""
    format: int = FORMAT


def member_of(table: str) -> str:
    return f"tables/{table}.jsonl"


@contextmanager
def creating(path: Path) -> Iterator[ZipFile]:
    """The file appears only once it is whole, and only its owner can read it."""
    with whole_file(path, path.parent, f".{path.name}.") as file:
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            archive.comment = bytes(_SEAL_BYTES)
            yield archive
        file.write(_seal(file))


def write_manifest(archive: ZipFile, manifest: Manifest) -> None:
    archive.writestr(_MANIFEST, json.dumps(asdict(manifest), indent=1))


@contextmanager
def verified(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    """Reads every byte first."""
    damaged = InputError(f"{path} is damaged, or is not a backup of MoB. Nothing was changed. Use another copy of it.")
    with path.open("rb") as file:
        if _seal(file) != file.read():
            raise damaged
        try:
            archive = ZipFile(file)
            fields = json.loads(archive.read(_MANIFEST))
            if fields["format"] != FORMAT:
                raise InputError(
                    f"{path} has the backup format {fields['format']}, and this MoB reads {FORMAT}. Upgrade MoB."
                )
            manifest = Manifest(**fields)
        except (BadZipFile, KeyError, TypeError, json.JSONDecodeError) as error:
            raise damaged from error
        if not all(map(_stays_inside, archive.namelist())):
            raise damaged
        yield archive, manifest


def _stays_inside(member: str) -> bool:
    return not {"", ".", ".."} & set(member.replace("\\", "/").split("/"))


def _seal(file: IO[bytes]) -> bytes:
    """Leaves the file where the seal belongs."""
    remaining = file.seek(0, os.SEEK_END) - _SEAL_BYTES
    file.seek(0)
    digest = hashlib.sha256()
    while remaining > 0 and (chunk := file.read(min(remaining, _CHUNK_BYTES))):
        digest.update(chunk)
        remaining -= len(chunk)
    return digest.hexdigest().encode()
