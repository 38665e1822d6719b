"""What people do about failed jobs: retry or dismiss them."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import User
from accounts.permissions import Action, may
from jobs.failures import open_failures
from jobs.models import Job
from jobs.service import retry_jobs
from pageseg.errors import InputError


@transaction.atomic
def retry(actor: User, job: Job | None = None) -> int:
    """One job, even a dismissed one, or all open failures. Gives their number, and refuses where that is none."""
    count = retry_jobs(Job.objects.filter(pk=job.pk) if job else open_failures())
    if not count:
        raise InputError(
            _("This job has not failed, or is being tried again already.") if job else _("No job has failed.")
        )
    if may(actor, Action.OPERATE):
        audit.record(actor, "job.retry", job.pk if job else "all", count=count)
    return count


@transaction.atomic
def dismiss(actor: User, job: Job | None = None) -> int:
    """As `retry`. The jobs leave the list of failures, and can still be retried."""
    count = (open_failures().filter(pk=job.pk) if job else open_failures()).update(dismissed=True)
    if not count:
        raise InputError(_("This job has not failed, or is dismissed already.") if job else _("No job has failed."))
    audit.record(actor, "job.dismiss", job.pk if job else "all", count=count)
    return count
