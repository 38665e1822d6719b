from django.utils.translation import gettext_lazy as _

from repository.jobs.kinds import job_kind
from repository.jobs.sweep import sweeper
from segmentations.exchange import jobs

job_kind(jobs.IMPORT, _("Importing a data set"))(jobs.run_import)
job_kind(jobs.EXPORT, _("Exporting a data set"))(jobs.run_export)
sweeper(jobs.forget_expired)
