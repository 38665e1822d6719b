"""How the log names what admins did with failed jobs."""

from django.utils.translation import gettext_lazy as _

from accounts.audit_vocabulary import CHANGES, Change, Name, unnamed
from jobs.models import Job


def _jobs(ids: set[str]) -> dict[str, Name]:
    found = Job.objects.filter(pk__in=ids - {"all"}).only("kind")
    return unnamed(ids) | {str(job.pk): Name(job.title, job.get_absolute_url()) for job in found}


CHANGES.update(
    {
        "job.retry": Change(_("Retried failed jobs"), _jobs),
        "job.dismiss": Change(_("Dismissed failed jobs"), _jobs),
    }
)
