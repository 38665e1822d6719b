from django.utils.translation import gettext_lazy as _

from campaigns import enrolment, page_queue, review_decisions
from campaigns.models import Turn
from campaigns.reliability import crowd_refresh
from jobs.kinds import job_kind
from jobs.progress import Progress
from jobs.sweep import sweeper

_LEASES_PER_SWEEP = 100


job_kind(enrolment.ENROL, _("Adding the collection's pages to a campaign"))(enrolment.enrol_all)
job_kind(review_decisions.JUDGE_APPROVALS, _("Judging a reviewer's pages again"))(review_decisions.judge_approvals)


@crowd_refresh.LEARNING.job(_("Learning how reliable people are"))
def learn_reliability(progress: Progress, collection_id: int) -> None:
    crowd_refresh.learn_collection(collection_id)


@sweeper
def expire_leases() -> None:
    page_queue.expire_leases(Turn.objects.all(), _LEASES_PER_SWEEP)
