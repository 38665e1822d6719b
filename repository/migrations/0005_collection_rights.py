"""Who may add and segment, and people's private places. A stored collection stays open to those whom it was open to."""

import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

AUDIENCES = [("anybody", "Anybody who is logged in"), ("members", "Members"), ("nobody", "Nobody")]


def open_public_collections(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    public = apps.get_model("repository", "Collection").objects.filter(public=True)
    public.update(who_may_add="anybody", who_may_segment="anybody")


class Migration(migrations.Migration):
    dependencies = [("repository", "0004_capture_view"), migrations.swappable_dependency(settings.AUTH_USER_MODEL)]

    operations = [
        migrations.AddField(
            model_name="collection",
            name="owner",
            field=models.OneToOneField(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="own_place",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="collection",
            name="who_may_add",
            field=models.CharField(
                choices=AUDIENCES, default="members", max_length=10, verbose_name="who may add pages"
            ),
        ),
        migrations.AddField(
            model_name="collection",
            name="who_may_segment",
            field=models.CharField(
                choices=AUDIENCES,
                default="members",
                help_text="The members of a running campaign count as members here.",
                max_length=10,
                verbose_name="who may segment",
            ),
        ),
        migrations.RunPython(open_public_collections, migrations.RunPython.noop),
    ]
