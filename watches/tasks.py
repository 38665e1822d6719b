from django.utils.translation import gettext_lazy as _

from jobs.kinds import Queue, job_kind
from jobs.progress import Progress
from jobs.sweep import chore, sweeper
from watches.checks import check_turn
from watches.expiry import forget_the_old
from watches.news import notice_mail


@job_kind(check_turn.CHECK_JOB, _("Checking a watched page"), Queue.CAPTURES)
def check_page(progress: Progress) -> None:
    check_turn.check_next()


@job_kind(notice_mail.MAIL_JOB, _("Mailing the news of watches"), Queue.UPKEEP)
def mail_notices(progress: Progress, owner_id: int) -> None:
    notice_mail.mail_notices(owner_id)


sweeper(check_turn.start_checking)
chore(notice_mail.start_mailing)
chore(forget_the_old, seconds=300)
