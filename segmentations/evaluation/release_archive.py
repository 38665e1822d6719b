"""A release as a zip file. It is packed from the file store as it is sent, so it holds what its reader may see."""

import hashlib
import io
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import Any

from django.db.models import QuerySet

from pageseg.formats.json_text import json_bytes
from repository import files
from segmentations.evaluation.models import Release, ReleasePage
from segmentations.evaluation.targets import in_batches


def checksum_lines(pages: QuerySet[ReleasePage]) -> Iterator[bytes]:
    """The file SHA256SUMS. A stored file's name starts with its checksum."""
    for path, stored in _contents(pages):
        yield f"{PurePosixPath(stored).name.partition('.')[0]}  {path}\n".encode()


def checksum_of(pages: QuerySet[ReleasePage]) -> str:
    """The SHA-256 of SHA256SUMS."""
    digest = hashlib.sha256()
    for line in checksum_lines(pages):
        digest.update(line)
    return digest.hexdigest()


def withheld(release: Release, pages: QuerySet[ReleasePage]) -> int:
    """How many of the release's pages are not among these."""
    return sum(split["pages"] for split in release.splits.values()) - pages.count()


def credits_of(release: Release) -> list[dict[str, Any]]:
    return [
        {"name": credit.person.name, "data_set": credit.person.data_set, "pages": credit.pages}
        for credit in release.credits.exclude(person__suspended=True).select_related("person")
    ]


def archive(release: Release, pages: QuerySet[ReleasePage]) -> Iterator[bytes]:
    pipe = _Pipe()
    with zipfile.ZipFile(pipe, "w") as packed:
        for path, chunks in _members(release, pages):
            member = zipfile.ZipInfo(f"{release.file_stem}/{path}", release.created_at.timetuple()[:6])
            member.external_attr = 0o644 << 16
            member.compress_type = zipfile.ZIP_STORED if path.endswith((".png", ".gz")) else zipfile.ZIP_DEFLATED
            with packed.open(member, "w") as file:
                for chunk in chunks:
                    file.write(chunk)
                    yield from pipe.drain()
    yield from pipe.drain()


def _members(release: Release, pages: QuerySet[ReleasePage]) -> Iterator[tuple[str, Iterable[bytes]]]:
    description = {
        "collection": release.collection.slug,
        "name": release.name,
        "description": release.description,
        "created_at": release.created_at.isoformat(),
        "checksum": release.checksum,
        "granularity": release.granularity,
        "truth_sources": release.truth_sources,
        "splits": release.splits,
        "withheld_pages": withheld(release, pages),
        "credits": credits_of(release),
    }
    yield "release.json", [json_bytes(description)]
    yield "SHA256SUMS", checksum_lines(pages)
    for path, stored in _contents(pages):
        with files.open_file(stored) as file:
            yield path, file.chunks()


def _contents(pages: QuerySet[ReleasePage]) -> Iterator[tuple[str, str]]:
    for page in in_batches(pages.only("split", "folder", "files", "release")):
        for name, stored in sorted(page.files.items()):
            yield f"{page}/{name}", stored


class _Pipe(io.RawIOBase):
    """Holds what zipfile writes until it is sent."""

    def __init__(self) -> None:
        self._chunks: list[bytes] = []

    def write(self, data: Any) -> int:
        self._chunks.append(bytes(data))
        return len(data)

    def drain(self) -> list[bytes]:
        chunks, self._chunks = self._chunks, []
        return [b"".join(chunks)] if chunks else []
