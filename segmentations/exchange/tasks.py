from django.utils.translation import gettext_lazy as _

from jobs.kinds import job_kind
from jobs.sweep import chore, sweeper
from segmentations.exchange import job_files, jobs, undo
from segmentations.exchange.models import EXPORT, IMPORT, UNDO

job_kind(IMPORT, _("Importing a data set"))(jobs.run_import)
job_kind(EXPORT, _("Exporting a data set"))(jobs.run_export)
job_kind(UNDO, _("Undoing an import"))(undo.run_undo)
sweeper(job_files.drop_lost_files)
chore(job_files.forget_expired)
