from django.utils.translation import gettext_lazy as _

from extraction.acquisition.models import Acquisition
from extraction.acquisition.starting import JOB
from jobs.kinds import job_kind
from jobs.progress import Progress


@job_kind(JOB, _("Acquiring with an ontology"))
def run_acquisition(progress: Progress, run_id: str) -> dict[str, str] | None:
    from extraction.acquisition.running import Acquiring

    if (acquisition := Acquisition.objects.filter(pk=run_id).first()) is None:
        return None
    Acquiring(acquisition, progress).run()
    return {"url": acquisition.get_absolute_url()}
