import django.db.models.deletion
from django.db import migrations, models

import repository.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("repository", "0002_default_labels"),
    ]

    operations = [
        migrations.CreateModel(
            name="ChangedPage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("collection_id", models.BigIntegerField(db_index=True)),
                ("page_id", models.UUIDField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="SiteTemplate",
            fields=[
                ("id", models.UUIDField(default=repository.ids.new_id, primary_key=True, serialize=False)),
                ("learned", models.JSONField()),
                ("learned_at_size", models.PositiveIntegerField()),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="site_templates",
                        to="repository.collection",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PageContent",
            fields=[
                (
                    "page",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="content",
                        serialize=False,
                        to="repository.page",
                    ),
                ),
                ("paths", models.BinaryField()),
                ("terms", models.BinaryField()),
                ("domain", models.TextField(blank=True)),
                ("title_ends", models.JSONField(default=list)),
                ("is_clustered", models.BooleanField(default=False)),
                ("is_stripped", models.BooleanField(default=False)),
                ("chunks", models.JSONField(default=list)),
                ("areas", models.JSONField(default=list)),
                (
                    "capture",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="repository.capture"
                    ),
                ),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="repository.collection"
                    ),
                ),
                (
                    "duplicate_of",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="repository.page"
                    ),
                ),
                (
                    "template",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="contents",
                        to="site_templates.sitetemplate",
                    ),
                ),
            ],
        ),
    ]
