from evaluation import agreements, job_reports, lost_pages, release_export
from repository.signals import (
    capture_changed,
    captures_erasing,
    pages_moved,
    parts_erased,
    takedown_changed,
    trust_changed,
)
from segmentations.exchange.frozen_truth import RELEASE_LISTS
from segmentations.signals import best_computed, edges_changed, segmentation_withdrawn
from webhooks.events import offer
from webhooks.job_events import JOB_REPORTS

offer(job_reports.RELEASE_FINISHED)
JOB_REPORTS.update(job_reports.REPORTS)
RELEASE_LISTS.append(release_export.exportable_releases)
best_computed.connect(agreements.on_best_computed)
capture_changed.connect(agreements.measure_again)
edges_changed.connect(agreements.measure_again)
segmentation_withdrawn.connect(agreements.measure_again)
captures_erasing.connect(lost_pages.on_captures_erasing)
parts_erased.connect(lost_pages.on_parts_erased)
pages_moved.connect(lost_pages.on_pages_moved)
takedown_changed.connect(lost_pages.on_takedown_changed)
trust_changed.connect(lost_pages.on_trust_changed)
