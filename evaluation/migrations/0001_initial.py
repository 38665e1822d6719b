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
            name="EdgeImages",
            fields=[
                (
                    "capture",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="repository.capture",
                    ),
                ),
                ("files", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Release",
            fields=[
                ("id", models.UUIDField(default=repository.ids.new_id, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=50)),
                ("description", models.TextField(blank=True)),
                ("granularity", models.PositiveSmallIntegerField(null=True)),
                ("test_percent", models.PositiveSmallIntegerField()),
                ("checksum", models.CharField(blank=True, max_length=64)),
                ("splits", models.JSONField(default=dict)),
                ("truth_sources", models.JSONField(default=dict)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "collection",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="releases",
                        to="repository.collection",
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
                "constraints": [models.UniqueConstraint(fields=("collection", "name"), name="release_in_collection")]
            },
        ),
        migrations.CreateModel(
            name="Credit",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("pages", models.PositiveIntegerField()),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "release",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="credits", to="evaluation.release"
                    ),
                ),
            ],
            options={"ordering": ["-pages", "person_id"]},
        ),
        migrations.CreateModel(
            name="ReleasePage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("folder", models.CharField(max_length=100)),
                ("site", models.TextField()),
                (
                    "split",
                    models.CharField(choices=[("test", "Test pages"), ("train", "Training pages")], max_length=10),
                ),
                ("blocks", models.JSONField()),
                ("truth_source", models.CharField(max_length=100)),
                ("files", models.JSONField()),
                ("agreement", models.JSONField(default=dict)),
                (
                    "capture",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="repository.capture"
                    ),
                ),
                (
                    "release",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pages",
                        to="evaluation.release",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("release", "capture"), name="capture_in_release")]
            },
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                ("id", models.UUIDField(default=repository.ids.new_id, primary_key=True, serialize=False)),
                (
                    "split",
                    models.CharField(
                        blank=True, choices=[("test", "Test pages"), ("train", "Training pages")], max_length=10
                    ),
                ),
                ("granularity", models.PositiveSmallIntegerField(null=True)),
                ("algorithm", models.CharField(max_length=100)),
                ("version", models.CharField(blank=True, max_length=100)),
                ("source", models.CharField(max_length=50)),
                ("arguments", models.JSONField(default=dict)),
                ("upload", models.CharField(blank=True, max_length=100)),
                ("f1", models.FloatField(null=True)),
                ("figures", models.JSONField(default=dict)),
                ("ceiling", models.JSONField(default=dict)),
                ("trained_on", models.PositiveIntegerField(default=0)),
                ("truth_digest", models.CharField(blank=True, max_length=64)),
                ("truth_sources", models.JSONField(default=dict)),
                ("notices", models.JSONField(default=list)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="runs", to="repository.collection"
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
                        related_name="runs",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "release",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="runs",
                        to="evaluation.release",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RunPage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("truth", models.JSONField()),
                ("candidate", models.JSONField()),
                ("left_out", models.BooleanField()),
                ("scores", models.JSONField()),
                ("f1", models.FloatField()),
                (
                    "capture",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="repository.capture"
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pages",
                        to="evaluation.run",
                    ),
                ),
            ],
            options={"constraints": [models.UniqueConstraint(fields=("run", "capture"), name="capture_in_run")]},
        ),
        migrations.CreateModel(
            name="CaptureAgreement",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("granularity", models.PositiveSmallIntegerField()),
                ("contributors", models.PositiveIntegerField(default=0)),
                ("figures", models.JSONField(default=dict)),
                ("f1", models.FloatField(null=True)),
                ("error", models.TextField(blank=True)),
                ("heat_map", models.CharField(blank=True, max_length=100)),
                ("requested", models.BigIntegerField(default=1)),
                ("due_at", models.DateTimeField(null=True)),
                (
                    "capture",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="agreements",
                        to="repository.capture",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="stale_agreements"
                    ),
                    models.Index(fields=["f1", "id"], name="agreement_by_f1"),
                ],
                "constraints": [models.UniqueConstraint(fields=("capture", "granularity"), name="one_agreement")],
            },
        ),
    ]
