from django.utils.translation import gettext_lazy as _

from extraction.site_templates.stale_templates import BACKLOG
from jobs.kinds import Queue, job_kind
from jobs.progress import Progress
from jobs.races import unless_erased
from jobs.sweep import sweeper
from repository.models import Collection


@job_kind(BACKLOG.kind, _("Finding site templates"), Queue.UPKEEP)
def refresh_templates(progress: Progress, collection_id: int) -> None:
    from extraction.site_templates.template_refresh import refresh

    with unless_erased(Collection(pk=collection_id)):
        refresh(collection_id, progress)


@sweeper
def start_refreshing_templates() -> None:
    BACKLOG.sweep()
