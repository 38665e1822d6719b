"""Replacing the site with a backup. The database changes in one transaction, so a failure leaves it as it was."""

from collections.abc import Collection
from contextlib import suppress
from io import BufferedReader
from zipfile import ZipFile

from django.apps import apps
from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from tqdm import tqdm

from accounts.full_disk import is_disk_full
from accounts.models import AuditEntry, User
from mob import presence
from mob.backup import tables
from mob.backup.archive import FILES, Manifest, member_of
from mob.backup.contents import files_in
from mob.secret_key import replace_secret_key
from mob.startup import apply_migrations, one_process_at_a_time
from pageseg.errors import InputError
from repository.file_collector import empty_write_ahead_log
from repository.file_names import all_names
from repository.files import file_store, is_file_name
from repository.models import Page
from repository.stray_files import marks_among, strays_among

_OTHER_VERSION = "The backup is of a newer or different MoB ({}). Nothing was changed. Restore it with that version."


def has_data(archive: ZipFile) -> bool:
    """Whether restoring this would delete rows or files."""
    present = connection.introspection.table_names()
    models = (User, Page, AuditEntry)
    if any(model._meta.db_table in present and model._default_manager.exists() for model in models):
        return True
    return any(map(is_file_name, set(file_store().names()) - files_in(archive)))


def ensure_restorable(manifest: Manifest) -> None:
    loader = MigrationLoader(None)
    nodes = [(app, name) for app, name in manifest.migrations]
    if unknown := set(nodes) - set(loader.graph.nodes):
        raise InputError(_OTHER_VERSION.format("it has the migration {}.{}".format(*min(unknown))))
    models = tables.models_by_table(loader.project_state(nodes).apps)
    for table in sorted(models.keys() | manifest.columns.keys()):
        if table not in models or set(manifest.columns.get(table, ())) != set(tables.fields_by_column(models[table])):
            raise InputError(_OTHER_VERSION.format(f"its table {table} differs"))


def ensure_site_is_stopped() -> None:
    if presence.is_present("service") or presence.is_beating():
        raise InputError("A server or worker of this site is running. Nothing was changed. Stop them all, then retry.")
    if presence.is_present("command"):
        raise InputError("Another command is using this site. Nothing was changed. Let it end, then retry.")


def restore(archive: ZipFile, manifest: Manifest, damaged: Collection[str] = ()) -> None:
    """Afterwards the store has only the files that the rows name. Whatever starts meanwhile waits for the end."""
    with one_process_at_a_time():
        ensure_site_is_stopped()
        before = set(file_store().names())
        files = set(filter(is_file_name, files_in(archive))).difference(damaged)
        is_committing = False
        try:
            # Files come first, as they do in an upload: nothing names them until the rows are in.
            for name in tqdm(sorted(files), unit=" files", disable=None, leave=False):
                with archive.open(FILES + name) as content:
                    default_storage.save(name, File(content))
            with connection.constraint_checks_disabled(), transaction.atomic():
                _replace_rows(archive, manifest)
                is_committing = True
        except BaseException as error:
            # A commit that was cut off may have worked, and then its rows need their files.
            if not is_committing or is_disk_full(error):
                with suppress(OSError):
                    file_store().delete_all(files - before)
            raise
        if manifest.secret_key and not settings.MOB_GIVEN_SECRET_KEY:
            replace_secret_key(settings.MOB_DATA, manifest.secret_key)
        apply_migrations()
        strays = strays_among(before | files, set(all_names()))
        file_store().delete_all([*(name for _, name in strays), *marks_among(before)])
    empty_write_ahead_log()
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")


def _replace_rows(archive: ZipFile, manifest: Manifest) -> None:
    """The tables are made as the backup's version had them, and filled."""
    try:
        _drop_tables()
        _fill(_make_tables(manifest), archive, manifest)
        connection.check_constraints()
    except (DataError, IntegrityError) as error:
        reason = " ".join(str(error).split())[:500]
        raise InputError(
            f"The database refuses a row of the backup: {reason}. It is as it was. "
            "Correct that row on the old site and back up again."
        ) from error


def _drop_tables() -> None:
    own = {*tables.models_by_table(apps), MigrationRecorder.Migration._meta.db_table}
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names(cursor):
            if table in own:
                cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)}{cascade}")


def _make_tables(manifest: Manifest) -> dict[str, type[Model]]:
    executor = MigrationExecutor(connection, progress_callback=_check_pending_rows)
    leaves = executor.loader.graph.leaf_nodes()
    plan: list[tuple[Migration, bool]] = [
        (migration, backwards)
        for migration, backwards in executor.migration_plan(leaves, clean_start=True)
        if [migration.app_label, migration.name] in manifest.migrations
    ]
    models = tables.models_by_table(executor.migrate(leaves, plan).apps)
    with connection.cursor() as cursor:
        # The backup has its own copy of the rows that migrations add.
        for statement in connection.ops.sql_flush(no_style(), list(models)):
            cursor.execute(statement)
    return models


def _check_pending_rows(step: str, *_: object) -> None:
    """PostgreSQL alters no table whose new rows still await their checks."""
    if step == "apply_success" and connection.vendor == "postgresql":
        connection.check_constraints()


def _fill(models: dict[str, type[Model]], archive: ZipFile, manifest: Manifest) -> None:
    with tqdm(total=manifest.rows, unit=" rows", disable=None, leave=False) as bar:
        for table, columns in manifest.columns.items():
            with BufferedReader(archive.open(member_of(table))) as lines:  # type: ignore[type-var]
                try:
                    for count in tables.load(models[table], columns, lines):
                        bar.update(count)
                except (DataError, ValueError) as error:
                    raise DataError(f"in {table}, {error}") from error
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)
