"""Mailing a person all that waits for them, in one mail."""

import hashlib
import logging
from datetime import timedelta
from email.utils import parseaddr
from uuid import UUID

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import Q, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import ngettext

from jobs.languages import speaking
from jobs.quick_look import NOW, quick_look
from jobs.service import start_job
from repository.versions import first_where
from watches import limits
from watches.models import Notice, Watcher
from watches.news.bulletins import bulletins
from watches.visibility import visible_notices
from watches.vocabulary import News
from watches.watchers import link

logger = logging.getLogger(__name__)

MAIL_JOB = "watches.mail"

_PRIORITY = 2
_MOST_NOTICES = 20_000
_FIRST_PAUSE, _LONGEST_PAUSE = timedelta(minutes=1), timedelta(hours=4)
_any_due = quick_look(Notice.objects.filter(mail_due_at__lte=NOW))


def start_mailing() -> None:
    if _any_due():
        for owner_id in _due().values_list("watch__owner", flat=True).distinct():
            start_job(MAIL_JOB, {"owner_id": owner_id}, subject=owner_id, priority=_PRIORITY)


def mail_notices(owner_id: int) -> None:
    if not _due().filter(watch__owner=owner_id).exists():
        return
    watcher, now = Watcher.objects.select_related("user").get(pk=owner_id), timezone.now()
    # By their ids, since more may come while the mail is sent.
    unmailed = Notice.objects.filter(watch__owner=owner_id, mail_due_at__isnull=False).order_by("pk")
    notice_ids = list(unmailed.values_list("pk", flat=True)[:_MOST_NOTICES])
    waiting = Notice.objects.filter(pk__in=notice_ids)
    told = visible_notices(watcher.user).filter(pk__in=waiting.values("pk"))
    if watcher.user.is_active and watcher.user.email and (count := told.count()):
        with speaking(watcher.language):
            subject, body = _written(watcher, told, count)
        try:
            EmailMessage(subject, body, to=[watcher.user.email], headers=_headers(notice_ids)).send()
        except Exception as error:  # Each mail backend has errors of its own.
            logger.warning("The news of watches cannot be mailed (%s). MoB will try again.", error)
            waiting.update(mail_due_at=now + min(_FIRST_PAUSE * 2 ** min(watcher.mail_failures, 20), _LONGEST_PAUSE))
            Watcher.objects.filter(pk=owner_id).update(mail_failures=watcher.mail_failures + 1)
            return
        Watcher.objects.filter(pk=owner_id).update(mailed_at=now, mail_failures=0)
    waiting.update(mail_due_at=None)


def _due() -> QuerySet[Notice]:
    now = timezone.now()
    just_mailed = Watcher.objects.filter(mailed_at__gt=now - limits.BETWEEN_MAILS).values("pk")
    return Notice.objects.filter(mail_due_at__lte=now).exclude(watch__owner__in=just_mailed)


def _headers(notice_ids: list[UUID]) -> dict[str, str]:
    """A worker that is killed in the act sends the mail again. By its id, a mailbox can tell that it is the same."""
    digest = hashlib.sha256(b"".join(each.bytes for each in notice_ids)).hexdigest()[:32]
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    return {"Message-ID": f"<{digest}@{domain}>", "Auto-Submitted": "auto-generated"}


def _written(watcher: Watcher, notices: QuerySet[Notice], count: int) -> tuple[str, str]:
    """Where not all fit, those of a watch or a site come before the changes, and of these the greatest."""
    ranks = first_where(Q(page=None) | Q(kind__in=(News.DOWN, News.BACK)), Q(kind=News.CHANGED))
    chosen = notices.select_related("page").order_by(ranks, "-importance", "pk")[: limits.NOTICES_IN_MAIL]
    items = bulletins(watcher, sorted(chosen, key=lambda notice: notice.pk))
    many = ngettext("%(count)s notice from your watches", "%(count)s notices from your watches", count)
    subject = items[0].title if count == len(items) == 1 else many % {"count": count}
    context = {"bulletins": items, "left_out": count - len(items), "link": link(watcher, reverse("watches"))}
    return settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + subject, render_to_string("watches/news/mail.txt", context)
