from django.utils.translation import gettext_lazy as _

from extraction.search.index_watch import purge_search_index
from extraction.search.stale_entries import BACKLOG
from jobs.kinds import Queue, job_kind
from jobs.progress import Progress
from jobs.sweep import sweeper


@job_kind(BACKLOG.kind, _("Preparing pages for search"), Queue.UPKEEP)
def update_search_entries(progress: Progress, collection_id: int) -> None:
    from extraction.search.entries import update_entries

    update_entries(collection_id, progress)


@sweeper
def start_updating_search_entries() -> None:
    BACKLOG.sweep()


sweeper(purge_search_index)
