import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import repository.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("repository", "0009_former_names_and_unplaced_labels"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="EditorDraft",
            fields=[
                ("id", models.UUIDField(default=repository.ids.new_id, primary_key=True, serialize=False)),
                ("name", models.CharField(blank=True, max_length=64)),
                ("path", models.CharField(blank=True, max_length=200)),
                ("sitting", models.CharField(max_length=64)),
                ("version", models.PositiveIntegerField()),
                ("covers", models.JSONField(default=dict)),
                ("granularity", models.PositiveSmallIntegerField()),
                ("blocks", models.JSONField()),
                ("notes", models.JSONField(default=dict)),
                ("edited_at", models.DateTimeField(null=True)),
                ("stored_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="drafts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "capture",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="drafts", to="repository.capture"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("author", "capture", "sitting"), name="one_draft_of_a_sitting")
                ],
            },
        ),
    ]
