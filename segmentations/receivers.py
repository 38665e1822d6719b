from django.db.models.signals import post_delete

from accounts.personal_data import COVERED_MODELS, PERSONAL_FILES
from accounts.signals import account_closed, suspension_changed
from repository.claim_reviews import on_work_withdrawn
from repository.claims import HONEST_WORK_RULES
from repository.collections import FLAT_CHECKS, TRUTH_CHECKS
from repository.models import Capture
from repository.page_moves import MOVE_CHECKS
from repository.rights import OTHERS_WORK_RULES
from repository.signals import capture_changed, captures_erasing, pages_moved, takedown_changed, vote_rules_changed
from repository.views.browse import PAGE_FILTERS
from segmentations import assistance, flat_collections, ownership, page_changes
from segmentations.best import change_event, stale_marks
from segmentations.models import Segmentation
from segmentations.people import account_work, approvals, download, vote_recount
from segmentations.signals import segmentation_withdrawn
from segmentations.truth_choice import ensure_truth_exists
from segmentations.views.lists import by_work_done
from webhooks.events import offer

offer(change_event.BEST_CHANGED)
capture_changed.connect(stale_marks.on_capture_changed)
vote_rules_changed.connect(stale_marks.on_vote_rules_changed)
takedown_changed.connect(stale_marks.on_takedown_changed)
captures_erasing.connect(page_changes.on_captures_erasing)
pages_moved.connect(page_changes.on_pages_moved)
post_delete.connect(page_changes.on_collection_deleted, "repository.Collection")
suspension_changed.connect(approvals.on_suspension_changed)
suspension_changed.connect(vote_recount.on_suspension_changed)
account_closed.connect(assistance.on_account_closed)
account_closed.connect(account_work.on_account_closed)
segmentation_withdrawn.connect(on_work_withdrawn)
PAGE_FILTERS.append(by_work_done)
PERSONAL_FILES.append(download.own_work)
COVERED_MODELS.extend((Segmentation, Capture))
HONEST_WORK_RULES.append(ownership.holds_honest_work)
OTHERS_WORK_RULES.append(ownership.worked_on_by_others)
TRUTH_CHECKS.append(ensure_truth_exists)
FLAT_CHECKS.append(flat_collections.ensure_may_be_flat)
MOVE_CHECKS.append(flat_collections.ensure_work_fits)
