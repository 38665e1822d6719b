from accounts.signals import account_closed
from repository.signals import captures_erasing
from segmentations.exchange import job_files, job_reports, provenance, withdrawn_work
from segmentations.ownership import WORK_RULES
from segmentations.signals import segmentation_withdrawn, work_withdrawing
from webhooks.job_events import JOB_REPORTS

JOB_REPORTS.update(job_reports.REPORTS)
WORK_RULES.append(provenance.added_by_an_import)
captures_erasing.connect(job_files.on_captures_erasing)
segmentation_withdrawn.connect(job_files.on_segmentation_withdrawn)
account_closed.connect(job_files.on_account_closed)
work_withdrawing.connect(withdrawn_work.on_work_withdrawing)
account_closed.connect(withdrawn_work.on_account_closed)
