from django.utils.translation import gettext_lazy as _

from extraction.runs.run_job import job_of
from extraction.wrappers.models import StoredWrapper
from extraction.wrappers.wrapper_job import learn_and_apply
from jobs.kinds import job_kind

job_kind(StoredWrapper.JOB, _("Extracting with a wrapper"))(job_of(StoredWrapper, learn_and_apply))
