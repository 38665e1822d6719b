from django.utils.translation import gettext_lazy as _

from campaigns import enrolment, page_queue, review_decisions
from campaigns.models import Campaign, Turn
from campaigns.reliability import crowd_refresh
from jobs.kinds import job_kind
from jobs.progress import Progress
from jobs.sweep import sweeper

_LEASES_PER_SWEEP = 100


@job_kind(enrolment.ENROL, _("Adding the collection's pages to a campaign"))
def enrol(progress: Progress, campaign_id: str) -> None:
    if campaign := Campaign.objects.filter(pk=campaign_id).first():
        enrolment.enrol_all(campaign, progress)


@crowd_refresh.LEARNING.job(_("Learning how reliable people are"))
def learn_reliability(progress: Progress, collection_id: int) -> None:
    crowd_refresh.learn_collection(collection_id)


@job_kind(review_decisions.JUDGE_APPROVALS, _("Judging a reviewer's pages again"))
def judge_approvals(progress: Progress, user_id: int) -> None:
    review_decisions.judge_approvals(user_id, progress)


@sweeper
def expire_leases() -> None:
    page_queue.expire_leases(Turn.objects.all(), _LEASES_PER_SWEEP)
