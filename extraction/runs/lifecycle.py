"""Starting a run, and keeping its rows."""

from django.db import IntegrityError, models, transaction
from django.utils.translation import gettext as _

from accounts.models import User
from extraction.runs.models import Run
from pageseg.errors import InputError
from repository.jobs.service import start_job


@transaction.atomic
def start_run(run: Run, kind: str, actor: User) -> None:
    """Stores a new run, and queues the job that makes all its rows afresh."""
    if run._state.adding:
        run.save()
    run.job = start_job(kind, {"run_id": str(run.pk)}, owner=actor, collection=run.collection, subject=run.pk)
    run.save(update_fields=["job"])


def keep_row(run: Run, row: models.Model) -> None:
    """A capture that is deleted meanwhile just has no row. A deleted run ends its job."""
    try:
        with transaction.atomic():
            row.save(force_insert=True)
    except IntegrityError as error:
        if not type(run)._default_manager.filter(pk=run.pk).exists():
            raise InputError(_("This was deleted while it ran. Start a new one.")) from error
