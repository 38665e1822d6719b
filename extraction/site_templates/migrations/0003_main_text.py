from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def strip_pages_again(apps: Apps, _editor: BaseDatabaseSchemaEditor) -> None:
    """The outline and the choice have changed, and templates are now learned from HTML. Search entries follow."""
    contents = apps.get_model("site_templates", "PageContent").objects
    contents.update(is_stripped=False, is_clustered=False, areas=[])
    apps.get_model("site_templates", "SiteTemplate").objects.update(learned_at_size=0)
    note = apps.get_model("site_templates", "ChangedPage")
    captures = apps.get_model("repository", "Capture").objects.exclude(layout="", html="", warc="", source="")
    pages = captures.order_by().values_list("page", "page__collection").distinct()
    note.objects.bulk_create((note(page_id=page, collection_id=place) for page, place in pages), batch_size=1000)


class Migration(migrations.Migration):
    dependencies = [("site_templates", "0002_unread_captures")]

    operations = [
        migrations.RemoveField(model_name="pagecontent", name="chunks"),
        migrations.AddField(
            model_name="pagecontent", name="page_type", field=models.CharField(blank=True, max_length=20)
        ),
        migrations.RunPython(strip_pages_again, migrations.RunPython.noop),
    ]
