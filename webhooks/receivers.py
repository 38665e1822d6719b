from django.db.models.signals import pre_delete

from accounts.personal_data import COVERED_MODELS, PERSONAL_FILES
from accounts.signals import account_closed
from jobs.signals import job_ended
from repository.models import Collection
from repository.signals import captures_erasing, crawl_ended, parts_erased
from webhooks import crawl_event, erasure, job_events, personal_data
from webhooks.events import offer
from webhooks.models import Webhook

offer(job_events.RUN_FINISHED, crawl_event.CRAWL_FINISHED)
PERSONAL_FILES.append(personal_data.webhook_files)
COVERED_MODELS.append(Webhook)
account_closed.connect(erasure.on_account_closed)
captures_erasing.connect(erasure.on_captures_erasing)
parts_erased.connect(erasure.on_parts_erased)
pre_delete.connect(erasure.on_collection_deleting, Collection)
job_ended.connect(job_events.on_job_ended)
crawl_ended.connect(crawl_event.on_crawl_ended)
