import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import campaigns.models.campaigns
import repository.ids


class Migration(migrations.Migration):
    initial = True
    dependencies = [("repository", "0002_default_labels"), migrations.swappable_dependency(settings.AUTH_USER_MODEL)]
    operations = [
        migrations.CreateModel(
            name="Learning",
            fields=[
                (
                    "collection",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="repository.collection",
                    ),
                ),
                ("requested", models.BigIntegerField(default=1)),
                ("learned", models.BigIntegerField(default=0)),
                ("counted", models.BigIntegerField(default=0)),
                ("rests_until", models.DateTimeField(null=True)),
                ("coincidence", models.FloatField(default=0.3)),
                ("label_count", models.PositiveIntegerField(default=2)),
                ("recall", models.FloatField(default=0.75)),
            ],
        ),
        migrations.CreateModel(
            name="Campaign",
            fields=[
                ("id", models.UUIDField(default=repository.ids.new_id, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                (
                    "granularity",
                    models.PositiveSmallIntegerField(
                        default=5,
                        help_text="From 1 (up to 40 blocks) to 10 (one block). 0 allows any number.",
                        validators=[django.core.validators.MaxValueValidator(10)],
                        verbose_name="granularity",
                    ),
                ),
                (
                    "guidelines",
                    models.TextField(
                        blank=True,
                        help_text="Shown beside every page in the editor.",
                        max_length=20000,
                        verbose_name="guidelines",
                    ),
                ),
                (
                    "people_per_page",
                    models.PositiveSmallIntegerField(
                        default=5,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="contributors per page",
                    ),
                ),
                (
                    "most_people",
                    models.PositiveSmallIntegerField(
                        default=7,
                        help_text="A page that is still disputed then goes to review.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="most contributors on a disputed page",
                    ),
                ),
                (
                    "closes_early",
                    models.BooleanField(
                        default=True,
                        help_text="From two contributors on, once the result is sure.",
                        verbose_name="close pages early",
                    ),
                ),
                (
                    "training_pages",
                    models.PositiveSmallIntegerField(
                        default=2,
                        help_text="Newcomers start with this many gold pages, and see their blocks against the reference.",
                        validators=[django.core.validators.MaxValueValidator(100)],
                        verbose_name="training pages",
                    ),
                ),
                (
                    "check_every",
                    models.PositiveSmallIntegerField(
                        default=10,
                        help_text="One in this many pages is an unannounced gold page, while any are left. 0 for none.",
                        validators=[django.core.validators.MaxValueValidator(1000)],
                        verbose_name="pages for each check",
                    ),
                ),
                (
                    "lease_minutes",
                    models.PositiveIntegerField(
                        default=30,
                        help_text="After this, the page may go to somebody else.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10080),
                        ],
                        verbose_name="minutes for a page",
                    ),
                ),
                (
                    "invitation",
                    models.CharField(default=campaigns.models.campaigns.new_invitation, max_length=32, unique=True),
                ),
                ("is_running", models.BooleanField(db_index=True, default=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="campaigns",
                        to="repository.collection",
                        verbose_name="collection",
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
        ),
        migrations.CreateModel(
            name="Example",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("picture", models.CharField(max_length=100)),
                ("caption", models.CharField(max_length=500)),
                ("is_mistake", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="examples", to="campaigns.campaign"
                    ),
                ),
            ],
            options={"ordering": ["pk"]},
        ),
        migrations.CreateModel(
            name="Task",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("agreed", "Agreed"),
                            ("disputed", "Disputed"),
                            ("approved", "Approved"),
                            ("gold", "Gold"),
                            ("broken", "Reported as broken"),
                            ("left-out", "Left out"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("done", models.PositiveIntegerField(default=0)),
                ("reports", models.PositiveIntegerField(default=0)),
                ("vacancies", models.PositiveSmallIntegerField()),
                ("lane", models.PositiveSmallIntegerField(choices=[(0, "None"), (1, "Fast"), (2, "Main")], default=2)),
                ("agreement", models.FloatField(null=True)),
                ("worked_at", models.DateTimeField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tasks",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "capture",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="repository.capture"
                    ),
                ),
                (
                    "page",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="repository.page",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["campaign", "lane", "id"], name="task_by_lane"),
                    models.Index(fields=["campaign", "stage", "id"], name="task_by_stage"),
                ],
                "constraints": [models.UniqueConstraint(fields=("page", "campaign"), name="one_task_of_a_page")],
            },
        ),
        migrations.CreateModel(
            name="Turn",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "purpose",
                    models.CharField(
                        choices=[("work", "Work"), ("training", "Training"), ("check", "Check")],
                        default="work",
                        max_length=10,
                    ),
                ),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("leased", "Leased"),
                            ("expired", "Expired"),
                            ("sent", "Sent"),
                            ("withdrawn", "Withdrawn"),
                            ("skipped", "Skipped"),
                            ("reported", "Reported"),
                        ],
                        max_length=10,
                    ),
                ),
                ("leased_at", models.DateTimeField(null=True)),
                ("expires_at", models.DateTimeField(null=True)),
                ("sent_at", models.DateTimeField(null=True)),
                ("seconds", models.FloatField(null=True)),
                ("vote", models.UUIDField(null=True)),
                ("uploads", models.PositiveIntegerField(default=0)),
                ("f1", models.FloatField(null=True)),
                ("reason", models.CharField(blank=True, max_length=500)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="turns",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "task",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="turns",
                        to="campaigns.task",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["user", "campaign", "outcome", "purpose"], name="turn_by_person"),
                    models.Index(fields=["campaign", "outcome"], name="turn_by_outcome"),
                    models.Index(
                        condition=models.Q(("expires_at__isnull", False)), fields=["expires_at"], name="leases"
                    ),
                ],
                "constraints": [models.UniqueConstraint(fields=("task", "user"), name="one_turn")],
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("is_removed", models.BooleanField(default=False)),
                ("was_admitted", models.BooleanField(default=False)),
                ("pages_handed", models.PositiveIntegerField(default=0)),
                ("place", models.BigIntegerField(default=0)),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={"constraints": [models.UniqueConstraint(fields=("campaign", "user"), name="one_membership")]},
        ),
        migrations.CreateModel(
            name="Reliability",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("recall", models.FloatField()),
                ("strays", models.FloatField()),
                ("label_accuracy", models.FloatField()),
                ("confusions", models.JSONField()),
                ("pages", models.PositiveIntegerField()),
                (
                    "collection",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="repository.collection",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={"constraints": [models.UniqueConstraint(fields=("collection", "user"), name="one_reliability")]},
        ),
        migrations.CreateModel(
            name="StoredPoll",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("granularity", models.PositiveSmallIntegerField()),
                ("majority_count", models.BigIntegerField()),
                ("reference", models.UUIDField(null=True)),
                ("poll", models.JSONField()),
                (
                    "capture",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="repository.capture",
                    ),
                ),
            ],
            options={"constraints": [models.UniqueConstraint(fields=("capture", "granularity"), name="one_poll")]},
        ),
    ]
