import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def read_pages_again(apps: Apps, _editor: BaseDatabaseSchemaEditor) -> None:
    """A page's text now includes its frames and shadow roots."""
    note = apps.get_model("site_templates", "ChangedPage")
    captures = apps.get_model("repository", "Capture").objects.exclude(layout="", html="", warc="", source="")
    pages = captures.order_by().values_list("page", "page__collection").distinct()
    note.objects.bulk_create((note(page_id=page, collection_id=place) for page, place in pages), batch_size=1000)


class Migration(migrations.Migration):
    dependencies = [
        ("repository", "0010_page_answer"),
        ("site_templates", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="UnreadCapture",
            fields=[
                (
                    "capture",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="unread",
                        serialize=False,
                        to="repository.capture",
                    ),
                ),
                ("reason", models.TextField()),
                ("node_limit", models.PositiveBigIntegerField()),
            ],
        ),
        migrations.RunPython(read_pages_again, migrations.RunPython.noop),
    ]
