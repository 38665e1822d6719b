import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0003_sight_and_reports"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="completion_code",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="Every paid participant gets this one, such as your Prolific study's. Or leave it to MoB.",
                max_length=64,
                validators=[
                    django.core.validators.RegexValidator(
                        "^[A-Za-z0-9][A-Za-z0-9_-]*\\Z", "Give only the code, in letters and digits, such as C1A2B3C4."
                    )
                ],
                verbose_name="completion code",
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="most_participants",
            field=models.PositiveIntegerField(
                db_default=200,
                default=200,
                help_text="Allow for those who start and give up. Somebody whom you remove frees a place.",
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(10000),
                ],
                verbose_name="most paid participants",
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="paid_pages",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="Lets people from Prolific or Mechanical Turk take part with no sign-up. After their training and this many pages, they get a completion code. Leave it empty for no paid crowd.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(1000),
                ],
                verbose_name="pages for a paid participant",
            ),
        ),
        migrations.CreateModel(
            name="Participant",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "service",
                    models.CharField(
                        choices=[("prolific", "Prolific"), ("mturk", "Mechanical Turk"), ("other", "Other")],
                        max_length=10,
                    ),
                ),
                ("service_id", models.CharField(max_length=255)),
                ("study_id", models.CharField(blank=True, max_length=255)),
                ("session_id", models.CharField(blank=True, max_length=255)),
                ("link", models.CharField(max_length=64)),
                ("pages_owed", models.PositiveSmallIntegerField()),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("complete", "Sent every page"),
                            ("ran-out", "No page was left"),
                            ("closed", "The campaign closed"),
                        ],
                        max_length=10,
                    ),
                ),
                ("code", models.CharField(blank=True, max_length=64)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="participants",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        models.F("campaign"),
                        django.db.models.functions.text.Lower("service_id"),
                        name="one_participant_of_an_id",
                    )
                ],
            },
        ),
    ]
