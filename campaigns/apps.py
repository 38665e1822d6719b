from django.apps import AppConfig
from django.db.models.signals import pre_delete


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from accounts.invitations import OTHER_INVITATIONS
        from accounts.personal_data import personal_files
        from accounts.signals import account_closed
        from campaigns import assignments, enrolment, judging, membership, personal_data, reviewing, visibility
        from campaigns.reliability import learning, method
        from campaigns.trusted_tasks import on_trust_changed
        from repository.models.collections import GroundTruth
        from repository.rights import GUEST_RULES
        from repository.signals import capture_changed, trust_changed
        from segmentations import signals
        from segmentations.best.methods import METHODS
        from segmentations.editor.assignments import assignment_rule
        from segmentations.visibility import blind_rule

        METHODS[GroundTruth.WEIGHTED.value] = method.WEIGHTED_METHOD
        OTHER_INVITATIONS.append(membership.admits_to_sign_up)
        blind_rule(visibility.blind_pages)
        GUEST_RULES.append(visibility.campaign_collections)
        assignment_rule(assignments.campaign_assignment)
        personal_files(instead_of=personal_data.MODELS)(personal_data.campaign_files)
        account_closed.connect(membership.on_account_closed)
        capture_changed.connect(enrolment.on_capture_changed)
        pre_delete.connect(enrolment.on_capture_deleted, sender="repository.Capture")
        trust_changed.connect(on_trust_changed)
        signals.votes_changed.connect(judging.judge_page)
        signals.best_computed.connect(learning.on_best_computed)
        signals.segmentation_stored.connect(reviewing.on_segmentation_stored)
        signals.segmentation_withdrawn.connect(reviewing.on_segmentation_withdrawn)
