from django.utils.translation import gettext_lazy as _

from extraction.search.entries import update_entries
from extraction.search.index_watch import purge_search_index
from extraction.search.stale_entries import BACKLOG
from jobs.sweep import sweeper

BACKLOG.job(_("Preparing pages for search"))(update_entries)
sweeper(purge_search_index)
