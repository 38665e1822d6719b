"""What webhooks hear when an import or an export ends."""

from jobs.models import Job
from segmentations.exchange.models import EXPORT, IMPORT
from webhooks.events import Data
from webhooks.job_events import RUN_FINISHED, JobReport


def _import(job: Job) -> Data:
    return {"dry_run": bool(job.arguments["options"].get("dry_run"))}


def _export(job: Job) -> Data:
    return {"download": job.result.get("download")}


REPORTS = {
    IMPORT: JobReport(RUN_FINISHED, "import", describe=_import),
    EXPORT: JobReport(RUN_FINISHED, "export", describe=_export),
}
