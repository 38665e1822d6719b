import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import repository.ids
import watches.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0003_mailbox_digest"),
        ("repository", "0012_item_label"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="SitePause",
            fields=[
                ("site", models.CharField(max_length=300, primary_key=True, serialize=False)),
                ("until", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Watcher",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="watcher",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("feed_secret", models.CharField(default=watches.models.new_feed_secret, max_length=64, unique=True)),
                ("language", models.CharField(default="en", max_length=10)),
                ("origin", models.CharField(blank=True, max_length=300)),
                ("served_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("mailed_at", models.DateTimeField(null=True)),
                ("mail_failures", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Watch",
            fields=[
                ("id", models.UUIDField(default=repository.ids.new_id, primary_key=True, serialize=False)),
                (
                    "device",
                    models.CharField(
                        choices=[("desktop", "Desktop"), ("tablet", "Tablet"), ("phone", "Phone")],
                        default="desktop",
                        max_length=10,
                    ),
                ),
                ("dark", models.BooleanField(default=False)),
                ("interval_minutes", models.PositiveIntegerField(default=1440)),
                ("threshold", models.FloatField(default=0.3)),
                ("sends_mail", models.BooleanField(default=True)),
                ("focus", models.JSONField(default=dict)),
                (
                    "state",
                    models.CharField(
                        choices=[("active", "Active"), ("paused", "Paused"), ("stopped", "Stopped")],
                        default="active",
                        max_length=10,
                    ),
                ),
                ("stop_reason", models.TextField(blank=True)),
                ("is_full", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("scheduled_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "collection",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="watches",
                        to="repository.collection",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="watches", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "page",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="watches",
                        to="repository.page",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                ("id", models.UUIDField(default=repository.ids.new_id, primary_key=True, serialize=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("changed", "The page has changed"),
                            ("down", "The site is down"),
                            ("back", "The site is back"),
                            ("gone", "The page is gone"),
                            ("forbidden", "The page is forbidden"),
                            ("refused", "The address is refused"),
                            ("incomplete", "The page loads only in part"),
                            ("failed", "The page cannot be checked"),
                            ("restored", "The page can be checked again"),
                            ("stopped", "The watch has stopped"),
                            ("full", "The watch leaves out new pages"),
                        ],
                        max_length=12,
                    ),
                ),
                ("importance", models.FloatField(null=True)),
                ("changes", models.JSONField(default=list)),
                ("change_count", models.PositiveIntegerField(default=0)),
                ("reason", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("mail_due_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "new",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="repository.capture",
                    ),
                ),
                (
                    "old",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="repository.capture",
                    ),
                ),
                (
                    "page",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="repository.page"
                    ),
                ),
                (
                    "watch",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="notices", to="watches.watch"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="WatchedPage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("site", models.CharField(max_length=300)),
                (
                    "device",
                    models.CharField(
                        choices=[("desktop", "Desktop"), ("tablet", "Tablet"), ("phone", "Phone")],
                        default="desktop",
                        max_length=10,
                    ),
                ),
                ("dark", models.BooleanField(default=False)),
                ("controls", models.JSONField(default=dict)),
                ("phase", models.FloatField(default=0)),
                ("due_at", models.DateTimeField(db_index=True, null=True)),
                ("is_urgent", models.BooleanField(default=False)),
                ("claimed_at", models.DateTimeField(null=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("checked_at", models.DateTimeField(null=True)),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("first", "First version kept"),
                            ("kept", "Changed, and kept"),
                            ("minor", "Changed too little to keep"),
                            ("same", "No change"),
                            ("unkept", "Could not be kept"),
                            ("retry", "To be tried again"),
                            ("down", "The site is down"),
                            ("gone", "The page is gone"),
                            ("forbidden", "The page is forbidden"),
                            ("refused", "The address is refused"),
                            ("incomplete", "The page loads only in part"),
                            ("failed", "The page cannot be checked"),
                        ],
                        max_length=12,
                    ),
                ),
                ("answered_at", models.DateTimeField(null=True)),
                ("down_since", models.DateTimeField(null=True)),
                (
                    "trouble",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("first", "First version kept"),
                            ("kept", "Changed, and kept"),
                            ("minor", "Changed too little to keep"),
                            ("same", "No change"),
                            ("unkept", "Could not be kept"),
                            ("retry", "To be tried again"),
                            ("down", "The site is down"),
                            ("gone", "The page is gone"),
                            ("forbidden", "The page is forbidden"),
                            ("refused", "The address is refused"),
                            ("incomplete", "The page loads only in part"),
                            ("failed", "The page cannot be checked"),
                        ],
                        max_length=12,
                    ),
                ),
                ("trouble_since", models.DateTimeField(null=True)),
                ("digest", models.CharField(blank=True, max_length=64)),
                (
                    "baseline",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="repository.capture",
                    ),
                ),
                (
                    "page",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="watched", to="repository.page"
                    ),
                ),
                (
                    "watch",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pages",
                        to="watches.watch",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Check",
            fields=[
                ("id", models.UUIDField(default=repository.ids.new_id, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("first", "First version kept"),
                            ("kept", "Changed, and kept"),
                            ("minor", "Changed too little to keep"),
                            ("same", "No change"),
                            ("unkept", "Could not be kept"),
                            ("retry", "To be tried again"),
                            ("down", "The site is down"),
                            ("gone", "The page is gone"),
                            ("forbidden", "The page is forbidden"),
                            ("refused", "The address is refused"),
                            ("incomplete", "The page loads only in part"),
                            ("failed", "The page cannot be checked"),
                        ],
                        max_length=12,
                    ),
                ),
                ("importance", models.FloatField(null=True)),
                ("reason", models.TextField(blank=True)),
                (
                    "baseline",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="repository.capture",
                    ),
                ),
                (
                    "capture",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="checks",
                        to="repository.capture",
                    ),
                ),
                (
                    "watched",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="checks", to="watches.watchedpage"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Outage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("site", models.CharField(max_length=300)),
                ("since", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "owner",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("owner", "site"), name="one_outage_of_site")],
            },
        ),
        migrations.AddConstraint(
            model_name="watch",
            constraint=models.UniqueConstraint(fields=("owner", "page", "device", "dark"), name="one_watch_of_page"),
        ),
        migrations.AddConstraint(
            model_name="watch",
            constraint=models.UniqueConstraint(fields=("owner", "collection"), name="one_watch_of_collection"),
        ),
        migrations.AddConstraint(
            model_name="watch",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("collection__isnull", False), ("page__isnull", True)),
                    models.Q(("collection__isnull", True), ("page__isnull", False)),
                    _connector="OR",
                ),
                name="watch_has_one_subject",
            ),
        ),
        migrations.AddConstraint(
            model_name="watchedpage",
            constraint=models.UniqueConstraint(fields=("watch", "page"), name="page_in_watch"),
        ),
    ]
