import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import repository.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("jobs", "0001_initial"),
        ("repository", "0002_default_labels"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Acquisition",
            fields=[
                ("id", models.UUIDField(default=repository.ids.new_id, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=100)),
                ("selection", models.JSONField(default=dict)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ontology", models.TextField()),
                ("strategy", models.CharField(max_length=20)),
                ("known", models.TextField(blank=True)),
                ("journey", models.JSONField(null=True)),
                ("notes", models.JSONField(default=list)),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="repository.collection"
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="jobs.job"
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="AcquiredPage",
            fields=[
                ("id", models.UUIDField(default=repository.ids.new_id, primary_key=True, serialize=False)),
                ("url", models.TextField(blank=True)),
                ("data", models.JSONField(default=dict)),
                ("normalised", models.JSONField(default=dict)),
                ("evidence", models.JSONField(default=dict)),
                ("error", models.TextField(blank=True)),
                (
                    "capture",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="repository.capture",
                    ),
                ),
                (
                    "acquisition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rows", to="acquisition.acquisition"
                    ),
                ),
            ],
        ),
    ]
