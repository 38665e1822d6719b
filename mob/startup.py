"""Starting Django for a command that uses the database. Import this once Django is loaded."""

from collections.abc import Iterator
from contextlib import contextmanager

import click
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from mob import presence
from mob.command_scope import command_scope
from mob.django_load import configure_django
from mob.operations.checks import ensure_fit_to_serve, ensure_may_start_chromium
from mob.postgresql.lock import advisory_lock
from pageseg.errors import InputError

_MIGRATION_LOCK = 0x4D6F42


def start_django() -> None:
    """Brings the database to this version."""
    configure_django()
    if context := click.get_current_context(silent=True):
        context.find_root().with_resource(command_scope())
    with database_errors_explained():
        migrate()


def start_service(*, renders: bool) -> None:
    """As `start_django`, for the web server and the workers, which refuse unsafe or missing settings.

    `renders` tells whether this one's work may start Chromium.
    """
    configure_django()
    ensure_fit_to_serve()
    if renders:
        ensure_may_start_chromium()
    with database_errors_explained():
        # Before the migration's lock, under which a restore looks for services and does all its work.
        presence.enter("service")
        if connection.vendor == "postgresql":
            with one_process_at_a_time():
                connection.keep_jit_off_in_pool()  # type: ignore[attr-defined]
        migrate()


def ensure_site_exists() -> None:
    """For a command that must not make a new, empty site because of a wrong setting."""
    configure_django()
    with database_errors_explained():
        if not connection.introspection.table_names():
            place = connection.settings_dict["NAME"]
            raise InputError(f"There is no site in the database {place}. Check MOB_DATA and DATABASE_URL.")


@contextmanager
def database_errors_explained() -> Iterator[None]:
    try:
        yield
    except (DatabaseError, ImproperlyConfigured) as error:
        reason = str(error).strip().splitlines()[0].rstrip(".")
        remedy = "Check DATABASE_URL, and that the server runs."
        if connection.vendor == "sqlite":
            remedy = f"Check the disk. If {connection.settings_dict['NAME']} is damaged, move it away and restore."
        raise InputError(f"The database cannot be used: {reason}. {remedy}") from error


def migrate() -> None:
    with one_process_at_a_time():
        apply_migrations()


def apply_migrations() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", verbosity=0, skip_checks=True)


@contextmanager
def one_process_at_a_time() -> Iterator[None]:
    is_shared = connection.vendor == "postgresql"
    with advisory_lock(_MIGRATION_LOCK) if is_shared else FileLock(settings.MOB_DATA / "migration.lock"):
        yield
