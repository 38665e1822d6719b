"""Making a backup while the site runs."""

import hashlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from io import BufferedWriter
from pathlib import Path
from zipfile import ZipFile

from django.apps import apps
from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone
from tqdm import tqdm

from mob.backup import tables
from mob.backup.archive import FILES, Manifest, creating, member_of, write_manifest
from mob.backup.contents import Faults
from mob.postgresql.lock import advisory_lock
from pageseg.errors import InputError
from repository.file_collector import DELETION_LOCK, deletion_file_lock
from repository.file_names import all_names
from repository.files import FileGone, digest_in, open_file
from repository.models import FileNotice


class IncompleteBackup(InputError):
    """It was written, with all that the store had."""


def back_up(path: Path) -> Manifest:
    """One moment of the rows, and exactly the files that they name. No file is deleted meanwhile."""
    models = tables.models_by_table(apps)
    faults = Faults(set(), set())
    with creating(path) as archive, _no_deletions():
        made_at = timezone.now()
        with _snapshot(), tqdm(unit=" rows", disable=None, leave=False) as bar:
            rows = 0
            for table, model in models.items():
                with BufferedWriter(archive.open(member_of(table), "w", force_zip64=True), 2**20) as member:
                    # Notices hold the hashes of what was erased, and a restored store has nothing to collect.
                    for line in () if model is FileNotice else tables.dump(model):
                        member.write(line)
                        rows += 1
                        bar.update()
            names = set(all_names())
        for name in tqdm(sorted(names), unit=" files", disable=None, leave=False):
            _add_file(archive, name, faults)
        manifest = Manifest(
            made_at=made_at.isoformat(timespec="seconds"),
            migrations=sorted(map(list, MigrationLoader(connection).graph.nodes)),
            columns={table: list(tables.fields_by_column(model)) for table, model in models.items()},
            rows=rows,
            files=len(names - faults.missing),
            secret_key="" if settings.MOB_GIVEN_SECRET_KEY else settings.SECRET_KEY,
        )
        write_manifest(archive, manifest)
    if faults:
        raise IncompleteBackup(
            f"{path} is written and can be restored, but the file store is not whole. {faults}\n"
            "Copy those from files/ in an earlier backup, or delete their pages. Then back up again."
        )
    return manifest


def _no_deletions() -> AbstractContextManager[object]:
    return advisory_lock(DELETION_LOCK) if connection.vendor == "postgresql" else deletion_file_lock()


@contextmanager
def _snapshot() -> Iterator[None]:
    """One moment of the database, which holds up no writer."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
        return
    # `atomic` would take SQLite's write lock.
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _add_file(archive: ZipFile, name: str, faults: Faults) -> None:
    try:
        stored = open_file(name)
    except FileGone:
        faults.missing.add(name)
        return
    digest = hashlib.sha256()
    with stored, archive.open(FILES + name, "w", force_zip64=True) as member:
        for chunk in stored.chunks():
            digest.update(chunk)
            member.write(chunk)
    if digest_in(name) not in (None, digest.hexdigest()):
        faults.damaged.add(name)
