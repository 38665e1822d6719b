import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("jobs", "0002_dismissed"),
        ("repository", "0009_former_names_and_unplaced_labels"),
    ]

    operations = [
        migrations.CreateModel(
            name="PageAnswer",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("work", models.CharField(max_length=200)),
                ("arguments", models.JSONField()),
                ("file", models.CharField(blank=True, max_length=100)),
                ("refusal", models.TextField(blank=True)),
                (
                    "capture",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="repository.capture"
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="jobs.job"),
                ),
                (
                    "other",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="repository.capture",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
