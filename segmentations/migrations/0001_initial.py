import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import repository.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("repository", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Best",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("granularity", models.PositiveSmallIntegerField()),
                ("method", models.CharField(max_length=20)),
                ("blocks", models.JSONField(default=list)),
                ("votes", models.JSONField(default=dict)),
                ("contributors", models.PositiveIntegerField(default=0)),
                ("coverage", models.FloatField(default=0)),
                ("error", models.TextField(blank=True)),
                ("requested", models.BigIntegerField(default=1)),
                ("computed", models.BigIntegerField(default=0)),
                ("due_at", models.DateTimeField(null=True)),
                ("computed_at", models.DateTimeField(null=True)),
                (
                    "capture",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bests",
                        to="repository.capture",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="stale_bests")
                ],
                "constraints": [models.UniqueConstraint(fields=("capture", "granularity", "method"), name="one_best")],
            },
        ),
        migrations.CreateModel(
            name="Segmentation",
            fields=[
                ("id", models.UUIDField(default=repository.ids.new_id, primary_key=True, serialize=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[("manual", "Manual"), ("algorithm", "Algorithm"), ("reference", "Reference")],
                        default="manual",
                        max_length=10,
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=100)),
                ("version", models.CharField(blank=True, max_length=100)),
                ("granularity", models.PositiveSmallIntegerField()),
                ("blocks", models.JSONField()),
                ("warnings", models.JSONField(default=list)),
                ("revision", models.PositiveIntegerField(default=1)),
                ("is_current", models.BooleanField(default=True)),
                ("seconds", models.FloatField(null=True)),
                ("score", models.IntegerField(null=True)),
                ("support", models.IntegerField(null=True)),
                ("idempotency_key", models.CharField(blank=True, max_length=64)),
                ("request_digest", models.CharField(blank=True, max_length=64)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="segmentations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "capture",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="segmentations",
                        to="repository.capture",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["capture", "granularity", "author"], name="segmentation_by_capture"),
                    models.Index(fields=["author", "id"], name="segmentation_by_author"),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("is_current", True), ("kind", "manual")),
                        fields=("capture", "granularity", "author"),
                        name="one_current_of_a_person",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("is_current", True), models.Q(("kind", "manual"), _negated=True)),
                        fields=("capture", "granularity", "kind", "name", "version"),
                        name="one_current_of_a_name",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("idempotency_key__gt", "")),
                        fields=("author", "idempotency_key"),
                        name="one_upload_of_a_key",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("points", models.BigIntegerField(default=0)),
                ("segmentations", models.IntegerField(default=0)),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="standings",
                        to="repository.collection",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="standings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("user", "collection"), name="one_standing")],
            },
        ),
    ]
