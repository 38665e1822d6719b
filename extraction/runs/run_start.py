"""Adding a run, and queueing its job."""

import json
from collections.abc import Mapping
from typing import Any

from django.db import transaction

from accounts.models import User
from extraction.runs.kinds import RunKind
from extraction.runs.models import Run
from extraction.runs.selection import checked_selection
from extraction.runs.walks import checked_journey
from jobs.double_clicks import just_made, under_way
from jobs.service import start_job
from repository.locks import locked_collection
from repository.models import Collection


def add_run(kind: RunKind, owner: User, collection: Collection, asked: Mapping[str, Any]) -> Run:
    """A mistake is refused before anything is queued. Where the same was just asked, gives that run."""
    run = kind.model(collection=collection, owner=owner, name=asked["name"])
    run.journey = checked_journey(asked)
    kind.set_up(run, asked)
    if run.reads_collection:
        run.selection = checked_selection(collection, asked)
    with transaction.atomic():
        locked_collection(collection)
        namesakes = kind.model._default_manager.filter(collection=collection, owner=owner, name=run.name)
        for earlier in namesakes.filter(under_way("job__") | just_made()):
            if _request(earlier) == _request(run):
                return earlier
        run.save()
        start_run(run, owner)
    return run


def _request(run: Run) -> str:
    return json.dumps([run.selection, run.journey, run.options()], sort_keys=True)


@transaction.atomic
def start_run(run: Run, actor: User | None) -> None:
    """Queues the job that makes all its rows afresh, unless one is waiting."""
    collection = locked_collection(run.collection)
    run.job = start_job(run.JOB, {"run_id": str(run.pk)}, owner=actor, collection=collection, subject=run.pk)
    type(run)._default_manager.filter(pk=run.pk).update(job=run.job)
