"""A release as a zip file. It is packed from the file store as it is sent, so it holds what its reader may see."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from django.db import OperationalError
from django.db.models import QuerySet

from evaluation.editions import Contents, checksum_lines, checksum_of, contents_of, edition_facts, renew
from evaluation.models import Release, ReleasePage
from evaluation.release_notices import notices_of
from pageseg.formats.json_text import json_bytes
from repository import files

_TRIES = 3


def withheld(release: Release, pages: QuerySet[ReleasePage]) -> int:
    """How many of the release's pages are not among these."""
    return max(release.page_count - pages.count(), 0)


def credits_of(release: Release) -> list[dict[str, Any]]:
    return [
        {"name": credit.person.name, "data_set": credit.person.shown_data_set, "pages": credit.pages}
        for credit in release.credits.filter(pages__gt=0, person__suspended=False).select_related("person")
    ]


def archive(release: Release, pages: QuerySet[ReleasePage]) -> Iterator[bytes]:
    """Its files are listed once, before the first byte, so the checksums hold whatever happens to the pages."""
    for _ in range(_TRIES):
        # With a full disk it is sent as the last edition, less the pages that it withholds.
        with suppress(OperationalError):
            renew(release)
        contents, description = contents_of(pages), _description(release, pages)
        if Release.objects.filter(pk=release.pk, edition=release.edition, changed_at=None).exists():
            break
        release = Release.objects.select_related("collection").filter(pk=release.pk).first() or release
    description |= {"checksum": checksum_of(contents)}
    return _packed(release, _members(description, contents))


def _packed(release: Release, members: Iterable[tuple[str, Iterable[bytes]]]) -> Iterator[bytes]:
    pipe = _Pipe()
    with zipfile.ZipFile(pipe, "w") as packed:
        for path, chunks in members:
            member = zipfile.ZipInfo(f"{release.file_stem}/{path}", release.created_at.timetuple()[:6])
            member.external_attr = 0o644 << 16
            member.compress_type = zipfile.ZIP_STORED if path.endswith((".png", ".gz")) else zipfile.ZIP_DEFLATED
            with packed.open(member, "w") as file:
                for chunk in chunks:
                    file.write(chunk)
                    yield from pipe.drain()
    yield from pipe.drain()


def _description(release: Release, pages: QuerySet[ReleasePage]) -> dict[str, Any]:
    return {
        "collection": release.collection.slug,
        "name": release.name,
        "description": release.description,
        "granularity": release.granularity,
        "split_by": release.split_by,
        "test_percent": release.test_percent,
        "notices": notices_of(release),
        **({"nested_blocks": True} if release.nested_blocks else {}),
        **edition_facts(release),
        "created_at": release.created_at.isoformat(),
        "edition_checksum": release.checksum,
        "withheld_pages": withheld(release, pages),
        "credits": credits_of(release),
        "earlier_editions": release.earlier_editions,
    }


def _members(description: dict[str, Any], contents: Contents) -> Iterator[tuple[str, Iterable[bytes]]]:
    yield "release.json", [json_bytes(description)]
    yield "SHA256SUMS", checksum_lines(contents)
    for path, stored in contents:
        with files.open_file(stored) as file:
            yield path, file.chunks()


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
