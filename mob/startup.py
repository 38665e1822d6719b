"""Starting Django for a command that uses the database."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from pageseg.errors import InputError

_MIGRATION_LOCK = 0x4D6F42


def configure_django() -> None:
    import django

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mob.settings")
    django.setup()
    import mob.celery  # noqa: F401 (binds the tasks to MoB's broker)


def start_django() -> None:
    """Sets Django up and brings the database to this version."""
    configure_django()
    from django.db import OperationalError

    try:
        _migrate()
    except OperationalError as error:
        reason = str(error).strip().splitlines()[0]
        raise InputError(f"The database cannot be used: {reason}. Check DATABASE_URL or MOB_DATA.") from error


def _migrate() -> None:
    from django.core.management import call_command
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    with _one_process_at_a_time():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)


@contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    from django.conf import settings
    from django.db import connection
    from filelock import FileLock

    if connection.vendor != "postgresql":
        with FileLock(settings.MOB_DATA / "migration.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])
