"""Whether a backup holds every file that its rows name, as it was stored."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from io import BufferedReader
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.db.models import JSONField
from tqdm import tqdm

from mob.backup.archive import FILES, Manifest, member_of
from repository.file_names import DECLARED, names_in
from repository.files import digest_in

_MOST_SHOWN = 10


@dataclass(frozen=True)
class Faults:
    """Names of files that rows name."""

    missing: set[str]
    damaged: set[str]

    def __bool__(self) -> bool:
        return bool(self.missing or self.damaged)

    def __str__(self) -> str:
        lines = [f"\n  {kind}: {name}" for kind, names in vars(self).items() for name in sorted(names)]
        more = f"\n  and {len(lines) - _MOST_SHOWN:,} more" * (len(lines) > _MOST_SHOWN)
        counts = f"{len(self.missing):,} missing and {len(self.damaged):,} damaged"
        return f"Of the files that its rows name, it has {counts}:{''.join(lines[:_MOST_SHOWN])}{more}"


def files_in(archive: ZipFile) -> set[str]:
    return {name.removeprefix(FILES) for name in archive.namelist() if name.startswith(FILES)}


def faults_in(archive: ZipFile, manifest: Manifest) -> Faults:
    named, present = set(_named(archive, manifest)), files_in(archive)
    checked = tqdm(named & present, unit=" files", disable=None, leave=False)
    return Faults(named - present, {name for name in checked if not _is_intact(archive, name)})


def _is_intact(archive: ZipFile, name: str) -> bool:
    try:
        with archive.open(FILES + name) as content:
            return digest_in(name) in (None, hashlib.file_digest(content, "sha256").hexdigest())  # type: ignore[call-overload]
    except BadZipFile:
        return False


def _named(archive: ZipFile, manifest: Manifest) -> Iterator[str]:
    for model, fields in DECLARED.items():
        as_json = {field for field in fields if isinstance(model._meta.get_field(field), JSONField)}
        for row in _rows(archive, manifest, model._meta.db_table):
            for field, keys in fields.items():
                if value := row.get(field):
                    yield from names_in(json.loads(value) if field in as_json else value, keys)
    if "exchange_jobfile" not in manifest.columns:
        # In MoB 0.1.0, an import's job implied its upload.
        for job in _rows(archive, manifest, "jobs_job"):
            if job["kind"] == "exchange.import" and job["state"] in ("queued", "running"):
                yield f"exchange/{job['subject']}"


def _rows(archive: ZipFile, manifest: Manifest, table: str) -> Iterator[dict[str, Any]]:
    """None from a version that had no such table."""
    if columns := manifest.columns.get(table):
        with BufferedReader(archive.open(member_of(table))) as lines:  # type: ignore[type-var]
            yield from (dict(zip(columns, json.loads(line), strict=True)) for line in lines)
