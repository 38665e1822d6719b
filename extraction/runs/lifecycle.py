"""Starting a run, and keeping its rows."""

import json
from typing import TypeVar

from django.db import IntegrityError, models, transaction
from django.utils.translation import gettext as _

from accounts.models import User
from extraction.runs.models import Run
from jobs.double_clicks import just_made, under_way
from jobs.service import start_job
from pageseg.errors import InputError
from repository.locks import locked_collection

R = TypeVar("R", bound=Run)


@transaction.atomic
def add_run(run: R, kind: str, *asked: str) -> R:
    """Stores and starts a new run. Where the same was just asked, by these fields too, gives that one."""
    locked_collection(run.collection)
    recent = type(run)._default_manager.filter(
        under_way("job__") | just_made(), collection=run.collection, owner=run.owner, name=run.name
    )
    for earlier in recent:
        if all(_plain(getattr(earlier, name)) == _plain(getattr(run, name)) for name in ("selection", *asked)):
            return earlier
    run.save()
    start_run(run, kind, run.owner)
    return run


def _plain(value: object) -> str:
    return json.dumps(value, sort_keys=True)


@transaction.atomic
def start_run(run: Run, kind: str, actor: User | None) -> None:
    """Queues the job that makes all its rows afresh."""
    run.job = start_job(kind, {"run_id": str(run.pk)}, owner=actor, collection=run.collection, subject=run.pk)
    type(run)._default_manager.filter(pk=run.pk).update(job=run.job)


def keep_row(run: Run, row: models.Model) -> None:
    """A capture that is deleted meanwhile just has no row. A deleted run ends its job."""
    try:
        with transaction.atomic():
            row.save(force_insert=True)
    except IntegrityError as error:
        if not type(run)._default_manager.filter(pk=run.pk).exists():
            raise InputError(_("This was deleted while it ran. Start a new one.")) from error
