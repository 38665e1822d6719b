from django.db.models.signals import pre_delete

from accounts.invitations import OTHER_INVITATIONS
from accounts.personal_data import COVERED_MODELS, PERSONAL_FILES
from accounts.signals import account_closed, suspension_changed
from campaigns import (
    assignments,
    closed_event,
    enrolment,
    left_out,
    membership,
    page_changes,
    personal_data,
    review_decisions,
    sight,
    task_stage,
    unassisted_pages,
    visibility,
)
from campaigns.member_queues import member_queues
from campaigns.models import Campaign
from campaigns.paid import completion, confinement, erasure
from campaigns.reliability import crowd_refresh, method
from campaigns.trusted_tasks import on_trust_changed
from repository.models.collections import GroundTruth
from repository.rights import GUEST_RULES
from repository.signals import (
    capture_changed,
    captures_erasing,
    collection_closing,
    member_added,
    member_removed,
    pages_moved,
    trust_changed,
)
from repository.visibility import PARTICIPANT_GRANTS, Grant
from segmentations import signals
from segmentations.assistance import UNASSISTED_RULES
from segmentations.best.methods import METHODS
from segmentations.editor.assignments import ASSIGNMENT_RULES
from segmentations.editor.next_page import QUEUE_RULES, TOO_LATE_RULES
from segmentations.segmentation_store import STORE_RULES
from segmentations.truth import LEFT_OUT_RULES
from segmentations.visibility import BLIND_RULES, BlindRule
from webhooks.events import offer

offer(closed_event.PAGE_CLOSED)
METHODS[GroundTruth.WEIGHTED.value] = method.WEIGHTED_METHOD
OTHER_INVITATIONS.append(membership.admits_to_sign_up)
BLIND_RULES.append(BlindRule(visibility.blind_pages, sight.look))
STORE_RULES.extend((sight.blind_work_rule, review_decisions.approved_name_rule))
STORE_RULES.append(confinement.handed_work_rule)
PARTICIPANT_GRANTS.append(Grant(confinement.own_collection, confinement.handed_pages))
UNASSISTED_RULES.append(unassisted_pages.is_near_checks)
LEFT_OUT_RULES.append(left_out.left_out_captures)
GUEST_RULES.append(visibility.campaign_collections)
QUEUE_RULES.append(member_queues)
TOO_LATE_RULES.append(sight.pages_too_late)
ASSIGNMENT_RULES.extend((assignments.campaign_assignment, assignments.too_late_warning))
PERSONAL_FILES.append(personal_data.campaign_files)
COVERED_MODELS.extend(personal_data.MODELS)
account_closed.connect(membership.on_account_closed)
account_closed.connect(erasure.on_account_closed)
pre_delete.connect(erasure.on_campaign_deleting, Campaign)
suspension_changed.connect(review_decisions.on_suspension_changed)
capture_changed.connect(enrolment.on_capture_changed)
captures_erasing.connect(page_changes.on_captures_erasing)
collection_closing.connect(page_changes.on_collection_closing)
pages_moved.connect(page_changes.on_pages_moved)
member_added.connect(membership.on_member_added)
member_removed.connect(membership.on_member_removed)
trust_changed.connect(on_trust_changed)
signals.votes_changed.connect(task_stage.judge_page)
signals.best_computed.connect(crowd_refresh.on_best_computed)
signals.segmentation_stored.connect(task_stage.on_segmentation_stored)
signals.segmentation_stored.connect(review_decisions.on_segmentation_stored)
signals.segmentation_stored.connect(completion.on_segmentation_stored)
signals.segmentation_withdrawn.connect(review_decisions.on_segmentation_withdrawn)
