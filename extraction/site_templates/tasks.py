from django.utils.translation import gettext_lazy as _

from extraction.site_templates.stale_templates import BACKLOG
from jobs.progress import Progress
from jobs.races import unless_erased
from repository.models import Collection


@BACKLOG.job(_("Finding site templates"))
def refresh_templates(progress: Progress, collection_id: int) -> None:
    from extraction.site_templates.template_refresh import refresh

    with unless_erased(Collection(pk=collection_id)):
        refresh(collection_id, progress)
