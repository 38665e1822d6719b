"""Doing a request once, however often it is sent.

Its key is stored in the transaction that starts its job, so there is never one without the other.
"""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

from django.db import IntegrityError
from django.db.models import Model, QuerySet

from jobs.models import Job, RequestKey

Made = TypeVar("Made", bound=Model)


class KeyReused(Exception):
    """The Idempotency-Key belongs to an earlier request with another body."""


@dataclass(frozen=True)
class KeyedRequest:
    key: str
    digest: str
    kind: str
    """Of the job that it starts."""


_current: ContextVar[KeyedRequest | None] = ContextVar("keyed_request", default=None)


def once(request: KeyedRequest, among: QuerySet[Made], start: Callable[[], Made]) -> Made:
    """`start` gives the job, or else its subject. A repetition finds that `among` those that the caller may see."""
    if earlier := _earlier(request, among):
        return earlier
    entered = _current.set(request)
    try:
        made = start()
    except IntegrityError:
        # The retry overtook the first attempt.
        if earlier := _earlier(request, among):
            return earlier
        raise
    finally:
        _current.reset(entered)
    # It may have joined the same work, which was under way.
    own = {"pk": made.pk} if isinstance(made, Job) else {"subject": str(made.pk)}
    if job := Job.objects.filter(kind=request.kind, **own).last():
        RequestKey.objects.get_or_create(key=request.key, defaults={"request_digest": request.digest, "job": job})
    return made


def keep_key(job: Job) -> None:
    """For a new job, in its transaction."""
    if (request := _current.get()) and request.kind == job.kind:
        RequestKey.objects.create(key=request.key, request_digest=request.digest, job=job)


def _earlier(request: KeyedRequest, among: QuerySet[Made]) -> Made | None:
    known = RequestKey.objects.select_related("job").filter(key=request.key).first()
    if known is None:
        return None
    if known.request_digest != request.digest:
        raise KeyReused
    made = among.filter(pk=known.job_id if among.model is Job else known.job.subject).first()
    if made is None:
        # What it made has been deleted or moved, so the key is free again.
        known.delete()
    return made
