from django.utils.translation import gettext_lazy as _

from extraction.wrappers.changing import JOB
from extraction.wrappers.models import StoredWrapper
from jobs.kinds import job_kind
from jobs.progress import Progress


@job_kind(JOB, _("Extracting with a wrapper"))
def run_wrapper(progress: Progress, run_id: str) -> dict[str, str] | None:
    from extraction.wrappers.running import learn_and_apply

    if (stored := StoredWrapper.objects.filter(pk=run_id).first()) is None:
        return None
    learn_and_apply(stored, progress)
    return {"url": stored.get_absolute_url()}
