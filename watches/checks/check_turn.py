"""Taking the next due page and checking it. A page stays due until its check is recorded, so a kill loses none."""

import logging

from django.db import InterfaceError, OperationalError
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from jobs.languages import speaking
from jobs.quick_look import NOW, quick_look
from jobs.races import is_overtaken
from jobs.runner import MOST_ATTEMPTS, SILENCE
from jobs.service import start_job
from pageseg.errors import InputError
from repository.capturing.capture_order import FILL_PRIORITY
from repository.models import Status
from repository.visibility import visible_pages
from watches.checks.check_record import record, release, stop_without_rights
from watches.checks.finding import Finding
from watches.checks.page_look import look_at, unkept
from watches.models import WatchedPage, Watcher
from watches.schedule import due_pages, next_turn
from watches.vocabulary import Outcome
from watches.watchers import watcher_of

logger = logging.getLogger(__name__)

CHECK_JOB = "watches.check"
CHECK_PRIORITY = FILL_PRIORITY - 1

_any_due = quick_look(due_pages(NOW))


def start_checking() -> None:
    """All checks have one subject, so one runs at a time, on however many workers."""
    if _any_due() and _unclaimed().exists():
        start_job(CHECK_JOB, subject="due", priority=CHECK_PRIORITY)


def check_next() -> None:
    """One page in a job, so that a capture which somebody waits for stands behind one check at most."""
    if watched := _claim():
        with speaking(watcher_of(watched.watch.owner).language):
            _check(watched)
        start_checking()


def _unclaimed() -> QuerySet[WatchedPage]:
    """A job runs only once the one before it has ended or fallen silent, so an older claim is a dead worker's."""
    now = timezone.now()
    return due_pages(now).exclude(claimed_at__gt=now - SILENCE)


def _claim() -> WatchedPage | None:
    in_turn = _unclaimed().order_by("watch__owner__watcher__served_at", "-is_urgent", "due_at", "pk")
    chosen, now = in_turn.values_list("pk", flat=True).first(), timezone.now()
    if chosen is None or not _unclaimed().filter(pk=chosen).update(claimed_at=now, attempts=F("attempts") + 1):
        return None
    watched = WatchedPage.objects.select_related("watch__owner", "page__collection").filter(pk=chosen, claimed_at=now)
    Watcher.objects.filter(pk__in=watched.values("watch__owner")).update(served_at=now)
    return watched.first()


def _check(watched: WatchedPage) -> None:
    if stop_without_rights(watched):
        return
    if not visible_pages(watched.watch.owner).filter(pk=watched.page_id).exclude(cover__status=Status.PENDING).exists():
        release(watched, due_at=next_turn(watched.watch, watched.phase, timezone.now()), is_urgent=False)
    elif watched.attempts > MOST_ATTEMPTS:
        reason = _("Its worker stopped each time that it ran. It may need more memory. Retry, or tell an admin.")
        record(watched, Finding(Outcome.FAILED, reason, has_answered=False))
    else:
        _look_and_record(watched)


def _look_and_record(watched: WatchedPage) -> None:
    try:
        if finding := look_at(watched):
            record(watched, finding)
        else:
            release(watched)
    except (OperationalError, InterfaceError):
        raise
    except InputError as error:
        record(watched, unkept(error) or Finding(Outcome.FAILED, str(error)))
    except Exception as error:
        # One page's fault must not hold up the others, nor be tried without end.
        if not is_overtaken(error):
            logger.exception("The check of watched page %s failed", watched.pk)
        reason = _("MoB failed (%(error)s) and has logged why. Retry, or tell an admin.")
        reason %= {"error": type(error).__name__}
        record(watched, Finding(Outcome.FAILED, reason, has_answered=False, is_certain=False))
