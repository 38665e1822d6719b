import json
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.core.files.storage import default_storage
from django.db import migrations, models

_SHIPPED = "1168d2e9"
_DOUBT = "It is not known here which pages this model learned from, so all count as such. Score it again to find out."


def _fingerprints(name: str) -> list[str] | None:
    try:
        with default_storage.open(name) as file, ZipFile(file) as archive:
            return json.loads(archive.read("model.json"))["fingerprints"]
    except (FileNotFoundError, BadZipFile):
        return None


def record_training(apps: Any, schema_editor: Any) -> None:
    """From each model's file, also where only a run or a job still names it. They name it no longer."""
    files = dict(apps.get_model("automatic", "TrainedModel").objects.values_list("version", "file"))
    runs = apps.get_model("evaluation", "Run").objects.filter(source="segmenter")
    jobs = apps.get_model("jobs", "Job").objects.filter(kind="automatic.segment_collection")
    for rows in (runs, jobs):
        for pk, arguments in list(rows.filter(arguments__choice__has_key="model_file").values_list("pk", "arguments")):
            choice = arguments["choice"]
            if name := choice.pop("model_file"):
                files.setdefault(choice["version"], name)
            rows.filter(pk=pk).update(arguments={**arguments, "choice": {**choice, "is_trained": bool(name)}})
    deletions = apps.get_model("accounts", "AuditEntry").objects.filter(action="model.delete")
    record = apps.get_model("automatic", "TrainingRecord")
    for version in {*files, *deletions.values_list("target", flat=True)}:
        record.objects.create(version=version, fingerprints=_fingerprints(files[version]) if version in files else None)


def unrank_unchecked_runs(apps: Any, schema_editor: Any) -> None:
    """Stored blocks were checked only against a model that their collection had at the time."""
    trained = apps.get_model("automatic", "TrainedModel").objects
    deletions = apps.get_model("accounts", "AuditEntry").objects.filter(action="model.delete")
    runs = apps.get_model("evaluation", "Run").objects.filter(source="stored", algorithm="mob", trained_on=0)
    for run in runs.exclude(version=_SHIPPED).exclude(f1=None).select_related("collection"):
        kept = trained.filter(collection=run.collection, version=run.version, created_at__lt=run.created_at)
        of_model = deletions.filter(target=run.version, details__collection=run.collection.slug)
        if not (kept.exists() or of_model.filter(created_at__gt=run.created_at).exists()):
            run.pages.update(trained_on=True)
            runs.filter(pk=run.pk).update(trained_on=run.figures["pages"], notices=[_DOUBT, *run.notices])


class Migration(migrations.Migration):
    dependencies = [
        ("automatic", "0001_initial"),
        ("accounts", "0002_invitations_and_erased_addresses"),
        ("evaluation", "0003_first_editions"),
        ("jobs", "0002_dismissed"),
    ]

    operations = [
        migrations.CreateModel(
            name="TrainingRecord",
            fields=[
                ("version", models.CharField(max_length=20, primary_key=True, serialize=False)),
                ("fingerprints", models.JSONField(null=True)),
            ],
        ),
        migrations.RunPython(record_training, migrations.RunPython.noop),
        migrations.RunPython(unrank_unchecked_runs, migrations.RunPython.noop),
    ]
