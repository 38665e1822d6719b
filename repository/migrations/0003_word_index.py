"""The index that keeps filtering pages by words quick on PostgreSQL."""

import logging

from django.apps.registry import Apps
from django.db import DatabaseError, migrations, transaction
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def index_words(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    if editor.connection.vendor != "postgresql":
        return
    try:
        with transaction.atomic():
            editor.execute("CREATE EXTENSION IF NOT EXISTS pg_trgm")
    except DatabaseError:
        logging.getLogger(__name__).warning("PostgreSQL lacks pg_trgm, so filtering pages by words reads them all.")
        return
    # Every search reads the whole list of pending entries, so it is kept short.
    editor.execute(
        "CREATE INDEX IF NOT EXISTS page_by_words ON repository_page USING gin (search_text gin_trgm_ops) "
        "WITH (gin_pending_list_limit = 256)"
    )


class Migration(migrations.Migration):
    dependencies = [("repository", "0002_default_labels")]

    operations = [migrations.RunPython(index_words, migrations.RunPython.noop)]
