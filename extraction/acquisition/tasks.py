from django.utils.translation import gettext_lazy as _

from extraction.acquisition import domain_files
from extraction.acquisition.acquisition_job import acquire
from extraction.acquisition.models import Acquisition
from extraction.runs.run_job import job_of
from jobs.kinds import job_kind

job_kind(Acquisition.JOB, _("Acquiring with an ontology"))(job_of(Acquisition, acquire))
job_kind(domain_files.JOB, _("Filling a domain ontology"))(domain_files.write_again)
