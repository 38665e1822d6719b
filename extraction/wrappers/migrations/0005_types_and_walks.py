import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("repository", "0013_crawls"),
        ("wrappers", "0004_shelved_edits"),
    ]

    operations = [
        migrations.AddField(
            model_name="extractedpage",
            name="base",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="extractedpage",
            name="conventions",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="extractedpage",
            name="url",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="storedwrapper",
            name="came_as_file",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="storedwrapper",
            name="joins_items",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="storedwrapper",
            name="journey",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="storedwrapper",
            name="notes",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="storedwrapper",
            name="only_picked",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="storedwrapper",
            name="picked",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="storedwrapper",
            name="row_unit",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="storedwrapper",
            name="types",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="storedwrapper",
            name="walked_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AlterField(
            model_name="extractedpage",
            name="capture",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="repository.capture"
            ),
        ),
    ]
