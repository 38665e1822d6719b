from django.apps.registry import Apps
from django.db import migrations, models


def fill_turns(apps: Apps, _schema_editor: object) -> None:
    turns = apps.get_model("campaigns", "Turn").objects
    # Sending a page used to show its blocks everywhere.
    turns.filter(vote__isnull=False).update(sight=1)
    turns.filter(outcome="reported").update(report=1)
    # An answered report used to become a skip, and keep its reason.
    turns.filter(outcome="skipped").exclude(reason="").update(outcome="reported", report=2)


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0002_exclusions_and_pictured_captures"),
    ]

    operations = [
        migrations.AddField(
            model_name="task",
            name="was_gold",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="turn",
            name="report",
            field=models.PositiveSmallIntegerField(
                choices=[(0, "None"), (1, "Open"), (2, "Answered")], db_default=0, default=0
            ),
        ),
        migrations.AddField(
            model_name="turn",
            name="sight",
            field=models.PositiveSmallIntegerField(
                choices=[(0, "Blind"), (1, "Could See"), (2, "Looked")], db_default=0, default=0
            ),
        ),
        migrations.AlterField(
            model_name="turn",
            name="outcome",
            field=models.CharField(
                choices=[
                    ("leased", "Leased"),
                    ("expired", "Expired"),
                    ("sent", "Sent"),
                    ("withdrawn", "Withdrawn"),
                    ("skipped", "Skipped"),
                    ("reported", "Reported"),
                    ("set-aside", "Set Aside"),
                ],
                max_length=10,
            ),
        ),
        migrations.RunPython(fill_turns, migrations.RunPython.noop),
    ]
