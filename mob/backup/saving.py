"""Making a backup while the site runs."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedWriter
from pathlib import Path
from zipfile import ZipFile

from django.apps import apps
from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone
from tqdm import tqdm

from mob.backup import tables
from mob.backup.archive import FILES, Manifest, creating, member_of, write_manifest
from mob.storage import sync_folder
from repository.files import file_store


def back_up(path: Path) -> Manifest:
    """A file is stored before any row names it, so the files that are there after the rows' snapshot cover it."""
    models = tables.models_by_table(apps)
    with creating(path) as archive:
        made_at = timezone.now()
        with _snapshot(), tqdm(unit=" rows", disable=None, leave=False) as bar:
            rows = 0
            for table, model in models.items():
                with BufferedWriter(archive.open(member_of(table), "w", force_zip64=True), 2**20) as member:
                    for line in tables.dump(model):
                        member.write(line)
                        rows += 1
                        bar.update()
        names = tqdm(file_store().names(), unit=" files", disable=None, leave=False)
        manifest = Manifest(
            made_at=made_at.isoformat(timespec="seconds"),
            migrations=sorted(map(list, MigrationLoader(connection).graph.nodes)),
            columns={table: list(tables.fields_by_column(model)) for table, model in models.items()},
            rows=rows,
            files=sum(_add_file(archive, name) for name in names),
            secret_key="" if settings.MOB_GIVEN_SECRET_KEY else settings.SECRET_KEY,
        )
        write_manifest(archive, manifest)
    sync_folder(path.parent)
    return manifest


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


def _add_file(archive: ZipFile, name: str) -> bool:
    try:
        stored = default_storage.open(name)
    except FileNotFoundError:
        # An export that expired since the listing.
        return False
    with stored, archive.open(FILES + name, "w", force_zip64=True) as member:
        shutil.copyfileobj(stored, member)
    return True
