from evaluation.automatic import lost_pages
from evaluation.automatic.model_train import TRAIN
from evaluation.automatic.segmenter_run import SEGMENT_COLLECTION
from evaluation.automatic.suggestions import assisting_segmenters
from repository.collections import SEGMENTER_OFFERS
from repository.signals import captures_erasing, pages_moved
from webhooks.job_events import JOB_REPORTS, RUN_FINISHED, JobReport

JOB_REPORTS[SEGMENT_COLLECTION] = JobReport(RUN_FINISHED, "segmenter")
JOB_REPORTS[TRAIN] = JobReport(RUN_FINISHED, "training")
SEGMENTER_OFFERS.append(assisting_segmenters)
captures_erasing.connect(lost_pages.on_captures_erasing)
pages_moved.connect(lost_pages.on_pages_moved)
