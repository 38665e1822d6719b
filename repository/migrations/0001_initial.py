import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import repository.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Label",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slug", models.SlugField(allow_unicode=True, unique=True, verbose_name="identifier")),
                (
                    "colour",
                    models.CharField(
                        max_length=7,
                        validators=[
                            django.core.validators.RegexValidator("^#[0-9a-fA-F]{6}\\Z", "Give a colour as #rrggbb.")
                        ],
                        verbose_name="colour",
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        blank=True,
                        help_text="Pressing it in the editor gives this label.",
                        max_length=1,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z0-9]\\Z", "Give one lower-case letter or one digit."
                            )
                        ],
                        verbose_name="key",
                    ),
                ),
                ("name_en", models.CharField(max_length=100, verbose_name="name in English")),
                ("name_es", models.CharField(blank=True, max_length=100, verbose_name="name in Spanish")),
                ("name_fr", models.CharField(blank=True, max_length=100, verbose_name="name in French")),
                ("description_en", models.CharField(blank=True, max_length=500, verbose_name="description in English")),
                ("description_es", models.CharField(blank=True, max_length=500, verbose_name="description in Spanish")),
                ("description_fr", models.CharField(blank=True, max_length=500, verbose_name="description in French")),
                ("is_default", models.BooleanField(default=False, verbose_name="offered in new collections")),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="New uploads cannot use it. Stored blocks keep it.",
                        verbose_name="retired",
                    ),
                ),
            ],
            options={"ordering": ["pk"]},
        ),
        migrations.CreateModel(
            name="Capture",
            fields=[
                ("id", models.UUIDField(default=repository.ids.new_id, primary_key=True, serialize=False)),
                (
                    "status",
                    models.CharField(
                        choices=[("pending", "Pending"), ("ready", "Ready"), ("failed", "Failed")],
                        default="ready",
                        max_length=10,
                    ),
                ),
                ("reason", models.TextField(blank=True)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("server", "Captured by the server"),
                            ("extension", "Sent by the extension"),
                            ("file", "Uploaded as a file"),
                            ("import", "Imported"),
                            ("size", "Uploaded with only a size"),
                        ],
                        max_length=10,
                    ),
                ),
                ("width", models.PositiveIntegerField(default=0)),
                ("height", models.PositiveIntegerField(default=0)),
                ("screenshot", models.CharField(blank=True, max_length=100)),
                ("layout", models.CharField(blank=True, max_length=100)),
                ("html", models.CharField(blank=True, max_length=100)),
                ("warc", models.CharField(blank=True, max_length=100)),
                ("source", models.CharField(blank=True, max_length=100)),
                ("layout_is_bare", models.BooleanField(default=False)),
                ("fingerprint", models.CharField(blank=True, max_length=64)),
                ("notes", models.JSONField(default=list)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("changed_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "supplier",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="captures",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Collection",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slug", models.SlugField(help_text="Used in addresses.", unique=True, verbose_name="identifier")),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                ("description", models.TextField(blank=True, max_length=2000, verbose_name="description")),
                (
                    "public",
                    models.BooleanField(
                        default=True, help_text="Otherwise only members and admins see it.", verbose_name="public"
                    ),
                ),
                (
                    "strict_granularity",
                    models.BooleanField(
                        default=False,
                        help_text="Refuse blocks that are more than one level finer than the segmentation's granularity.",
                        verbose_name="strict granularity",
                    ),
                ),
                (
                    "tolerance",
                    models.PositiveIntegerField(
                        default=30,
                        help_text="Two blocks count as the same when they differ by at most this many pixels.",
                        validators=[django.core.validators.MaxValueValidator(1000)],
                        verbose_name="tolerance",
                    ),
                ),
                (
                    "capture_width",
                    models.PositiveIntegerField(
                        default=1366,
                        help_text="The width of the window, in pixels, in which the server captures pages.",
                        validators=[
                            django.core.validators.MinValueValidator(240),
                            django.core.validators.MaxValueValidator(10000),
                        ],
                        verbose_name="capture width",
                    ),
                ),
                (
                    "ground_truth",
                    models.CharField(
                        choices=[
                            ("majority", "Majority"),
                            ("fusion", "Fusion"),
                            ("weighted", "Weighted"),
                            ("reference", "A reference segmentation"),
                        ],
                        default="majority",
                        help_text="What algorithms are scored against and trained on.",
                        max_length=20,
                        verbose_name="ground truth",
                    ),
                ),
                (
                    "reference_name",
                    models.CharField(
                        blank=True,
                        help_text="Where the ground truth is a reference: which one.",
                        max_length=100,
                        verbose_name="reference name",
                    ),
                ),
                ("page_count", models.IntegerField(default=0, editable=False)),
                (
                    "members",
                    models.ManyToManyField(blank=True, related_name="collections", to=settings.AUTH_USER_MODEL),
                ),
                (
                    "labels",
                    models.ManyToManyField(
                        blank=True, related_name="collections", to="repository.label", verbose_name="labels"
                    ),
                ),
            ],
            options={"ordering": ["name"]},
        ),
        migrations.CreateModel(
            name="Category",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slug", models.SlugField(allow_unicode=True, max_length=100)),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="categories",
                        to="repository.collection",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "constraints": [models.UniqueConstraint(fields=("collection", "slug"), name="category_in_collection")],
            },
        ),
        migrations.CreateModel(
            name="Page",
            fields=[
                ("id", models.UUIDField(default=repository.ids.new_id, primary_key=True, serialize=False)),
                ("url", models.TextField(blank=True)),
                ("source_id", models.TextField(blank=True)),
                ("key", models.CharField(max_length=64)),
                ("title", models.TextField(blank=True)),
                ("search_text", models.TextField(blank=True)),
                ("taken_down", models.BooleanField(default=False)),
                ("has_work", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "category",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="pages",
                        to="repository.category",
                    ),
                ),
                (
                    "collection",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="pages",
                        to="repository.collection",
                    ),
                ),
                (
                    "cover",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="repository.capture",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["collection", "id"], name="page_by_collection"),
                    models.Index(fields=["category", "id"], name="page_by_category"),
                    models.Index(
                        condition=models.Q(has_work=False), fields=["collection", "id"], name="page_without_work"
                    ),
                ],
                "constraints": [models.UniqueConstraint(fields=("key", "collection"), name="page_in_collection")],
            },
        ),
        migrations.AddField(
            model_name="capture",
            name="page",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="captures", to="repository.page"
            ),
        ),
    ]
