"""Work on a stored page that a request asks for: at once for a small page, and once, in a job, for a large one."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy as _

from jobs.double_clicks import under_way
from jobs.kinds import job_kind
from jobs.models import Job, State
from jobs.progress import Progress
from jobs.service import start_job
from jobs.stored_messages import in_readers_language
from jobs.stored_text import storable
from jobs.sweep import chore
from pageseg.errors import InputError
from pageseg.limits import max_nodes
from repository import files
from repository.file_names import update_names
from repository.models import Capture, PageAnswer
from repository.page_weight import is_heavy

ANSWER = "repository.page_answer"
# Anybody may ask, so these bound the queue and the disk.
MOST_WAITING, MOST_KEPT = 20, 100
# Raise it when a work's answer changes, so that those which an older MoB stored are not served.
EDITION = 3
_PAUSE_AFTER_FAILURE = timedelta(minutes=10)


class NotReady(Exception):
    """The request is answered with status 202, and is to be sent again."""

    def __str__(self) -> str:
        return str(_("This is large, so MoB works on it in the background. Ask again in a few seconds."))


@dataclass(frozen=True)
class PageWork:
    function: Callable[..., Any]
    """A module's function of one or two captures and of keywords in JSON, which gives bytes or JSON."""

    def answer(self, parts: tuple[str, ...], *captures: Capture, **arguments: Any) -> Any:
        """`parts` are those that the function reads. Many `blocks` among the arguments make the work heavier."""
        if (name := self.prepare(parts, *captures, **arguments)) is None:
            return self.function(*captures, **arguments)
        return json.loads(files.read(name)) if name.endswith(".json.txt") else files.read(name)

    def prepare(self, parts: tuple[str, ...], *captures: Capture, **arguments: Any) -> str | None:
        """The file of a large page's answer. A view calls this for its frame, in which a browser would not wait."""
        if not any([is_heavy(capture, parts, len(arguments.get("blocks", ()))) for capture in captures]):  # noqa: C419
            return None
        work = f"{self.function.__module__}.{self.function.__name__}"
        read = [
            [
                str(each.pk),
                each.page.url,
                each.page.title,
                str(each.page.category),
                *(getattr(each, part) for part in parts),
            ]
            for each in captures
        ]
        key = hashlib.sha256(json.dumps([EDITION, work, read, arguments, max_nodes()]).encode()).hexdigest()
        answer = PageAnswer.objects.select_related("job").defer("arguments").filter(key=key).first()
        if answer is None:
            other = captures[1] if captures[1:] else None
            _queue(PageAnswer(key=key, capture=captures[0], other=other, work=work, arguments=arguments))
        elif answer.file:
            return answer.file
        elif answer.refusal:
            raise InputError(in_readers_language(answer.refusal))
        elif answer.job.state == State.FAILED:
            refuse_if_just_failed(answer.job)
            answer.job.delete()
        raise NotReady


def refuse_if_just_failed(job: Job | None) -> None:
    """A request that waits is sent again and again, and must not start the failing work each time."""
    if job and job.state == State.FAILED and job.seen_at and job.seen_at > timezone.now() - _PAUSE_AFTER_FAILURE:
        raise InputError(in_readers_language(job.error))


def _queue(answer: PageAnswer) -> None:
    if PageAnswer.objects.filter(under_way("job__")).count() >= MOST_WAITING:
        return
    # Another request may have come first, or the capture may have gone.
    with suppress(IntegrityError), transaction.atomic():
        answer.job = start_job(ANSWER, {"key": answer.key}, priority=-1)
        answer.save(force_insert=True)
    oldest = PageAnswer.objects.order_by("-job").values_list("pk", flat=True)[MOST_KEPT:]
    PageAnswer.objects.filter(pk__in=list(oldest)).delete()


@chore
def forget_failed_answers() -> None:
    """A failed job stays for the admins, but what it was asked holds people's names and blocks."""
    old = PageAnswer.objects.filter(job__state=State.FAILED, job__seen_at__lt=timezone.now() - timedelta(hours=1))
    if old.exists():
        old.delete()


@job_kind(ANSWER, _("Working on a large page"))
def work_out(_progress: Progress, key: str) -> None:
    rows = PageAnswer.objects.filter(key=key)
    if (answer := rows.first()) is None:
        return
    try:
        result = import_string(answer.work).function(*filter(None, (answer.capture, answer.other)), **answer.arguments)
    except InputError as error:
        rows.update(refusal=storable(str(error)))
    else:
        data, suffix = (result, ".bin") if isinstance(result, bytes) else (json.dumps(result).encode(), ".json.txt")
        update_names(rows, file=files.store(data, suffix))
